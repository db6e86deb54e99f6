package fence

import "strings"

// Meant returns the language of a lesson's own fences that lang is one slip of
// the keyboard from, or "". Too many real languages are that near to "go".
func Meant(lang string) string {
	for _, known := range []string{"input", "output", "figure", "golang"} {
		if isOneSlipApart(lang, known) {
			return known
		}
	}
	return ""
}

// A slip is a letter added, dropped or changed, or two letters swapped.
func isOneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && strings.HasSuffix(b, a[len(a)-1:]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a != b && len(a) <= 1 && len(b) <= 1 || len(a) == 2 && b == a[1:]+a[:1]
}
