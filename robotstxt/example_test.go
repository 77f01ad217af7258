package robotstxt_test

import (
	"fmt"

	"github.com/mayfetch/mayfetch/robotstxt"
)

func Example() {
	file := robotstxt.Parse([]byte("User-agent: *\nDisallow: /private/\n"))
	fmt.Println(file.Allowed("ExampleBot", "https://example.com/private/notes"))
	// Output: false
}

func ExampleMatcher_Matches() {
	file := robotstxt.Parse([]byte(`User-agent: *
Allow: /blog/
Disallow: /blog/drafts/
Allow: /blog/drafts/post-1
`))
	m := file.For(robotstxt.Agent{Token: "ExampleBot"})
	for _, rule := range m.Matches("/blog/drafts/post-1") {
		fmt.Println(rule.Length, rule)
	}
	// Output:
	// 19 Allow: /blog/drafts/post-1
	// 13 Disallow: /blog/drafts/
	// 6 Allow: /blog/
}

func ExampleAgent() {
	file := robotstxt.Parse([]byte("User-agent: Googlebot\nDisallow: /café\n"))
	m := file.For(robotstxt.Agent{
		Token:     "Googlebot-Image",
		Fallbacks: []string{"Googlebot"},
		Dialect:   robotstxt.Google,
	})
	d := m.Decide(robotstxt.EncodeURL("https://example.com/café.png"))
	fmt.Println(d.Allowed, m.Group().Kind, d.Rule.Line)
	// Output: false fallback 2
}
