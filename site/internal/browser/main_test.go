package browser

import (
	"os"
	"os/exec"
	"testing"

	"github.com/chromedp/chromedp"
)

var fixture = os.DirFS("testdata/book")

func TestMain(m *testing.M) { Main(m) }

func needCodeMirror(t *testing.T) {
	t.Helper()
	_, err := exec.LookPath("npm")
	Need(t, err == nil, "CodeMirror needs npm: install Node.js")
}

// withEachEditor opens a page of the fixture once for each kind of editor.
func withEachEditor(t *testing.T, path string, test func(*testing.T, *Tab)) {
	url := Serve(t, fixture).URL + path
	t.Run("codemirror", func(t *testing.T) {
		needCodeMirror(t)
		tab := NewTab(t)
		tab.Open(url)
		tab.WaitFor(".cm-content .tok-keyword")
		test(t, tab)
	})
	t.Run("plain", func(t *testing.T) {
		tab := NewTab(t)
		tab.Open(url)
		tab.Click(`[data-setting="plain-editor"]`)
		Run(tab, chromedp.Reload())
		tab.WaitFor(".plain-text")
		tab.WaitGone(".cm-editor")
		test(t, tab)
	})
}
