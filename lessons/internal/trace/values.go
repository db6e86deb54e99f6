package trace

import (
	"fmt"
	"strconv"
	"unicode/utf8"
)

// AppendInt is quick for the short numbers that most of a trace consists of.
func AppendInt(out []byte, n int) []byte {
	switch {
	case uint(n) < 10:
		return append(out, byte('0'+n))
	case uint(n) < 100:
		return append(out, byte('0'+n/10), byte('0'+n%10))
	}
	return strconv.AppendInt(out, int64(n), 10)
}

// Separate adds a comma, unless an array or an object has just begun.
func Separate(out []byte) []byte {
	if last := out[len(out)-1]; last == '[' || last == '{' {
		return out
	}
	return append(out, ',')
}

// AppendString writes text as JSON that is safe inside HTML.
func AppendString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, c := range text[:min(len(text), MaxBytes)] {
		if c < ' ' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			out = fmt.Appendf(out, `\u%04x`, c)
		} else {
			out = utf8.AppendRune(out, c)
		}
	}
	return append(out, '"')
}
