package polite_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/mayfetch/mayfetch/internal/testenv"
	"github.com/mayfetch/mayfetch/polite"
	"github.com/mayfetch/mayfetch/redisstore"
)

const banPrivate = "User-agent: *\nDisallow: /private\n"

// fakeClock moves only when a test advances it or, if it is not held, when someone sleeps.
type fakeClock struct {
	mu       sync.Mutex
	now      time.Time
	held     bool
	sleepers int
}

func (c *fakeClock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (c *fakeClock) advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
}

func (c *fakeClock) After(d time.Duration) <-chan time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sleepers++; c.held {
		return nil
	}
	c.now = c.now.Add(d)
	return time.After(0)
}

func (c *fakeClock) sleeps() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sleepers
}

// world is a web in which every host is one loopback server.
type world struct {
	*testing.T
	clock   *fakeClock
	options polite.Options
	client  *polite.Client

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc // by host and path
	hits     map[string]int
}

func newWorld(t *testing.T, change ...func(*polite.Options)) *world {
	w := &world{T: t, clock: &fakeClock{now: time.Now()}, handlers: map[string]http.HandlerFunc{}, hits: map[string]int{}}
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		w.hits[r.Host+r.RequestURI]++
		h := w.handlers[r.Host+r.RequestURI]
		w.mu.Unlock()
		if h != nil {
			h(out, r)
		}
	}))
	t.Cleanup(server.Close)
	w.options = polite.Options{UserAgent: "ExampleBot/2.0 (+https://example.com/bot)", Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
	}}
	w.restart(change...)
	return w
}

func (w *world) restart(change ...func(*polite.Options)) {
	for _, f := range change {
		f(&w.options)
	}
	var err error
	if w.client, err = polite.NewWithClock(w.options, w.clock); err != nil {
		w.Fatal(err)
	}
}

// onBothStores runs a scenario in memory and on a real Redis.
func onBothStores(t *testing.T, scenario func(*world)) {
	t.Run("memory", func(t *testing.T) { scenario(newWorld(t)) })
	t.Run("redis", func(t *testing.T) {
		addr := testenv.FreeAddr(t)
		testenv.Redis(t, addr)
		store, _ := redisstore.New(redisstore.Options{URL: "redis://" + addr})
		defer store.Close()
		scenario(newWorld(t, func(o *polite.Options) { o.Store = store }))
	})
}

func (w *world) handle(url string, h http.HandlerFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.handlers[url] = h
}

func (w *world) serve(url string, status int, body string, header ...string) {
	w.handle(url, func(out http.ResponseWriter, _ *http.Request) {
		out.Header()["Content-Type"] = nil
		for i := 0; i < len(header); i += 2 {
			out.Header().Set(header[i], header[i+1])
		}
		out.WriteHeader(status)
		io.WriteString(out, body)
	})
}

func (w *world) wantHits(url string, want int) {
	w.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.hits[url] != want {
		w.Errorf("%s was requested %d times, want %d", url, w.hits[url], want)
	}
}

func (w *world) outcome(err error) string {
	if forbidden, ok := errors.AsType[*polite.ForbiddenError](err); ok {
		return fmt.Sprint("forbidden by ", forbidden.Rule.Line)
	}
	if retry, ok := errors.AsType[*polite.RetryError](err); ok {
		return fmt.Sprint("retry in ", retry.At.Sub(w.clock.Now()))
	}
	if err != nil {
		return err.Error()
	}
	return "allowed"
}

func (w *world) get(url string) error {
	resp, err := (&http.Client{Transport: w.client}).Get(url)
	if err == nil {
		resp.Body.Close()
	}
	return err
}

// want requires one outcome of every entry point, and of another member of the fleet.
func (w *world) want(url, outcome string) polite.Verdict {
	w.Helper()
	v, err := w.client.Check(w.Context(), url)
	errs := []error{err, w.client.Wait(w.Context(), url), w.get(url)}
	if w.options.Store != nil {
		other, _ := polite.NewWithClock(w.options, w.clock)
		errs = append(errs, other.Wait(w.Context(), url))
	}
	for i, err := range errs {
		if got := w.outcome(err); got != outcome || v.Allowed != (err == nil) {
			w.Errorf("%s, way %d: %s, want %s", url, i, got, outcome)
		}
	}
	return v
}
