package redisstore_test

import (
	"log"
	"net/http"

	"github.com/mayfetch/mayfetch/polite"
	"github.com/mayfetch/mayfetch/redisstore"
)

// Every process that runs this shares one cache and one delay for each origin.
func Example() {
	store, err := redisstore.New(redisstore.Options{URL: "redis://localhost:6379"})
	if err != nil {
		log.Fatal(err)
	}
	defer store.Close()
	transport, err := polite.New(polite.Options{
		UserAgent:     "ExampleBot/1.0 (+https://example.com/bot)",
		Store:         store,
		OnStoreChange: func(err error) { log.Println("redis:", err) },
	})
	if err != nil {
		log.Fatal(err)
	}
	client := &http.Client{Transport: transport}
	defer client.CloseIdleConnections()
	// Output:
}
