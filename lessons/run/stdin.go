package run

import "strings"

var pastedCharacters = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n",
	"\u00a0", " ", "\u2007", " ", "\u202f", " ", // non-breaking spaces
	"\ufeff", "", "\u200b", "", // byte order mark, zero-width space
)

// cleanStdin makes input pasted from Windows or a web page read as it looks.
func cleanStdin(stdin string) string {
	stdin = pastedCharacters.Replace(stdin)
	if stdin != "" && !strings.HasSuffix(stdin, "\n") {
		stdin += "\n"
	}
	return stdin
}
