// Package crawl tests package polite under a real crawler. It is a module of
// its own so that users of the library never download that crawler.
package crawl
