// Package problems embeds the shapes of the built-in problems apart from the
// rest of the content, which the browser's engine has no room for.
package problems

import "embed"

// Shapes holds ID/shape.txt for each problem.
//
//go:embed */shape.txt
var Shapes embed.FS
