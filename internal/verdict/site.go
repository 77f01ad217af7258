package verdict

import (
	"context"

	"github.com/mayfetch/mayfetch/internal/fetch"
	"github.com/mayfetch/mayfetch/polite"
	"github.com/mayfetch/mayfetch/robotstxt"
)

// Source is a robots.txt and where it came from.
type Source struct {
	Name  string
	Body  []byte
	Fetch *fetch.Report // nil unless it was fetched
}

// Outcome says whether there was a file to read.
func (s Source) Outcome() fetch.Outcome {
	if s.Fetch == nil {
		return fetch.Found
	}
	return s.Fetch.Outcome
}

// withoutFile returns the verdict on every URL of a source that has no file.
func withoutFile(s Source) (allowed bool, _ robotstxt.Reason) {
	if s.Outcome() == fetch.Unavailable {
		return true, polite.ReasonUnavailable
	}
	return false, polite.ReasonUnreachable
}

// Live returns the robots.txt of an origin, through the client's cache.
func Live(ctx context.Context, client *polite.Client, origin string) (Source, error) {
	r, err := client.Robots(ctx, origin)
	if err != nil {
		return Source{}, err
	}
	s := Source{Name: origin + "/robots.txt", Body: []byte(r.Body)}
	if s.Fetch = fetch.NewReport(s.Name, r.Status, r.Redirects, r.Err); r.Stale {
		s.Fetch.Outcome, s.Fetch.Meaning = fetch.Found, "An earlier good copy applies."
	}
	return s, nil
}
