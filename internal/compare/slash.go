package compare

import "strings"

// In the RFC dialect, a / after a rule's own ? also matches %2F, while the part
// of a rule before any ? tells the two apart. Witnesses must allow for that.

// maxQuerySlashes bounds the spellings tried for one rule.
const maxQuerySlashes = 10

// hazards is what the rules in play can make of a %2F in a URL's query.
type hazards struct {
	seesSlash bool // a rule can tell it from /
	foldsPart bool // a rule would match a part of it, were it not read as /
}

func (h *hazards) add(spelled string) {
	path, query, _ := strings.Cut(spelled, "?")
	if star := strings.IndexByte(path, '*'); star >= 0 {
		h.seesSlash = h.seesSlash || strings.Contains(path[star:], "/") || strings.Contains(path[star:], "%2F") || matchesPart(path[star:])
	}
	h.foldsPart = h.foldsPart || matchesPart(query)
}

func (h hazards) with(o hazards) hazards {
	return hazards{h.seesSlash || o.seesSlash, h.foldsPart || o.foldsPart}
}

// matchesPart reports whether a piece of a pattern starts or ends inside a %2F.
func matchesPart(p string) bool {
	if !strings.ContainsAny(p, "%2F") {
		return false
	}
	p += "*"
	return strings.Contains(p, "%*") || strings.Contains(p, "%2*") || strings.Contains(p, "*2*") || strings.Contains(p, "*2F") || strings.Contains(p, "*F")
}

// spellings returns a glob with the slashes of its query spelled in every way
// that could matter, and whether that is all of them.
func (h hazards) spellings(g string) (globs []string, all bool) {
	path, query, _ := strings.Cut(g, "?")
	if !h.seesSlash || !strings.Contains(query, "/") {
		return []string{g}, true
	}
	parts := strings.Split(query, "/")
	if len(parts) > maxQuerySlashes+1 {
		return []string{g, path + "?" + strings.Join(parts, "%2F")}, false
	}
	globs = []string{path + "?" + parts[0]}
	for _, part := range parts[1:] {
		for i, start := range globs {
			globs = append(globs, start+"%2F"+part)
			globs[i] = start + "/" + part
		}
	}
	return globs, true
}

// splitsEscape reports whether a witness of two globs could keep just a part of
// a %2F in the query, and so match a rule that the whole URL does not.
func (h hazards) splitsEscape(a, b string) bool {
	wildPart := func(g string) bool {
		path, _, _ := strings.Cut(g, "?")
		star := strings.IndexByte(path, '*')
		return star >= 0 && matchesPart(path[star:])
	}
	return h.foldsPart && strings.Contains(a+b, "?") && (wildPart(a) || wildPart(b))
}
