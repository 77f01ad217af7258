package robotstxt

import "cmp"

// Rule is an Allow or Disallow line.
type Rule struct {
	Line    int    `json:"line"` // counted from 1
	Allow   bool   `json:"allow"`
	Pattern string `json:"pattern"` // as written
	// Length ranks the rule: the longest match wins. It is counted after
	// percent-encoding, so it can differ from len(Pattern).
	Length int `json:"length"`
}

// String returns the rule as a line of robots.txt.
func (r Rule) String() string {
	if r.Allow {
		return "Allow: " + r.Pattern
	}
	return "Disallow: " + r.Pattern
}

// precedence orders rules with the winner first: the longest, then allow
// (RFC 9309 §2.2.2), then the earliest.
func precedence(a, b Rule) int {
	switch {
	case a.Length != b.Length:
		return cmp.Compare(b.Length, a.Length)
	case a.Allow == b.Allow:
		return cmp.Compare(a.Line, b.Line)
	case a.Allow:
		return -1
	}
	return 1
}

// Reason is the ground of a decision. More may be added.
type Reason string

// The reasons that a [Matcher] gives.
const (
	ReasonRule      Reason = "rule"       // Decision.Rule decided
	ReasonNoRule    Reason = "no-rule"    // no rule of the agent's group matches
	ReasonNoGroup   Reason = "no-group"   // no group applies to the agent
	ReasonRobotsTxt Reason = "robots-txt" // /robots.txt itself is always allowed
)

// Decision is a verdict and its ground.
type Decision struct {
	Allowed bool
	Reason  Reason
	Rule    Rule // its Line is 0 if no rule decided
}
