//go:build js

// Wasm is the engine that the offline book runs in a browser. Building the book
// makes it; by hand, it is GOOS=js GOARCH=wasm go build ./cmd/wasm.
package main

import "github.com/mazebook/mazebook/lessons/wasm"

func main() { wasm.Serve() }
