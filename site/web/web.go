// Package web holds the book's front end: TypeScript, CSS and page templates.
//
// Each folder of src is one feature, with its scripts, one style sheet and one
// messages.json in Korean and English. Scripts import that table; templates
// read it as {{.T "folder.key"}}. To add a feature, call it from src/book.ts
// and import its style sheet in src/book.css.
//
// src/notebook is a bundle of its own, which reaches the rest through src/core.ts.
//
// src/model knows no DOM. Its tests are in the folder test, and run with node.
//
// Only codemirror.ts, shared.ts and assist.ts in src/editor, and src/typeset/libraries.ts, may import from npm.
// They are bundled apart, so that everything else builds with Go alone.
package web

import "embed"

// Files names its contents one by one to keep node_modules out of the binary.
//
//go:embed src templates package.json package-lock.json
var Files embed.FS
