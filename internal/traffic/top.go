package traffic

import (
	"cmp"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

// Count is how often something was seen.
type Count struct {
	Name     string `json:"name"`
	Requests int64  `json:"requests"`
	Bytes    int64  `json:"bytes"`
	// Approximate says that rare names were forgotten on the way, so the count is a lower bound.
	Approximate bool `json:"approximate,omitempty"`
}

// maxName is the most bytes of a name that are kept.
const maxName = 200

// top counts the commonest names in bounded memory. When it is full it forgets
// the rarer half.
type top struct {
	counts map[string]*Count
	pruned bool
}

func (t *top) add(name string, bytes int64, capacity int) {
	name = name[:min(len(name), maxName)]
	c := t.counts[name]
	if c == nil {
		if t.counts == nil {
			t.counts = map[string]*Count{}
		} else if len(t.counts) >= capacity {
			for _, rare := range t.sorted()[capacity/2:] {
				delete(t.counts, rare.Name)
			}
			t.pruned = true
		}
		c = &Count{Name: strings.Clone(name), Approximate: t.pruned}
		t.counts[c.Name] = c
	}
	c.Requests++
	c.Bytes += bytes
}

func (t *top) sorted() []*Count {
	return slices.SortedFunc(maps.Values(t.counts), func(a, b *Count) int {
		return cmp.Or(cmp.Compare(b.Requests, a.Requests), strings.Compare(a.Name, b.Name))
	})
}

// first returns the n commonest.
func (t *top) first(n int) []Count {
	list := []Count{}
	for _, c := range t.sorted()[:min(n, len(t.counts))] {
		c.Name = redact(c.Name)
		list = append(list, *c)
	}
	return list
}

var (
	ipv4Like = regexp.MustCompile(`\d{1,3}(?:\.\d{1,3}){3}`)
	ipv6Like = regexp.MustCompile(`[0-9A-Fa-f]{0,4}(?::[0-9A-Fa-f]{0,4}){2,7}`)
)

// redact hides the addresses in text from a log.
func redact(text string) string {
	return ipv6Like.ReplaceAllStringFunc(ipv4Like.ReplaceAllString(text, "[address]"), func(s string) string {
		if _, err := netip.ParseAddr(s); err != nil && !strings.Contains(s, "::") {
			return s
		}
		return "[address]"
	})
}
