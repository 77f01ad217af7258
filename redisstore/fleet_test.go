package redisstore_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mayfetch/mayfetch/internal/testenv"
	"github.com/mayfetch/mayfetch/polite"
	"github.com/mayfetch/mayfetch/redisstore"
)

func site(t *testing.T, robots string) (url string, fetches, pages *atomic.Int32) {
	fetches, pages = new(atomic.Int32), new(atomic.Int32)
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/robots.txt" {
			pages.Add(1)
			return
		}
		fetches.Add(1)
		time.Sleep(200 * time.Millisecond) // lets the others arrive during the fetch
		io.WriteString(w, robots)
	}))
	t.Cleanup(s.Close)
	return s.URL, fetches, pages
}

// TestFleetMember is one process of TestFleet.
func TestFleetMember(t *testing.T) {
	args := strings.Fields(os.Getenv("MAYFETCH_FLEET"))
	if len(args) == 0 {
		return
	}
	client, _ := polite.New(polite.Options{UserAgent: "ExampleBot", Store: open(t, redisstore.Options{URL: args[0]})})
	for _, url := range args[1:] {
		resp, err := (&http.Client{Transport: client}).Get(url)
		if err == nil {
			resp.Body.Close()
		} else if !errors.Is(err, polite.ErrLongDelay) {
			t.Error(err)
		}
	}
}

func TestFleet(t *testing.T) {
	addr := testenv.FreeAddr(t)
	testenv.Redis(t, addr)
	quick, quickFetches, quickPages := site(t, "User-agent: *\nCrawl-delay: 0.1")
	slow, slowFetches, slowPages := site(t, "User-agent: *\nCrawl-delay: 3600")
	start := time.Now()
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			cmd := exec.Command(os.Args[0], "-test.run=^TestFleetMember$")
			cmd.Env = append(os.Environ(), "MAYFETCH_FLEET=redis://"+addr+" "+slow+strings.Repeat(" "+quick, 4))
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	wg.Wait()
	if quickFetches.Load() != 1 || slowFetches.Load() != 1 {
		t.Errorf("the files were fetched %d and %d times", quickFetches.Load(), slowFetches.Load())
	}
	// A slow machine can only make the run longer.
	if took := time.Since(start); slowPages.Load() != 1 || quickPages.Load() != 16 || took < 1500*time.Millisecond {
		t.Errorf("%d slow pages, and %d quick ones in %v", slowPages.Load(), quickPages.Load(), took)
	}
}

func TestRedisDiesAndReturns(t *testing.T) {
	addr := testenv.FreeAddr(t)
	kill := testenv.Redis(t, addr)
	var down atomic.Bool
	store := open(t, redisstore.Options{URL: "redis://" + addr})
	options := polite.Options{UserAgent: "ExampleBot", Store: store, OnStoreChange: func(err error) { down.Store(err != nil) }}
	client, _ := polite.New(options)
	ctx := context.Background()
	const robots = "User-agent: *\nCrawl-delay: 3600\nDisallow: /private"
	before, _, _ := site(t, robots)
	during, _, _ := site(t, robots)
	after, fetches, _ := site(t, robots)
	if err := client.Wait(ctx, before); err != nil {
		t.Fatal(err)
	}

	kill()
	if err := client.Wait(ctx, before); !errors.Is(err, polite.ErrLongDelay) {
		t.Errorf("the turn taken through Redis was forgotten: %v", err)
	}
	_, forbidden := errors.AsType[*polite.ForbiddenError](client.Wait(ctx, during+"/private"))
	if !down.Load() || !forbidden || client.Wait(ctx, during) != nil || client.Wait(ctx, during) == nil {
		t.Error("not polite on local state")
	}

	testenv.Redis(t, addr)
	testenv.Eventually(t, "recovery", func() bool {
		client.Wait(ctx, "http://"+testenv.FreeAddr(t))
		return !down.Load()
	})
	if client.Wait(ctx, during) == nil {
		t.Error("the turn taken without Redis was forgotten")
	}
	other, _ := polite.New(options)
	if client.Wait(ctx, after) != nil || other.Wait(ctx, after) == nil || fetches.Load() != 1 {
		t.Error("state is not shared again")
	}
}

// Entries of version 1 must open in every later release.
func TestStoredEntryOpens(t *testing.T) {
	addr := testenv.FreeAddr(t)
	testenv.Redis(t, addr)
	store := open(t, redisstore.Options{URL: "redis://" + addr})
	url, fetches, _ := site(t, "")
	entry := `{"version":1,"checked":"2026-12-25T00:00:00Z","expires":"2999-01-01T00:00:00Z","status":200,"found":true,"body":"VXNlci1hZ2VudDogKgpEaXNhbGxvdzogLw=="}`
	if out, err := exec.Command(testenv.Program(t, "redis-cli"), "-u", "redis://"+addr, "set", "mayfetch:v1:{"+url+"}:examplebot:robots", entry).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	client, _ := polite.New(polite.Options{UserAgent: "ExampleBot", Store: store})
	if v, _ := client.Check(t.Context(), url+"/a"); v.Rule.Line != 2 || fetches.Load() != 0 {
		t.Errorf("%+v after %d fetches", v, fetches.Load())
	}
}
