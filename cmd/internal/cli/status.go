package cli

import (
	"fmt"
	"io"
	"os"
)

// A StatusLine rewrites one line of a terminal, and writes nothing to a file or pipe.
type StatusLine struct {
	out   io.Writer
	width int
}

// NewStatusLine returns a status line on standard error.
func NewStatusLine() *StatusLine {
	if info, err := os.Stderr.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return &StatusLine{out: io.Discard}
	}
	return &StatusLine{out: os.Stderr}
}

// Show replaces the line, and "" clears it. It uses no escape codes, which older
// Windows consoles would print.
func (s *StatusLine) Show(text string) {
	fmt.Fprintf(s.out, "\r%-*s\r", s.width, text)
	s.width = len(text)
}
