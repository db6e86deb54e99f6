package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/mazebook/mazebook/site/internal/pages"
)

// EnginePage adds a page to a built book, and returns its URL. The page has the
// book's policy and what testdata/harness.ts gives, and then runs script.
func EnginePage(t testing.TB, dir, script string) string {
	t.Helper()
	bundle := api.Build(api.BuildOptions{EntryPoints: []string{"../browser/testdata/harness.ts"}, Bundle: true, TsconfigRaw: "{}"})
	if len(bundle.Errors) > 0 {
		t.Fatal(bundle.Errors[0].Text)
	}
	page := `<!doctype html><html lang="en"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="` +
		pages.Policy + `"><script src="harness.js" defer></script>`
	for name, data := range map[string][]byte{"harness.html": []byte(page), "harness.js": append(bundle.OutputFiles[0].Contents, script...)} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return FileURL(dir) + "/harness.html"
}

// Await is Eval for a promise that may take minutes.
func Await[T any](tab *Tab, format string, args ...any) (value T) {
	tab.t.Helper()
	Eval[any](tab, "void (window.awaited = Promise.resolve("+fmt.Sprintf(format, args...)+").then(JSON.stringify))")
	for {
		if text := Eval[string](tab, `Promise.race([awaited, new Promise(done => setTimeout(done, 10000, ""))])`); text != "" {
			if err := json.Unmarshal([]byte(text), &value); err != nil {
				tab.t.Fatal(err)
			}
			return value
		}
	}
}
