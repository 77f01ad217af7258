// Package robotstxt parses robots.txt files and answers whether a crawler may
// fetch a URL, as RFC 9309 defines it or as Google's parser does.
//
// For one question, call [Parse] and [File.Allowed]. For many, compile a
// [Matcher] with [File.For]; that repays after about ten. Both types are
// immutable and safe to share between goroutines.
//
// A url that starts with / is a path with its query, even if it starts with //.
// Anything else is a URL whose scheme and host are skipped unchecked: it is for
// the caller to use the file of the right origin. The fragment is dropped.
//
// This package does no fetching. Package polite fetches, caches and paces.
package robotstxt
