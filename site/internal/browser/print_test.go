package browser

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/page"
)

func TestThePrintedContentsHasPageNumbers(t *testing.T) {
	t.Parallel()
	server := Serve(t, fstest.MapFS{
		"en/1-part/01-a.md": {Data: []byte("# A\n\n" + strings.Repeat("Words that fill a page.\n\n", 200))},
		"en/2-part/02-b.md": {Data: []byte("# One page")},
	})
	tab := NewTab(t)
	tab.Open(server.URL + "/print/en.html")
	for _, inches := range []float64{11, 6.3} {
		pdf := Call(tab, page.PrintToPDF, page.PrintToPDFParams{PaperHeight: inches}).Data
		last := len(regexp.MustCompile(`/Type /Page\b`).FindAll(pdf, -1))
		tab.Wait(`[...document.querySelectorAll(".print-contents a")].map(row => row.dataset.page)`, []string{"3", strconv.Itoa(last)})
	}
}
