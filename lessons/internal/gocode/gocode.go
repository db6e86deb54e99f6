// Package gocode sees Go source as the compiler does, without comments and
// layout, in which alone a cell and its translation may differ.
package gocode

import (
	"go/scanner"
	"go/token"
	"strings"
)

// A codeToken is a Go token and its line within the cell.
type codeToken struct {
	text string
	line int
}

// tokenize returns what source means to the compiler: no comments, no layout.
// Code that does not compile has tokens too.
func tokenize(source string) []codeToken {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, 0)
	var tokens []codeToken
	for {
		pos, tok, text := s.Scan()
		if tok == token.EOF {
			return tokens
		}
		if text == "" || tok == token.SEMICOLON {
			text = tok.String()
		}
		// A comment can push a closing brace to the next line, which adds a semicolon.
		if n := len(tokens); tok == token.RBRACE && n > 0 && tokens[n-1].text == ";" {
			tokens = tokens[:n-1]
		}
		tokens = append(tokens, codeToken{text, file.PositionFor(pos, false).Line})
	}
}

// Bare is equal for two sources that differ only in comments and layout.
// Cell ids are hashed from it and readers' saved edits are stored under those
// ids, so its form must not change.
func Bare(source string) string {
	var b strings.Builder
	for _, t := range tokenize(source) {
		b.WriteString(t.text)
		b.WriteByte(' ')
	}
	return b.String()
}

// FirstDifference returns the line, in each source, of the first token that
// differs. The line is 0 in a source that has no token.
func FirstDifference(a, b string) (lineA, lineB int, differ bool) {
	as, bs := tokenize(a), tokenize(b)
	same := 0
	for same < min(len(as), len(bs)) && as[same].text == bs[same].text {
		same++
	}
	lineIn := func(tokens []codeToken) int {
		if len(tokens) == 0 {
			return 0
		}
		return tokens[min(same, len(tokens)-1)].line
	}
	return lineIn(as), lineIn(bs), same < max(len(as), len(bs))
}
