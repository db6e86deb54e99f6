package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWatchReloadsInPlace(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	os.Mkdir(filepath.Join(dir, "en"), 0o777)
	filler := strings.Repeat("A line.\n\n", 60)
	save := func(title, source string) {
		text := "# " + title + "\n\n```go id=top\n" + source + "\n```\n\n" + filler + "```go id=mine\nfmt.Println(0)\n```\n\n" + filler
		if err := os.WriteFile(filepath.Join(dir, "en", "01-a.md"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	save("First", "fmt.Println(1)")
	tab := NewTab(t)
	tab.Open(Watch(t, dir).URL + "/en/a.html")
	mine := tab.Cell("mine")
	mine.Edit(`fmt.Println("my edit")`)
	top := "Math.round(" + Element(mine.Root) + ".getBoundingClientRect().top)"

	const faults = `[data-role="faults"]`
	save("Broken", `fmt.Println(missing)`)
	tab.WaitText(faults, "01-a.md:4: cell top ended with compile_error: undefined: missing")
	tab.WaitText("h1", "First")
	mine.Run("ok")
	mine.WaitOutput("my edit\n")
	place := Eval[int](tab, top)

	save("Second", "fmt.Println(2)")
	tab.WaitText("h1", "Second")
	tab.WaitGone(faults)
	tab.Cell("top").WaitOutput("2\n")
	mine.WaitSource(`fmt.Println("my edit")`)
	tab.Wait(top, place)
}
