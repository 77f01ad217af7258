// Package browser tests the web page in Chromium. It is a module of its own so
// that users of the library never download a browser's driver.
package browser
