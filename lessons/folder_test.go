package lessons

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/mazebook/mazebook/lessons/internal/folder"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const name = "ko/01-너비 우선.md"
	const text = "---\ntitle: 미로\n---\n## 거리\n[위](#거리)  \n아래\n```go\nfmt.Println(\"큐\")\n```\n```input\n가\n```\n```output\n큐\n```\n"
	encode := func(e encoding.Encoding) string {
		data, err := e.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	want := files{name: text}.loadClean(t).Lessons["ko"]
	for form, c := range map[string]struct{ name, data, notice string }{
		"BOM":             {name, "\uFEFF" + text, ""},
		"CRLF":            {name, strings.ReplaceAll(text, "\n", "\r\n"), ""},
		"CR":              {name, strings.ReplaceAll(text, "\n", "\r"), ""},
		"no last newline": {name, strings.TrimSpace(text), ""},
		"NFD":             {norm.NFD.String(name), norm.NFD.String(text), ""},
		"golang":          {name, strings.Replace(text, "```go", "``` golang", 1), ""},
		"tildes":          {name, strings.ReplaceAll(text, "```", "~~~"), ""},
		"UTF-16LE":        {name, encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), "UTF-16"},
		"UTF-16BE":        {name, encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)), "UTF-16"},
		"CP949":           {name, encode(korean.EUCKR), "CP949"},
	} {
		t.Run(form, func(t *testing.T) {
			book, err := Load(fstest.MapFS{c.name: {Data: []byte(c.data)}})
			if err != nil {
				t.Fatal(err)
			}
			checkFaults(t, book.Faults)
			if c.notice == "" {
				checkFaults(t, book.Warnings)
			} else {
				checkFaults(t, book.Warnings, name+":1: read as "+c.notice)
			}
			checkEqual(t, book.Lessons["ko"], want)
		})
	}
}

func TestAnOversizedPageIsOneFault(t *testing.T) {
	book := files{
		"en/1-a.md": strings.Repeat("a", folder.MaxPageBytes+1),
		"en/2-b.md": "[x](1-a.md#unknowable)",
		"ko/1-a.md": "## 가\n'''go\n'''",
	}.load(t)
	checkFaults(t, book.Faults, "en/1-a.md:1: limit of 1 MiB")
	checkFaults(t, book.Warnings)
}

func TestSymbolicLinksAreRefused(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, files{"outside/a.md": "secret", "outside/a.png": "secret", "book/en/1-a.md": "![x](img/a.png)"}.fs())
	if err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"book/en/2-b.md": "outside/a.md", "book/en/img": "outside", "book/ko": "outside"} {
		if err := os.Symlink(filepath.Join(dir, target), filepath.Join(dir, link)); err != nil {
			t.Skip("cannot make a symbolic link:", err)
		}
	}
	book, err := Load(os.DirFS(filepath.Join(dir, "book")))
	if err != nil {
		t.Fatal(err)
	}
	checkFaults(t, book.Faults, "en/1-a.md:1: symbolic link", "en/2-b.md:1: symbolic link", "ko:1: symbolic link")
	checkEqual(t, len(book.Files), 0)
	checkEqual(t, body(book.Page("en/b.html")), "")
}

func TestFilesThatWouldBeLeftOutAreNamed(t *testing.T) {
	content := files{"en/1-a.md": "a", "README.md": "", "drafts/2-b.md": "", "en/img/README.md": "", "problems/p/a.in": "", "problems/p/a.out": ""}
	content.loadClean(t)
	for name, want := range map[string]string{
		"en/2-b.md.txt":        "ends in .md",
		"en/2-b.markdown":      "ends in .md",
		"docs/part/2-b.md":     "move it into docs/",
		"2-b.md":               "move it into ko/ or en/",
		"kr/1-a.md":            "move it into ko/ or en/",
		"KO/1-a.md":            "move it into ko/ or en/",
		"problems/p/b.OUT":     "a pair is NAME.in and NAME.out",
		"problems/p/b.ans":     "a pair is NAME.in and NAME.out",
		"problems/p/b.out.txt": "a pair is NAME.in and NAME.out",
	} {
		content[name] = "b"
		checkFaults(t, content.load(t).Warnings, name+":1: "+want)
		delete(content, name)
	}
	content["problems/내 문제/a.in"], content["problems/내 문제/a.out"] = "", ""
	checkFaults(t, content.load(t).Warnings, "problems/내 문제:1: no cell can name")
}
