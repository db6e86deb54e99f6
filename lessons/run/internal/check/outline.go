package check

import (
	"go/token"
	"strings"
)

type chunkKind int

const (
	statement chunkKind = iota
	importDecl
	varDecl
	otherDecl
)

// A chunk is one top-level declaration or statement, with the comments before
// it and on its last line. A for or if header may be cut at its semicolons.
type chunk struct {
	span
	kind chunkKind
	// late marks a var that follows a statement.
	late bool
}

// An outline cuts a cell into chunks by its tokens alone, since no Go parser
// takes declarations and statements mixed. The chunks cover the whole source.
type outline struct {
	chunks  []chunk
	hasMain bool
	// unclosed says that the source ends inside brackets, a comment or a
	// statement, and so would swallow any text put after it.
	unclosed bool
	// stray is the first closing bracket that has no opening one.
	stray *lexeme
}

func outlineOf(source string, tokens []lexeme) outline {
	var o outline
	first, start, depth, afterStatement := 0, 0, 0, false
	add := func(tokens []lexeme, end int) {
		kind := classify(tokens)
		o.chunks = append(o.chunks, chunk{span{start, end}, kind, kind == varDecl && afterStatement})
		o.hasMain = o.hasMain || kindAt(tokens, 0) == token.FUNC && kindAt(tokens, 1) == token.IDENT && tokens[1].text == "main"
		afterStatement = afterStatement || kind == statement && kindAt(tokens, 0) != token.SEMICOLON
		start = end
	}
	for i := 0; i < len(tokens) && o.stray == nil; i++ {
		t := tokens[i]
		depth += nesting(t.kind)
		switch {
		case depth < 0:
			o.stray = &t
		case depth == 0 && t.kind == token.SEMICOLON && i+1 < len(tokens):
			// Only a real line end, not one inside a comment, can end a chunk.
			end := t.offset + 1
			if t.text == "\n" && strings.Contains(source[tokens[i-1].offset:t.offset], "/*") {
				end = tokens[i+1].offset
			}
			// A brace on the line after a func's signature belongs to that func.
			if kindAt(tokens, i+1) == token.LBRACE && kindAt(tokens, first) == token.FUNC && tokens[i-1].kind != token.RBRACE && classify(tokens[first:i]) == otherDecl {
				continue
			}
			add(tokens[first:i+1], end)
			first = i + 1
		}
	}
	add(tokens[first:], len(source))
	o.unclosed = depth != 0 || len(tokens) > 0 && tokens[len(tokens)-1].kind != token.SEMICOLON && tokens[len(tokens)-1].kind != token.COLON
	return o
}

func nesting(kind token.Token) int {
	switch kind {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

func classify(tokens []lexeme) chunkKind {
	switch kindAt(tokens, 0) {
	case token.IMPORT:
		return importDecl
	case token.VAR:
		return varDecl
	case token.CONST, token.TYPE:
		return otherDecl
	case token.FUNC:
		if kindAt(tokens, 1) == token.IDENT || isMethod(tokens) {
			return otherDecl
		}
	}
	return statement
}

// isMethod tells "func (c cell) down(" from a literal, "func(c cell) int {".
func isMethod(tokens []lexeme) bool {
	depth := 0
	for i := 1; i < len(tokens); i++ {
		if depth += nesting(tokens[i].kind); depth == 0 {
			return kindAt(tokens, i+1) == token.IDENT && kindAt(tokens, i+2) == token.LPAREN
		}
	}
	return false
}
