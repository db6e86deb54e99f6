// Package manual_test runs the commands and examples of the README and the
// manual, as it finds them in the Markdown. What it cannot check is a failure:
// teach it the new kind here.
//
// Each page is followed from the top by a reader of its own, in an empty folder.
// The commands that take minutes are left to TestLongCommands.
package manual_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/cmd/internal/playgroundtest"
	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
)

const root = "../../.."

// bin holds the two commands.
var bin string

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		return // the tests need the built commands
	}
	var err error
	if bin, err = os.MkdirTemp("", "mazebook-manual-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(bin)
	if err := playgroundtest.Build(bin, "site", "playground"); err != nil {
		panic(err)
	}
	m.Run()
}

func pages(t *testing.T) []string {
	docs, _ := filepath.Glob(root + "/content/docs/*.md")
	if len(docs) == 0 {
		t.Fatal("found no manual")
	}
	return append(docs, root+"/README.md")
}

func TestExamples(t *testing.T) {
	for _, file := range pages(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			r := &reader{T: t, dir: t.TempDir(), cache: t.TempDir()}
			examples := examplesOf(t, file)
			for _, e := range examples {
				if !e.span {
					r.fences += e.text
				}
			}
			for _, e := range examples {
				if err := r.try(e); err != nil {
					t.Errorf("%s:%d: %v", strings.TrimPrefix(file, root+"/"), e.line, err)
				}
			}
		})
	}
}

func (r *reader) try(e example) error {
	switch {
	case e.span:
		return r.trySpan(e)
	case e.lang == "sh":
		return r.runScript(e.text, e.answer)
	case e.lang == "go", e.lang == "input":
		return r.save(e.file, e.text)
	case e.lang == "shape":
		if err := lessons.CheckInput(e.text, "", "en"); err != nil && strings.HasPrefix(err.Error(), "shape:") {
			return err
		}
		return r.save("shape.txt", e.text)
	case e.lang == "log":
		return r.checkLog(e.text)
	case e.lang == "markdown":
		return r.buildLesson(e.text)
	case e.lang == "yaml":
		return checkBookName(e.text)
	case e.lang == "text" && e.heading == "The folder":
		return checkFolder(e.text)
	case e.lang == "text" && isOurs(e.text):
		return checkUsage(e.text)
	case e.lang == "json" && e.page == "formats.md":
		return checkFormat(e.heading, e.text)
	case e.lang == "nginx" && e.page == "classroom.md" && e.heading == "Several servers behind a proxy":
		// That test reads this fence.
		return checkGoTest("./cmd/internal/load", "-run", "TestTwoServersBehindNginx")
	}
	return fmt.Errorf("no check is known for this %q fence", e.lang)
}

func TestUnknownAndWrongExamplesFail(t *testing.T) {
	r := &reader{T: t, dir: t.TempDir(), cache: t.TempDir()}
	for want, e := range map[string]example{
		"no check is known for this":  {lang: "python", text: "print(1)"},
		"no check is known for \"rm":  {lang: "sh", text: "rm -r dist"},
		"shape: line 1":               {lang: "shape", text: "N:9..1"},
		"shell syntax":                {lang: "sh", text: "site -help | less"},
		"exit status 2":               {lang: "sh", text: "site -nope"},
		"no flag -nope":               {span: true, text: "playground run -nope"},
		"no flag -none":               {span: true, text: "-none"},
		"want a duration":             {span: true, text: "-max-time 30"},
		"is never tried":              {span: true, page: "writing.md", text: "colour=NAME"},
		"no package":                  {lang: "sh", text: "go test ./nope"},
		"no Benchmark":                {lang: "sh", text: "go test ./site -bench 'TenTimes|Nope'"},
		"not defined: -all-mutants":   {lang: "sh", text: "go test ./site -all-mutants"},
		"the reply is":                {lang: "sh", text: "curl " + shownURL + "healthz", answer: `{"status":"fine"}`},
		"shows no reply":              {lang: "sh", text: "curl " + shownURL + "healthz"},
		"01-walk.md":                  {lang: "markdown", text: "```go\nfmt.Println(1)\n```\n\n```output\n2\n```\n"},
		"differs from the sample's":   {lang: "json", page: "formats.md", heading: "Settings", text: `{"version": 1}`},
		"is not in the loaded book":   {lang: "text", heading: "The folder", text: "en/index.md  the home page\nextra/a.md  a page"},
		"the playground logs instead": {lang: "log", text: "level=INFO msg=run"},
	} {
		if err := r.try(e); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", e.text, err, want)
		}
	}
}

func TestEveryFlagIsInTheManual(t *testing.T) {
	page := read(t, root+"/content/docs/commands.md")
	for _, command := range commands {
		for _, name := range flagsOf()[command] {
			if !regexp.MustCompile("[`\\[]" + name + "[` \\]]").MatchString(page) {
				t.Errorf("commands.md does not mention %s %s", command, name)
			}
		}
	}
}

func TestTheReadmesLinksIntoTheManual(t *testing.T) {
	book, err := lessons.Load(content.FS)
	if err != nil {
		t.Fatal(err)
	}
	readme := read(t, root+"/README.md")
	// The build checks the manual's own links.
	for _, link := range regexp.MustCompile(`\]\((content/[^#)]+)#?([^)]*)\)`).FindAllStringSubmatch(readme, -1) {
		file, anchor := link[1], link[2]
		read(t, root+"/"+file)
		if anchor != "" && !slices.ContainsFunc(book.Docs, func(page *lessons.Page) bool {
			return "content/"+page.File == file && slices.ContainsFunc(page.Headings, func(h lessons.Heading) bool { return h.ID == anchor })
		}) {
			t.Errorf("%s has no #%s", file, anchor)
		}
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
