package lessons

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons/run"
)

// files is a content folder in which an apostrophe stands for a backtick.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "'", "`"))}
	}
	return fsys
}

func (f files) load(t *testing.T) *Book {
	t.Helper()
	book, err := Load(f.fs())
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func (f files) loadClean(t *testing.T) *Book {
	t.Helper()
	book := f.load(t)
	checkFaults(t, book.Faults)
	checkFaults(t, book.Warnings)
	return book
}

// checkFaults wants one fault for each "file:line: part of the message".
func checkFaults(t *testing.T, got Faults, want ...string) {
	t.Helper()
	ok := len(got) == len(want)
	for i := 0; ok && i < len(want); i++ {
		place, message, _ := strings.Cut(want[i], ": ")
		ok = place == fmt.Sprintf("%s:%d", got[i].File, got[i].Line) && strings.Contains(got[i].Message, message)
	}
	if !ok {
		t.Errorf("got:\n%v\nwant:\n%s", got, strings.Join(want, "\n"))
	}
}

func checkEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

// body returns a page's HTML on one line, with [ID] for a cell and {LANG} for a listing.
func body(p *Page) string {
	var b strings.Builder
	for _, block := range p.Blocks {
		switch {
		case block.Cell != nil:
			b.WriteString("[" + block.Cell.ID + "]")
		case block.Listing != nil:
			b.WriteString("{" + block.Listing.Lang + "}")
		}
		b.WriteString(strings.ReplaceAll(block.HTML, "\n", ""))
	}
	return b.String()
}

func TestPagesAndTitles(t *testing.T) {
	book := files{
		"ko/10-keys.md":   "---\ntitle: 열쇠 <1>\nsummary: 문\n---\n본문",
		"ko/2-bfs.md":     "# 'BFS' & 큐\n## 하나\n### 둘",
		"ko/appendix.md":  "글\n\n## 부록",
		"ko/index.md":     "안녕",
		"ko/.#2-bfs.md":   "an editor lock",
		"ko/notes.txt":    "not a lesson",
		"en/03-only.md":   "text",
		"docs/writing.md": "'''go id=a\nx\n'''\n'''output\n1\n'''",
	}.loadClean(t)
	var got []string
	for _, p := range book.Pages() {
		got = append(got, fmt.Sprintf("%s %s %d|%s|%s|#%s %s", p.Lang, p.Path, p.Number, p.Title, p.Summary, p.Heading.ID, p.Heading.HTML))
	}
	checkEqual(t, got, []string{
		"ko ko/index.html -1|index||#index index",
		"ko ko/bfs.html 2|BFS & 큐||#bfs--큐 <code>BFS</code> &amp; 큐",
		"ko ko/keys.html 10|열쇠 <1>|문|#열쇠-1 열쇠 &lt;1&gt;",
		"ko ko/appendix.html -1|부록||#부록 부록",
		"en en/only.html 3|only||#only only",
		"en docs/writing.html -1|writing||#writing writing",
	})
	bfs := book.Page("ko/bfs.html")
	checkEqual(t, bfs.Headings, []Heading{{2, "하나", "하나", "하나"}, {3, "둘", "둘", "둘"}})
	checkEqual(t, body(bfs), `<h2 id="하나" data-heading="1">하나</h2><h3 id="둘" data-heading="2">둘</h3>`)
	checkEqual(t, body(book.Docs[0]), "{go}{output}")
}

func TestLanguages(t *testing.T) {
	checkEqual(t, files{"en/1-a.md": "a"}.loadClean(t).Languages, []string{"en"})
	checkEqual(t, files{"en/1-a.md": "a", "ko/2-b.md": "b"}.loadClean(t).Languages, []string{"ko", "en"})
	if _, err := Load(files{"01-a.md": "a"}.fs()); err == nil || !strings.Contains(err.Error(), "ko/ or en/") {
		t.Errorf("a folder with no lessons gave %v", err)
	}
}

func TestCells(t *testing.T) {
	page := files{
		"problems/maze/classic-4x6.in": "mine",
		"samples/my set/a.in":          "\uFEFF1\r\n2",
		"en/1-a.md": `'''go id=a
A
'''
- item

  ~~~Golang id=b uses=a trace
  if x {
  	B
  }
  ~~~
> '''Go id=c
> C
> '''

'''go id=d uses=c, b expect=runtime_error input=maze/classic-4x6,"my set/a",maze/smallest-2x2
D
'''
Prose.
'''input
in place
'''
'''output
1
'''
'''go norun
listing
'''
'''Python title=x
F
'''

    indented
`}.loadClean(t).Lessons["en"][0]
	checkEqual(t, body(page), "[a]<ul><li><p>item</p>[b]</li></ul><blockquote>[c]</blockquote>[d]<p>Prose.</p>{go}{python}{}")
	a, b, d := page.Cells[0], page.Cells[1], page.Cells[3]
	checkEqual(t, *b, Cell{ID: "b", Line: 6, Source: "if x {\n\tB\n}\n", Uses: []*Cell{a}, Inputs: []Input{{}}, Expect: run.OK, Trace: true})
	checkEqual(t, d.Request("in"), run.Request{Source: "D\n", Stdin: "in", Shape: d.Shape, Uses: []run.Cell{{ID: "a", Source: "A\n"}, {ID: "b", Source: b.Source}, {ID: "c", Source: "C\n"}}})
	checkEqual(t, d.Expect, run.RuntimeError)
	checkEqual(t, d.Inputs[:3], []Input{{"", "in place\n", d.Shape}, {"maze/classic-4x6", "mine\n", d.Shape}, {"my set/a", "1\n2\n", ""}})
	checkEqual(t, d.Inputs[3].Text[:4], "2 2\n")
}

// Readers' edits are stored by id, so the hash must stay as it is.
func TestIDFromCode(t *testing.T) {
	page := files{"en/a.md": "'''go\nx := 1 // one\n'''\n'''go\n/* 하나 */\nx:=1\n'''\n'''go\nx := \"1 // one\"\n'''"}.loadClean(t).Lessons["en"][0]
	checkEqual(t, body(page), "[ca54debaf][ca54debaf-2][c424bd472]")
}

func TestFenceFaults(t *testing.T) {
	const first = "---\ntitle: a\n---\n'''go id=a\nx\n'''\n" // so text starts at line 7
	for text, want := range map[string]string{
		"'''go id=a\n'''":                              `7: repeated id "a": the cell at line 4`,
		"'''go id=a<b\n'''":                            `7: bad id "a<b"`,
		"'''go id=b id=c\n'''":                         "7: given twice",
		"'''go input=\n'''":                            "7: needs a value",
		"'''go nrun\n'''":                              `7: unknown fence option "nrun"`,
		"'''go,norun\n'''":                             `7: unknown fence option ",norun"`,
		"'''go trace=no\n'''":                          `7: unknown fence option "trace=no"`,
		"'''go norun id=b\n'''":                        "7: cannot go with norun",
		"'''go expect=panic\n'''":                      `7: unknown status "panic"`,
		"'''go input=maze/4x6\n'''":                    `7: unknown sample "maze/4x6"; try maze/classic-4x6`,
		"'''go input=../en/a\n'''":                     "7: unknown sample",
		"'''go id=b uses=b\n'''":                       `7: unknown id "b"`,
		"'''go uses=c\n'''\n'''go id=c\n'''":           `7: unknown id "c"`,
		"'''output x\n'''":                             `7: unknown fence option "x"`,
		"'''output\n'''\n'''output\n'''":               "9: already has an output",
		"'''input\n'''\n'''input\n'''":                 "9: already has an input",
		"## Next\n'''output\n'''":                      "8: follows no cell",
		"'''go norun\n'''\n'''input\n'''":              "9: follows no cell",
		"'''go expect=time_limit\n'''\n'''output\n'''": "9: times out",
		"## Cell b\n\n1. a\n   > '''go id=b\n   > '''": "10: #cell-b",
	} {
		checkFaults(t, files{"en/a.md": first + text}.load(t).Faults, "en/a.md:"+want)
	}
}

func TestEveryFaultIsReportedAtOnce(t *testing.T) {
	book := files{
		"en/1-a.md":     "---\nsummary: s\ntitle: a: b\n---\n\n[x](no.md)\n'''go x uses=y input=z\n'''\nline\n<b>",
		"en/2-A.md":     "",
		"en/3-index.md": "",
		"ko/1-b.md":     "가\n\xff",
		"ko/2-c.md":     "\n",
		"ko/4-d.md":     "# 라\n'''ouput\n1\n'''\n",
	}.load(t)
	checkFaults(t, book.Faults,
		"en/1-a.md:3: front matter", "en/1-a.md:6: broken link",
		"en/1-a.md:7: unknown fence option", "en/1-a.md:7: unknown id", "en/1-a.md:7: unknown sample",
		"en/2-A.md:1: repeated page name", "en/3-index.md:1: home page", "ko/1-b.md:2: not UTF-8")
	checkFaults(t, book.Warnings, "en/1-a.md:10: raw HTML", "ko/2-c.md:1: empty", "ko/4-d.md:2: did you mean output?")
}

func TestTranslations(t *testing.T) {
	book := files{
		"ko/1-a.md": "'''go id=same\nif x { y() } // 같다\n'''\n'''go id=text\nf()\ng(\"// 가\")\n'''\n'''go id=uses uses=same\n'''\n'''go\nko\n'''\n# 제목\n## 끝",
		"en/2-a.md": "'''go id=same\n// Same.\nif x {\n\ty() /* too */\n}\n'''\n'''go id=text\nf()\ng(\"// a\")\n'''\n'''go id=uses\n'''",
	}.load(t)
	checkFaults(t, book.Faults, "en/2-a.md:9: cell text differs from ko/1-a.md:6", "en/2-a.md:11: uses other cells")
	checkFaults(t, book.Warnings, "en/2-a.md:1: another number", "en/2-a.md:1: 0 headings", "ko/1-a.md:10: has no cell")
}
