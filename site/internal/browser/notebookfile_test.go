package browser

import (
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp/kb"
)

func (tab *Tab) openNotebookFile(name, text string) {
	tab.t.Helper()
	chooseFile(tab, `[data-role="notebook-file"]`, name, text)
}

// validateIpynb asks Jupyter's own library.
func validateIpynb(t *testing.T, file string) {
	t.Helper()
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(python, "-c", "import nbformat").Run() != nil {
			continue
		}
		check := exec.Command(python, "-W", "error", "-c", "import json, nbformat, sys; nbformat.validate(json.load(sys.stdin.buffer))")
		check.Stdin = strings.NewReader(file)
		if out, err := check.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	Need(t, false, "checking an .ipynb needs nbformat: install python3-nbformat")
}

func TestNotebookFiles(t *testing.T) {
	t.Parallel()
	tab := openNotebook(t)
	tab.openNotebookFile("gonb.ipynb", formatSample(t, "notebook-1.ipynb"))
	const entries = "n1 c1 n2 c2 c3 c4 c5"
	tab.waitEntries(entries)
	tab.WaitText(entry("n2"), "not run here")
	tab.WaitGone("[data-status]")

	lesson := download(t, tab, action("export-markdown"), "gonb.md")
	outputs := map[string]string{"c2": "49\n", "c3": "", "c4": "8\n"}
	for id, want := range outputs {
		tab.Cell(id).WaitOutput(want)
	}
	ipynb := download(t, tab, action("export-ipynb"), "gonb.ipynb")
	t.Run("nbformat", func(t *testing.T) { validateIpynb(t, ipynb) })
	if !strings.Contains(ipynb, `"cases"`) || !strings.Contains(ipynb, `"49\n"`) {
		t.Errorf("an unknown field or an output is missing:\n%s", ipynb)
	}

	for name, text := range map[string]string{"again.MD": "\uFEFF" + strings.ReplaceAll(lesson, "\n", "\r\n"), "again.ipynb": ipynb} {
		tab.openNotebookFile(name, text)
		tab.WaitText(`[data-role="toast"]`, name)
		tab.waitEntries(entries)
		tab.Cell("c4").Run("ok")
		tab.Cell("c4").WaitOutput("8\n")
	}
	for _, bad := range [][3]string{
		{"cut.ipynb", ipynb[:200], "cut short"},
		{"main.go", "package main", ".md or .ipynb"},
		{"empty.md", "\n", "no cells"},
		{"long.md", strings.Repeat("```go\n1\n```\n", 1001), "at most 1000"},
	} {
		tab.openNotebookFile(bad[0], bad[1])
		tab.WaitText(notebookNotice, bad[2])
		tab.waitEntries(entries)
	}

	_, built := Build(t, fstest.MapFS{"en/gonb.md": {Data: []byte(lesson)}})
	tab.Open(built + "/en/gonb.html")
	for id, want := range outputs {
		tab.Cell(id).WaitOutput(want)
	}
}

func TestNotebooksTravel(t *testing.T) {
	t.Parallel()
	sender := openNotebook(t)
	sender.Click(action("work"))
	file := formatSample(t, "export-1-notebooks.json")
	importFile(sender, file)
	sender.WaitText(report, "Notebooks: 2")
	if again := export(t, sender, workDialog); again != file {
		t.Errorf("exported again:\n%s", again)
	}
	sender.Press(kb.Escape)
	sender.Open(strings.Split(Eval[string](sender, "location.href"), "#")[0])
	sender.waitEntries("n1 c1")
	sender.Click(action("share-notebook"))
	sender.WaitFor("dialog input")

	base := Serve(t, shelf()).URL
	for _, link := range []string{Eval[string](sender, Element("dialog input")+".value"), formatSample(t, "notebook-link-1.txt")} {
		tab := NewTab(t)
		tab.Open(base + "/ko/index.html")
		tab.Click(action("work"))
		tab.Replace("dialog input[placeholder]", link)
		tab.Press(kb.Enter)
		tab.WaitFor(`[data-role="visiting"]`)
		tab.WaitGone("[data-status]")
		tab.Click(action("language"))
		tab.WaitText(`[data-role="visiting"]`, "came from a link")
		tab.Cell("c1").Run("ok")
		tab.Cell("c1").WaitOutput("7\n")
		tab.Wait("localStorage.length", 0)
		tab.Click(action("keep-shared"))
		tab.Wait(`JSON.parse(Object.values(localStorage)[0]).entries.map(entry => entry.cases?.length ?? 0)`, []int{0, 1})

		tab.Open(base + "/en/notebook.html?cut" + link[strings.Index(link, "#"):len(link)-8])
		tab.WaitText(notebookNotice, "damaged")
		tab.waitEntries("n1 c1")
	}
}
