package polite_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"testing"

	"github.com/mayfetch/mayfetch/internal/testenv"
	"github.com/mayfetch/mayfetch/polite"
)

// corpusWeb serves the nth corpus file on host hN.example, with no network.
type corpusWeb []testenv.File

func (files corpusWeb) RoundTrip(r *http.Request) (*http.Response, error) {
	var n int
	fmt.Sscanf(r.URL.Host, "h%d.", &n)
	return &http.Response{StatusCode: 200, Body: io.NopCloser(bytes.NewReader(files[n%len(files)].Body))}, nil
}

// Run it with -cpu 1,2 to see it scale.
func BenchmarkCachedCheck(b *testing.B) {
	files, questions := testenv.Corpus(b), testenv.Questions(b)
	client, _ := polite.New(polite.Options{UserAgent: "ExampleBot", Transport: corpusWeb(files)})
	var urls []string
	for n, file := range files {
		for _, q := range questions[file.Name] {
			url := fmt.Sprintf("https://h%d.example%s", n, q.URL[len("https://example.com"):])
			client.Check(b.Context(), url)
			urls = append(urls, url)
		}
	}
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for i, ctx := 0, b.Context(); pb.Next(); i++ {
			client.Check(ctx, urls[i%len(urls)])
		}
	})
}

func BenchmarkCacheBound(b *testing.B) {
	const bound = 64 << 20
	web := corpusWeb(testenv.Corpus(b))
	for b.Loop() {
		before := testenv.Heap()
		client, _ := polite.New(polite.Options{UserAgent: "ExampleBot", Transport: web, CacheBytes: bound})
		for n := range 100_000 {
			client.Check(b.Context(), fmt.Sprintf("https://h%d.example/", n))
		}
		client.Settle()
		b.ReportMetric(float64(testenv.Heap()-before)/bound, "heap/bound")
		runtime.KeepAlive(client)
	}
}
