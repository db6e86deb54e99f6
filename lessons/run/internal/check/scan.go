package check

import (
	"go/scanner"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexeme is one token of a source.
type lexeme struct {
	offset int
	kind   token.Token
	text   string
}

// scan returns the tokens of source without its comments.
func scan(source string) []lexeme { return scanMode(source, 0) }

func scanMode(source string, mode scanner.Mode) []lexeme {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, mode) // the parser reports the errors later
	var tokens []lexeme
	for {
		pos, kind, text := s.Scan()
		if kind == token.EOF {
			return tokens
		}
		tokens = append(tokens, lexeme{file.Offset(pos), kind, text})
	}
}

// kindAt is the kind of tokens[i], or EOF outside tokens.
func kindAt(tokens []lexeme, i int) token.Token {
	if i < 0 || i >= len(tokens) {
		return token.EOF
	}
	return tokens[i].kind
}

// cleanSource undoes what pasting from Windows or a web page does to code.
// An odd space outside literals and comments becomes one plain space, so
// lines and columns stay as the reader sees them.
func cleanSource(source string) string {
	source = strings.TrimLeft(source, "\ufeff")
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
	var clean strings.Builder
	done := 0
	for _, t := range scan(source) {
		if t.kind != token.ILLEGAL {
			continue
		}
		if r, size := utf8.DecodeRuneInString(source[t.offset:]); unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' {
			clean.WriteString(source[done:t.offset] + " ")
			done = t.offset + size
		}
	}
	return clean.String() + source[done:]
}

// disarmDirectives turns compiler directives into plain comments of the same length.
func disarmDirectives(source string) string {
	plain := []byte(source)
	for _, t := range scanMode(source, scanner.ScanComments) {
		if t.kind != token.COMMENT {
			continue
		}
		switch body := t.text[2:]; {
		case strings.HasPrefix(body, "line "):
			plain[t.offset+2] = 'L'
		case strings.HasPrefix(body, "go:"):
			plain[t.offset+2] = 'G'
		case strings.HasPrefix(strings.TrimSpace(body), "+build"): // gofmt would make a //go:build of it
			plain[t.offset+strings.Index(t.text, "build")] = 'B'
		}
	}
	return string(plain)
}
