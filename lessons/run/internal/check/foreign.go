package check

import (
	"regexp"
	"sync"
)

type language struct {
	name string
	// program matches what only a program in it has, and statement what a
	// reader might also write by habit in the midst of Go.
	program, statement *regexp.Regexp
}

var languages = sync.OnceValue(func() []language {
	line := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?m)^[ \t]*(?:` + pattern + `)`) }
	return []language{
		{
			"Java",
			line(`import +(static +)?javax?\.|(public +|final +)*class +\w+[\w ,<>]*\s*\{\s*(public|private|static) +[\w<]|(public|private) +(static|class|final|int|void|long|boolean|String)\b`),
			line(`.*\bSystem\.(out|in)\b|.*= *new +\w+ *[<(\[].*;`),
		},
		{
			"C++",
			line(`# *include *[<"]|using +namespace\b|(int|void) +main *\( *(void|int .*)? *\)|(public|private):`),
			line(`.*\b(std::|cout *<<|cin *>>|(vector|queue|pair|deque)<\w)`),
		},
		{
			"Python",
			line(`def +[\pL\w]+ *\(.*\).*:|from +[\w.]+ +import\b|import +[a-z][\w.]*( *,.*| +as +\w+)? *$|class +\w+(\(.*\))? *:|if +__name__`),
			line(`(for +.+ +in +.+|while\b.+|(el)?if\b.+): *(#.*)?$|.*\binput\(\)|.*\bsys\.stdin\b|.*\[.+ for .+ in .+\]`),
		},
	}
})

var (
	goCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)\bfunc\b.*\{|^\s*package main\b|:=|\bfmt\.`) })
	// notCode matches comments and raw strings, where a Go program may quote another.
	notCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("//.*|(?s:/\\*.*?\\*/)|`[^`]*`") })
)

// languageOf returns "Java", "C++" or "Python" for a source that is written in it, or "".
func languageOf(source string) string {
	source = notCode().ReplaceAllString(source, "")
	for _, l := range languages() {
		if l.program.MatchString(source) {
			return l.name
		}
	}
	for _, l := range languages() {
		if l.statement.MatchString(source) && !goCode().MatchString(source) {
			return l.name
		}
	}
	return ""
}
