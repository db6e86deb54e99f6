package pages

import (
	"go/scanner"
	"go/token"
	"html/template"
	"iter"
	"slices"
	"strings"
)

// highlight returns source as HTML, one span.line for each line. It colours Go,
// which needs no npm, and marks any other language for package typeset.
func highlight(lang, source string) template.HTML {
	source = strings.TrimSuffix(source, "\n") + "\n"
	if lang == "go" {
		return lines(goTokens(source))
	}
	plain := lines(func(yield func(class, text string) bool) { yield("", source) })
	if slices.Contains([]string{"", "text", "txt", "plaintext", "input", "output", "shape", "log"}, lang) {
		return plain
	}
	return template.HTML(`<span data-syntax="`+template.HTMLEscapeString(lang)+`">`) + plain + "</span>"
}

func lines(tokens iter.Seq2[string, string]) template.HTML {
	var out strings.Builder
	atLineStart := true
	for class, token := range tokens {
		for part := range strings.Lines(token) {
			if atLineStart {
				out.WriteString(`<span class="line">`)
			}
			if text := template.HTMLEscapeString(part); class != "" {
				out.WriteString(`<span class="` + class + `">` + text + "</span>")
			} else {
				out.WriteString(text)
			}
			if atLineStart = strings.HasSuffix(part, "\n"); atLineStart {
				out.WriteString("</span>")
			}
		}
	}
	return template.HTML(out.String())
}

// goTokens cuts source into parts, each with its class or "". It keeps to the few
// classes that src/editor/codemirror.ts gives too.
func goTokens(source string) iter.Seq2[string, string] {
	return func(yield func(class, text string) bool) {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(source))
		s.Init(file, []byte(source), nil, scanner.ScanComments)
		done := 0
		for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
			class, start := goClass(kind, text), file.Offset(pos)
			if class == "" || start < done {
				continue
			}
			if !yield("", source[done:start]) || !yield(class, source[start:start+len(text)]) {
				return
			}
			done = start + len(text)
		}
		yield("", source[done:])
	}
}

var goTypes = strings.Fields("any bool byte complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr")

func goClass(kind token.Token, text string) string {
	switch {
	case kind == token.COMMENT:
		return "tok-comment"
	case kind == token.STRING, kind == token.CHAR:
		return "tok-string"
	case kind.IsKeyword():
		return "tok-keyword"
	case slices.Contains(goTypes, text):
		return "tok-type"
	case kind != token.IDENT && kind.IsLiteral(), text == "true", text == "false", text == "nil", text == "iota":
		return "tok-number"
	}
	return ""
}
