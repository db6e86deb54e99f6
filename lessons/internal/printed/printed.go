// Package printed compares what a cell printed with what its lesson says of it:
// an output fence, or the choices of a prediction.
package printed

import (
	"cmp"
	"fmt"
	"strings"
)

// Difference describes the first line that differs, or returns "".
func Difference(fence, stdout string) string {
	want, got := Lines(fence), Lines(stdout)
	for i := range max(len(want), len(got)) {
		if i >= len(want) || i >= len(got) || want[i] != got[i] {
			return fmt.Sprintf("at line %d the fence has %s and the cell printed %s",
				i+1, cmp.Or(quoteLine(want, i), "no more"), cmp.Or(quoteLine(got, i), "no more"))
		}
	}
	return ""
}

// Lines splits text without the spaces at the ends of lines and the empty lines at the
// end, which editors trim and nobody can see.
func Lines(text string) []string {
	var lines []string
	for line := range strings.Lines(strings.TrimRight(text, " \t\r\n")) {
		lines = append(lines, strings.TrimRight(line, " \t\r\n"))
	}
	return lines
}

func quoteLine(lines []string, i int) string {
	if i >= len(lines) {
		return ""
	}
	return fmt.Sprintf("%q", Shorten(lines[i]))
}

// Shorten cuts text to fit in a message.
func Shorten(line string) string {
	const limit = 200
	if runes := []rune(line); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return line
}
