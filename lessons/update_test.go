package lessons_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

// update saves one page, lets each of its cells print stdout, and returns the
// page and the report after an update.
func update(t *testing.T, page, stdout string, whileRunning func(file string)) (after, report string) {
	t.Helper()
	dir := t.TempDir()
	file := filepath.Join(dir, "ko", norm.NFD.String("01-첫 장.md"))
	os.Mkdir(filepath.Dir(file), 0o777)
	if err := os.WriteFile(file, []byte(page), 0o640); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(file)
	book, err := lessons.Load(os.DirFS(dir))
	if err != nil {
		t.Fatal(err)
	}
	notes, err := lessons.NewVerifier(func(_ context.Context, req run.Request) (run.Result, error) {
		if whileRunning != nil {
			whileRunning(file)
		}
		if strings.Contains(req.Source, "panic") {
			return run.Result{Status: run.RuntimeError}, nil
		}
		return run.Result{Status: run.OK, Stdout: stdout}, nil
	}).Update(t.Context(), book, dir)
	if report = notes.Error(); err != nil {
		report = err.Error()
	}
	if left, _ := os.ReadDir(filepath.Dir(file)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
	if now, _ := os.Stat(file); whileRunning == nil && now.Mode() != before.Mode() {
		t.Errorf("mode %v became %v", before.Mode(), now.Mode())
	}
	data, _ := os.ReadFile(file)
	return string(data), report
}

func saveAs(enc encoding.Encoding) func(string) string {
	return func(text string) string {
		saved, _ := enc.NewEncoder().String(text)
		return saved
	}
}

func TestUpdateChangesNoOtherByte(t *testing.T) {
	const cell = "```go\nf()\n```\n"
	// «old|new» marks what must change.
	pages := map[string]string{
		"plain":        cell + "```output\n«old\n|하나\n\n two\n»```\n",
		"empty":        cell + "```output\n«|하나\n\n two\n»```",
		"right":        cell + "```output\n하나  \n\n two\n\n```\n",
		"one line":     cell + "```output\n하나 \t\n  \n«2| two»\n```\n",
		"twice":        cell + "```output\n«|하나\n\n two\n»```\n" + cell + "```output\n«1\n2\n3\n4|하나\n\n two»\n```\n",
		"tildes":       cell + " ~~~~ Output \n« old|" + " 하나\n\n  two»\n ~~~~~\n",
		"list":         "1. a\n\n   ```go\n   f()\n   ```\n\n   ```output\n«   old|   하나\n\n    two»\n   ```\n",
		"opens a list": cell + "10. - ```output\n«|      하나\n\n       two\n»      ```\n",
		"tab":          cell + "-\ta\n\n\t```output\n«\told|\t하나\n\n\t two»\n\t```\n",
		"quote":        cell + ">```output\n«>old|> 하나\n>\n>  two»\n>```\n",
		"failing cell": "```go\npanic(1)\n```\n```output\nold\n```\n",
	}
	forms := map[string]func(string) string{
		"UTF-8":    strings.Clone,
		"BOM":      saveAs(unicode.UTF8BOM),
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":       strings.NewReplacer("\n", "\r").Replace,
		"UTF-16LE": saveAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE": saveAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"CP949":    saveAs(korean.EUCKR),
		"NFD":      strings.NewReplacer("제목", norm.NFD.String("제목")).Replace,
	}
	for name, page := range pages {
		page = "---\ntitle: 제목\n---\n\n글  \n\n" + page
		for form, save := range forms {
			want := save(change.ReplaceAllString(page, "$2"))
			if got, report := update(t, save(change.ReplaceAllString(page, "$1")), "하나\n\n two\n", nil); got != want {
				t.Errorf("%s in %s:\n got %q\nwant %q\n%s", name, form, got, want, report)
			}
		}
	}
}

var change = regexp.MustCompile(`«([^|]*)\|([^»]*)»`)

func TestUpdateSaysWhatItDid(t *testing.T) {
	const page = "```go id=a\nf()\n```\n```output\nold\n```\n"
	cp949 := saveAs(korean.EUCKR)(page + "\n한글")
	exercise := page + "```go solution\ng()\n```\n"
	for _, c := range []struct{ page, stdout, want, report string }{
		{page, "new", strings.Replace(page, "old", "new", 1), `.md:4: rewrote the output of cell a: at line 1 the fence has "old"`},
		{exercise, "new", strings.Replace(exercise, "old", "new", 1), "rewrote the GOAL of exercise a"},
		{page, "```\n", "```go id=a\nf()\n```\n````output\n```\n````\n", "rewrote"},
		{page, "a\rb", page, "cannot rewrite"},
		{page, "\xff", page, "cannot rewrite"},
		{page, strings.Repeat("x", 1<<20), page, "limit of 1 MiB"},
		{cp949, "🐭", cp949, "CP949 lacks"},
	} {
		if got, report := update(t, c.page, c.stdout, nil); got != c.want || !strings.Contains(report, c.report) {
			t.Errorf("for %.20q got %q and %q, want %q and %q", c.stdout, got, report, c.want, c.report)
		}
	}

	got, report := update(t, page, "new", func(file string) { os.WriteFile(file, []byte("Saved.\n"+page), 0o666) })
	if got != "Saved.\n"+page || !strings.Contains(report, "changed while its cells ran") {
		t.Errorf("after a save during the run: %q and %q", got, report)
	}
	got, report = update(t, page, "new", func(file string) { os.Chmod(file, 0o444) })
	if got != page || !strings.Contains(report, "read-only") {
		t.Errorf("for a read-only file: %q and %q", got, report)
	}
}
