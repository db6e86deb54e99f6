package host

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// A boxed value formats itself, but fmt looks at a few things directly:
// its type, its address, and whether it is a string, a width or an error.

// These stand for %T and %p, which fmt would not pass on.
const (
	typeVerb    = '\uE000'
	pointerVerb = '\uE001'
)

func isBoxed(x any) bool {
	_, ok := x.(boxed)
	return ok
}

func sprint(a ...any) string {
	var out []byte
	wasString := true
	for _, x := range a {
		isString := reflect.ValueOf(erasedValue(x)).Kind() == reflect.String
		if !isString && !wasString {
			out = append(out, ' ')
		}
		out, wasString = fmt.Append(out, x), isString
	}
	return string(out)
}

func sprintf(format string, a ...any) string {
	format, extra := prepare(format, a)
	text := fmt.Sprintf(format, a...)
	if at := strings.LastIndex(text, "%!(EXTRA "); at >= 0 {
		for _, x := range extra {
			if isBoxed(x) {
				text = text[:at] + strings.Replace(text[at:], reflect.TypeOf(x).String()+"=", typeName(x)+"=", 1)
			}
		}
	}
	return text
}

func errorf(format string, a ...any) error {
	if !strings.Contains(format, "w") {
		return fmt.Errorf("%s", sprintf(format, a...))
	}
	format, _ = prepare(format, a)
	for i, x := range a {
		if b, ok := x.(boxed); ok && b.has("Error") {
			a[i] = boxedError{b}
		}
	}
	return fmt.Errorf(format, a...)
}

var directive = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)%[-+# 0]*(\[\d+\])?(\*|\d*)(?:\.(\[\d+\])?(\*|\d*))?(\[\d+\])?(.)`)
})

// prepare rewrites the directives that would reveal a boxed value, and returns
// the operands that none of them takes.
func prepare(format string, a []any) (rewritten string, extra []any) {
	if !slices.ContainsFunc(a, isBoxed) {
		return format, nil
	}
	next, original, shown := 0, slices.Clone(a), map[int]bool{}
	rewritten = directive().ReplaceAllStringFunc(format, func(text string) string {
		parts := directive().FindStringSubmatch(text)
		for _, part := range parts[1:6] {
			if n, err := strconv.Atoi(strings.Trim(part, "[]")); err == nil && part[0] == '[' {
				next = max(n-1, 0)
			} else if part == "*" && next < len(a) {
				a[next] = erasedValue(a[next])
				next++
			}
		}
		verb := parts[6]
		if verb == "%" || next >= len(a) {
			return text
		}
		shown[next] = true
		next++
		if private, ok := map[string]rune{"T": typeVerb, "p": pointerVerb}[verb]; ok && isBoxed(a[next-1]) {
			return strings.TrimSuffix(text, verb) + string(private)
		}
		return text
	})
	for i := range shown {
		if isBoxed(original[i]) && !isBoxed(a[i]) {
			panic(refusal(lower.CopyFirst, "the interpreter cannot use one operand as both a width and a value"))
		}
	}
	return rewritten, a[min(next, len(a)):]
}
