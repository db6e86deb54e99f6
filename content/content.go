// Package content embeds what authors write: the lessons in ko and en, the
// manual in docs, and the inputs in problems and samples.
package content

import "embed"

// FS is Mazebook's own book, laid out like any folder given to -content.
//
//go:embed book.yaml */*
var FS embed.FS
