// This module only keeps the Go tools out of node_modules.
module github.com/mayfetch/mayfetch/web

go 1.26.0
