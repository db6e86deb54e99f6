package markdown

import (
	"regexp"
	"slices"
	"strings"
)

var (
	savedLine  = regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+`)
	fenceMarks = regexp.MustCompile("`{3,}|~{3,}")
	listMarker = regexp.MustCompile(`[^>\s]`)
)

// Refill returns page with other lines in one of its fences. The page is as it
// was saved, with any line ends, and a line that stays keeps its bytes. The
// fence's own marks grow only if a new line would otherwise close it.
func Refill(page string, fence Code, lines []string) string {
	saved := savedLine.FindAllString(page, -1)
	old := strings.Split(fence.Text, "\n")
	old = old[:len(old)-1]
	opening, closing := fence.Line-1, min(fence.Line+len(old), len(saved))
	lineEnd := saved[opening][len(strings.TrimRight(saved[opening], "\r\n")):]
	if lineEnd == "" {
		lineEnd = "\n"
		saved[opening] += lineEnd
	}
	at := fenceMarks.FindStringIndex(saved[opening])
	marks := saved[opening][at[0]:at[1]]
	margin := listMarker.ReplaceAllString(saved[opening][:at[0]], " ")
	if strings.HasSuffix(margin, ">") {
		margin += " " // or the quote would take a line's own first space
	}

	kept := map[string][]string{}
	for i, line := range saved[opening+1 : closing] {
		if strings.HasSuffix(line, "\n") || strings.HasSuffix(line, "\r") {
			text := strings.TrimRight(old[i], " \t")
			kept[text] = append(kept[text], line)
		}
	}
	longer := marks
	var body []string
	for _, line := range lines {
		if bare := strings.TrimSpace(line); strings.Trim(bare, marks[:1]) == "" && len(bare) >= len(longer) {
			longer = bare + marks[:1]
		}
		switch {
		case len(kept[line]) > 0:
			body, kept[line] = append(body, kept[line][0]), kept[line][1:]
		case line == "":
			body = append(body, strings.TrimRight(margin, " \t")+lineEnd)
		default:
			body = append(body, margin+line+lineEnd)
		}
	}
	if longer != marks && closing < len(saved) {
		for _, i := range []int{opening, closing} {
			saved[i] = strings.Replace(saved[i], marks, longer, 1)
		}
	}
	return strings.Join(slices.Concat(saved[:opening+1], body, saved[closing:]), "")
}
