package harness

import "embed"

// Source has the files that are linked into compiled programs.
//
//go:embed harness.go call.go value.go
var Source embed.FS
