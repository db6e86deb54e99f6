package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	workDialog = `dialog[data-role="work"]`
	report     = workDialog + " .work-report"
)

// formatSample reads what a release stored. Samples are added, and never changed.
func formatSample(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "formats", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(strings.ReplaceAll(string(data), "\r\n", "\n"))
}

// export presses the Export button within an element, and returns the download.
func export(t *testing.T, tab *Tab, within string) string {
	t.Helper()
	return download(t, tab, within+` [data-action="export"]`, "*.json")
}

// download presses a button, and returns the file that it saves under a name like pattern.
func download(t *testing.T, tab *Tab, button, pattern string) string {
	t.Helper()
	dir := t.TempDir()
	Call(tab, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(tab.ctx).BrowserContextID,
	})
	tab.Click(button)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(15 * time.Millisecond) {
		if names, _ := filepath.Glob(filepath.Join(dir, pattern)); len(names) > 0 {
			if data, _ := os.ReadFile(names[0]); len(data) > 0 {
				return string(data)
			}
		}
	}
	t.Fatal("nothing was downloaded")
	return ""
}

func importFile(tab *Tab, text string) {
	tab.t.Helper()
	chooseFile(tab, workDialog+` [type="file"]`, "work.json", text)
}

func chooseFile(tab *Tab, picker, name, text string) {
	tab.t.Helper()
	quoted, _ := json.Marshal(text)
	Eval[any](tab, fmt.Sprintf(`(picker => {
		const chosen = new DataTransfer();
		chosen.items.add(new File([%s], %q));
		picker.files = chosen.files;
		picker.dispatchEvent(new Event("change"));
	})(%s)`, quoted, name, Element(picker)))
}

func TestStoredFormatsOpen(t *testing.T) {
	t.Parallel()
	base := Serve(t, shelf()).URL
	file := formatSample(t, "export-1.json")
	for name, load := range map[string]func(*Tab){
		"storage-1": func(tab *Tab) {
			Eval[any](tab, "Object.assign(localStorage, "+formatSample(t, "storage-1.json")+"), 0")
			reload(tab)
			tab.Wait("document.documentElement.dataset.theme", "dark")
			tab.Click(`[data-action="work"]`)
		},
		"export-1": func(tab *Tab) {
			tab.Click(`[data-action="work"]`)
			importFile(tab, file)
			tab.WaitText(report, "Imported")
		},
	} {
		t.Run(name, func(t *testing.T) {
			tab := NewTab(t)
			tab.Open(base + "/en/index.html")
			load(tab)
			tab.WaitText(`[data-lesson="first"]`, "✓ Read")
			tab.WaitText(`[data-lesson="second"]`, "solved: 1 of 1")
			if again := export(t, tab, workDialog); again != file {
				t.Errorf("exported again:\n%s", again)
			}

			tab.Open(base + "/en/first.html")
			sum := tab.Cell("sum")
			sum.WaitSource(`fmt.Println("큐")`)
			sum.waitInput("7\n")
			tab.WaitGone(sum.Role("changed"))
			tab.Wait(Element(`[data-setting="plain-editor"]`)+".checked", name == "storage-1")
			Eval[any](tab, Element(sum.Role("sample"))+".focus()")
			tab.Press(kb.End)
			sum.waitInput("99")
			sum.restoreLatest()
			sum.WaitSource("// before")
			tab.Open(base + "/en/second.html")
			tab.WaitFor("[data-solved]")
			tab.WaitText(`[data-role="prediction"]`, "eight")
		})
	}
}

func TestImportLosesNothing(t *testing.T) {
	t.Parallel()
	tab := openShelf(t)
	sum := tab.Cell("sum")
	sum.Edit("// mine")
	tab.Click(`[data-action="work"]`)
	const cells = `JSON.stringify(Object.entries(localStorage).filter(([key]) => key.includes(":cell:")).sort())`
	before, file := Eval[string](tab, cells), formatSample(t, "export-1.json")
	for reason, bad := range map[string]string{
		"cut short":                 file[:len(file)/2],
		"not a file of work":        "[1]",
		"newer build":               strings.Replace(file, `"version": 1`, `"version": 2`, 1),
		"“cells” cannot be read":    strings.Replace(file, `"stdin": "7\n"`, `"stdin": 7`, 1),
		"“pages” cannot be read":    strings.Replace(file, `"finished": true`, `"finished": null`, 1),
		"another book, “elsewhere”": strings.Replace(file, `"shelf"`, `"elsewhere"`, 1),
	} {
		importFile(tab, bad)
		tab.WaitText(report, reason)
		tab.Wait(cells, before)
	}

	for range 2 {
		Eval[any](tab, Element(report)+".replaceChildren()")
		importFile(tab, file)
		tab.WaitText(report, "first / sum")
	}
	tab.Press(kb.Escape)
	sum.WaitSource("// mine")
	tab.WaitText(sum.Role("earlier"), "Earlier versions (2)")
	sum.restoreLatest()
	sum.WaitSource(`fmt.Println("큐")`)
	tab.WaitText(sum.Role("earlier"), "// mine")
}
