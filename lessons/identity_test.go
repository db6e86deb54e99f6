package lessons_test

import (
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
)

// Readers' work is stored under these values, so they must stay as they are.
func TestBookID(t *testing.T) {
	const stated = "---\nbook: class-3\n---\n# Home\n"
	for _, test := range []struct {
		files            map[string]string
		id               string
		faults, warnings int
	}{
		{map[string]string{"ko/index.md": "# 집\n", "en/index.md": stated}, "class-3", 0, 0},
		{map[string]string{"ko/index.md": "# 집\n", "en/index.md": "# Home\n"}, "집", 0, 0},
		{map[string]string{"en/index.md": "# *A*<br>$n$ `<b>` {#x}\n"}, "A<br>$n$ <b>", 0, 0},
		{map[string]string{"en/index.md": "<h1>Logo</h1>\n\n## Notes\n"}, "Notes", 0, 0},
		{map[string]string{"en/02-b.md": "# B\n", "en/01-a.md": "# A\n"}, "a", 0, 0},
		{map[string]string{"en/01-a.md": stated}, "a", 0, 1},
		{map[string]string{"ko/index.md": stated, "en/index.md": "---\nbook: other\n---\n# Home\n"}, "class-3", 1, 0},
	} {
		fsys := fstest.MapFS{}
		for name, text := range test.files {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
		book, err := lessons.Load(fsys)
		if err != nil {
			t.Fatal(err)
		}
		if book.ID != test.id || len(book.Faults) != test.faults || len(book.Warnings) != test.warnings {
			t.Errorf("%q: id %q, want %q; faults %v; warnings %v", test.files, book.ID, test.id, book.Faults, book.Warnings)
		}
	}
}

func TestFingerprint(t *testing.T) {
	const want = "a54debaf30bc4b82"
	for source, same := range map[string]bool{"x := 1": true, "// 하나\nx:=1 // one\n": true, "x := 2": false} {
		if got := (&lessons.Cell{Source: source}).Fingerprint(); (got == want) != same {
			t.Errorf("%q has the fingerprint %s; that of x := 1 is %s", source, got, want)
		}
	}
}
