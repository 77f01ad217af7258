// Faulty-site serves a small site with the faults that "mayfetch audit" finds.
package main

import (
	"embed"
	"io/fs"
	"log"
	"net/http"
)

//go:embed site
var files embed.FS

func main() {
	const addr = "127.0.0.1:8080" // the files name this address
	site, err := fs.Sub(files, "site")
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("now run: mayfetch audit --owner http://%s", addr)
	log.Fatal(http.ListenAndServe(addr, http.FileServerFS(site)))
}
