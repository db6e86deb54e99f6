package engine_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site"
	"github.com/mazebook/mazebook/site/internal/browser"
	"github.com/mazebook/mazebook/site/internal/pages"
)

func TestMain(m *testing.M) { browser.Main(m) }

// patient limits fail no sound program on a busy machine.
var patient = run.Limits{Time: 2 * time.Minute}

var smallBook = fstest.MapFS{
	"en/01-first.md": {Data: []byte("# First\n\n```go id=sum\nfmt.Println(1 + 2)\n```\n")},
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A book is a built book, and the native engine under the same limits.
type book struct {
	dir, url string
	native   *run.Runner
}

func buildBook(t testing.TB, content fs.FS, limits run.Limits) book {
	t.Helper()
	loaded, err := lessons.Load(content)
	check(t, err)
	runner, err := run.NewRunner(run.Config{Engine: run.Yaegi, Limits: limits})
	check(t, err)
	t.Cleanup(runner.Close)
	dir := filepath.Join(t.TempDir(), "나의 책")
	check(t, site.Build(t.Context(), loaded, runner, dir, site.BuildOptions{Notice: func(line string) { t.Log(line) }}))
	path := "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")
	return book{dir, (&url.URL{Scheme: "file", Path: path}).String(), runner}
}

// harness adds a page under the book's policy that has the engine and then runs
// script, and returns its URL.
func (b book) harness(t testing.TB, script string) string {
	t.Helper()
	bundle := api.Build(api.BuildOptions{EntryPoints: []string{"testdata/harness.ts"}, Bundle: true, TsconfigRaw: "{}"})
	if len(bundle.Errors) > 0 {
		t.Fatal(bundle.Errors[0].Text)
	}
	page := `<!doctype html><html lang="en"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="` +
		pages.Policy + `"><script src="harness.js" defer></script>`
	check(t, os.WriteFile(filepath.Join(b.dir, "harness.html"), []byte(page), 0o644))
	check(t, os.WriteFile(filepath.Join(b.dir, "harness.js"), append(bundle.OutputFiles[0].Contents, script...), 0o644))
	return b.url + "/harness.html"
}

func (b book) openHarness(t testing.TB) *browser.Tab {
	t.Helper()
	tab := browser.NewTab(t)
	tab.Open(b.harness(t, ""))
	return tab
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// await is browser.Eval for a promise that may take minutes.
func await[T any](tab *browser.Tab, format string, args ...any) (value T) {
	browser.Eval[any](tab, "void (window.awaited = Promise.resolve("+fmt.Sprintf(format, args...)+").then(JSON.stringify))")
	for {
		text := browser.Eval[string](tab, `Promise.race([awaited, new Promise(done => setTimeout(done, 10000, ""))])`)
		if text != "" {
			if err := json.Unmarshal([]byte(text), &value); err != nil {
				panic(err)
			}
			return value
		}
	}
}

// A result is a run.Result as JSON has it, since a trace cannot be decoded.
type result struct {
	run.Result
	Trace any `json:"trace"`
}

// runNatively returns the result as the playground would send it.
func (b book) runNatively(t testing.TB, req run.Request) (want result) {
	t.Helper()
	native, err := b.native.Run(t.Context(), req)
	check(t, err)
	check(t, json.Unmarshal([]byte(asJSON(native)), &want))
	return want
}

// expectSame compares all but the time.
func expectSame(t testing.TB, name string, got, want result) {
	t.Helper()
	got.Millis, want.Millis = 0, 0
	gotText, wantText := asJSON(got), asJSON(want)
	if gotText == wantText {
		return
	}
	at := 0
	for gotText[at] == wantText[at] {
		at++
	}
	at = max(0, at-60)
	t.Errorf("%s differs at byte %d\nbrowser %.400s\n native %.400s", name, at, gotText[at:], wantText[at:])
}
