package gate_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/mayfetch/mayfetch/gate"
)

func Example() {
	robots := []byte("User-agent: GPTBot\nDisallow: /\n")
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "Welcome") })

	g, err := gate.New(robots, gate.Options{
		Limits: []gate.Limit{{Agents: []string{"seo"}, Interval: time.Second, Burst: 10}},
	})
	if err != nil {
		log.Fatal(err)
	}
	handler := g.Wrap(site)

	for _, userAgent := range []string{"GPTBot/1.2", "Mozilla/5.0 Gecko/20100101 Firefox/141.0"} {
		req, w := httptest.NewRequest("GET", "/blog/", nil), httptest.NewRecorder()
		req.Header.Set("User-Agent", userAgent)
		handler.ServeHTTP(w, req)
		fmt.Print(w.Code, " ", w.Body)
	}
	// Output:
	// 403 /robots.txt forbids this to GPTBot: line 2, "Disallow: /".
	// 200 Welcome
}
