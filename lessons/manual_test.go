package lessons

import "testing"

func TestManualFollowsItsIndex(t *testing.T) {
	book := files{
		"en/01-one.md":  "text",
		"docs/index.md": "[1](z.md) [2](../en/01-one.md) [3](https://go.dev/a.md) [4](m.html#m) [5](z.md)",
		"docs/a.md":     "text",
		"docs/b.md":     "text",
		"docs/m.md":     "text",
		"docs/z.md":     "text",
	}.loadClean(t)
	var names []string
	for _, page := range book.Docs {
		names = append(names, page.Name)
	}
	checkEqual(t, names, []string{"index", "z", "m", "a", "b"})
}
