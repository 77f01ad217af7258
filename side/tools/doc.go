// Package tools pins the programs that check and package mayfetch.
package tools
