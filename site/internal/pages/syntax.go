package pages

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A syntax is as much of a language as colouring needs. A highlighting library
// sets up all its lexers as the binary starts, which every worker would pay for.
type syntax struct {
	// pattern has a group each for a comment, a string, a number and a word.
	pattern                    *regexp.Regexp
	keywords, types, constants []string
}

const (
	slashComment = `//.*|/\*(?s:.*?)(?:\*/|\z)`
	hashComment  = `(?m:^|[ \t])#.*`
	quoted       = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`
	number       = `0[xX][\w.]*|\.?\d(?:[eE][-+]|[\w.])*`
	word         = `[\pL_][\pL\pN_]*`
)

func newSyntax(comment, text, keywords, types, constants string) *syntax {
	pattern := regexp.MustCompile("(" + strings.Join([]string{comment, text, number, word}, ")|(") + ")")
	return &syntax{pattern, strings.Fields(keywords), strings.Fields(types), strings.Fields(constants)}
}

var syntaxes = sync.OnceValue(func() map[string]*syntax {
	golang := newSyntax(slashComment, quoted+"|`[^`]*`",
		"break case chan const continue default defer else fallthrough for func go goto if import interface map package range return select struct switch type var",
		"any bool byte complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr",
		"true false nil iota")
	c := newSyntax(slashComment, quoted,
		"auto break case catch class const constexpr continue default delete do else enum extends final for goto if implements import namespace new package "+
			"private protected public return sizeof static struct switch template this throw throws try typedef typename using while",
		"bool boolean byte char double float int long short signed unsigned void",
		"true false null nullptr NULL")
	python := newSyntax(`#.*`, `"""(?s:.*?)"""|'''(?s:.*?)'''|`+quoted,
		"and as assert break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield",
		"", "True False None")
	shell := newSyntax(hashComment, quoted, "case do done elif else esac fi for if then while", "", "")
	data := newSyntax(hashComment, quoted, "", "", "true false null")
	return map[string]*syntax{
		"go": golang, "c": c, "cpp": c, "c++": c, "java": c, "python": python, "py": python,
		"sh": shell, "bash": shell, "shell": shell, "json": data, "yaml": data,
	}
})

// tokens cuts source into parts, each with its class or "". It keeps to the few
// classes that src/editor/codemirror.ts gives too.
func tokens(lang, source string) iter.Seq2[string, string] {
	return func(yield func(class, text string) bool) {
		done := 0
		if s := syntaxes()[lang]; s != nil {
			for _, match := range s.pattern.FindAllStringSubmatchIndex(source, -1) {
				text := source[match[0]:match[1]]
				if !yield("", source[done:match[0]]) || !yield(s.class(match, text), text) {
					return
				}
				done = match[1]
			}
		}
		yield("", source[done:])
	}
}

func (s *syntax) class(match []int, text string) string {
	switch matched := func(group int) bool { return match[2*group] >= 0 }; {
	case matched(1):
		return "tok-comment"
	case matched(2):
		return "tok-string"
	case matched(3), slices.Contains(s.constants, text):
		return "tok-number"
	case slices.Contains(s.keywords, text):
		return "tok-keyword"
	case slices.Contains(s.types, text):
		return "tok-type"
	}
	return ""
}
