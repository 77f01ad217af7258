// Package bench measures mayfetch beside other programs. It is a module of its
// own so that users of the library never download those.
package bench
