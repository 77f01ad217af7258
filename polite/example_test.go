package polite_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/mayfetch/mayfetch/polite"
)

func exampleSite() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, "User-agent: *\nDisallow: /private\nCrawl-delay: 2\n")
	}))
}

func Example() {
	site := exampleSite()
	defer site.Close()
	url := site.URL + "/private/notes"

	transport, err := polite.New(polite.Options{UserAgent: "ExampleBot/1.0 (+https://example.com/bot)"})
	if err != nil {
		log.Fatal(err)
	}
	client := &http.Client{Transport: transport}

	resp, err := client.Get(url)
	var forbidden *polite.ForbiddenError
	var later *polite.RetryError
	switch {
	case errors.As(err, &forbidden):
		fmt.Println("drop it: line", forbidden.Rule.Line)
	case errors.As(err, &later):
		fmt.Println("queue it for", later.At)
	case err != nil:
		fmt.Println(err)
	default:
		defer resp.Body.Close()
		fmt.Println(resp.Status)
	}
	// Output: drop it: line 2
}

// A crawler with its own scheduler asks, and keeps the delay itself.
func ExampleClient_Check() {
	site := exampleSite()
	defer site.Close()

	client, err := polite.New(polite.Options{UserAgent: "ExampleBot/1.0", MinDelay: time.Second})
	if err != nil {
		log.Fatal(err)
	}
	verdict, err := client.Check(context.Background(), site.URL+"/blog/")
	fmt.Println(verdict.Allowed, verdict.Delay, verdict.Robots.Status, err)
	// Output: true 2s 200 <nil>
}
