package phrase

import (
	"fmt"
	"strings"
)

// Nearest returns the option that is fewest edits from word, ignoring case, if
// that is at most most.
func Nearest(word string, options []string, most int) (best string, ok bool) {
	word = strings.ToLower(word)
	for _, option := range options {
		if gap := len(word) - len(option); max(gap, -gap) > most {
			continue
		}
		if d := distance(word, strings.ToLower(option)); d <= most {
			best, ok, most = option, true, d-1
		}
	}
	return best, ok
}

// Suggest returns "; did you mean X?", or "" if no option is near.
func Suggest(word string, options []string) string {
	if near, ok := Nearest(word, options, max(1, len(word)/3)); ok {
		return fmt.Sprintf("; did you mean %s?", near)
	}
	return ""
}

// distance counts the insertions, deletions, changes and swaps of neighbours
// that make a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			cost := min(old[j], old[j+1], row[j]) + 1
			if a[i] == b[j] {
				cost = old[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				cost = min(cost, older[j-1]+1)
			}
			row[j+1] = cost
		}
	}
	return row[len(b)]
}
