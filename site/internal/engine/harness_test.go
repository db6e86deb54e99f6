package engine_test

import (
	"encoding/json"
	"io/fs"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site"
	"github.com/mazebook/mazebook/site/internal/browser"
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
	return book{dir, browser.FileURL(dir), runner}
}

func (b book) openHarness(t testing.TB) *browser.Tab {
	t.Helper()
	tab := browser.NewTab(t)
	tab.Open(browser.EnginePage(t, b.dir, ""))
	return tab
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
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
