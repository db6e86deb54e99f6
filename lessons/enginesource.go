package lessons

import (
	"embed"
	"io/fs"
)

// Only a folder with no testdata is taken whole. A
// test in site/internal/engine fails if the engine needs a file that they miss.
//
//go:embed wasm/*.go internal/shape/*.go internal/trace/*.go internal/scene/*.go judge/*.go judge/internal/*/*.go
//go:embed run/*.go run/internal/*/*.go run/internal/host run/internal/library run/internal/sandbox run/internal/compile/support run/internal/interpret/speed
//go:embed wasm/notes/*.go internal/note/*.go internal/markdown/*.go internal/meta/*.go
var engineSource embed.FS

// EngineSource returns the source of the packages below this one, from which
// package site builds the browser's engine with no clone at hand. Which files
// it holds may change in any release.
func EngineSource() fs.FS { return engineSource }
