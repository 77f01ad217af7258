// Package phrase puts numbers and lists into English.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
)

// List returns "a, b and c", naming at most most items and counting the rest.
func List(items []string, most int) string {
	switch n := len(items); {
	case n < 2:
		return strings.Join(items, "")
	case n > most:
		return fmt.Sprintf("%s and %s more", strings.Join(items[:most], ", "), Number(n-most))
	default:
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
}

// Lines returns "line 3", "lines 3 and 9" and so on.
func Lines(lines []int) string {
	numbers := make([]string, len(lines))
	for i, n := range lines {
		numbers[i] = strconv.Itoa(n)
	}
	return Pick(len(lines), "line ", "lines ") + List(numbers, 6)
}

// Pick returns one if n is 1, and many otherwise.
func Pick[N int | int64](n N, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Count returns "1 rule", "1,200 rules" and so on.
func Count[N int | int64](n N, noun string) string { return Number(n) + " " + noun + Pick(n, "", "s") }

// Number returns n with commas between thousands.
func Number[N int | int64](n N) string {
	s := strconv.FormatInt(int64(n), 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
