package browser

import (
	"testing"
	"testing/fstest"
)

func TestBothStreamsAreShownInTheOrderPrinted(t *testing.T) {
	const program = "for i := range 2 {\n\tfmt.Fprintln(os.Stderr, \"확인\", i)\n\tfmt.Println(\"칸\", i)\n}\n"
	const want = "확인 0\n칸 0\n확인 1\n칸 1\n"
	book := fstest.MapFS{"en/01-a.md": {Data: []byte("```go id=a\n" + program + "```\n")}}
	_, built := Build(t, book)
	tab := NewTab(t)
	tab.Open(built + "/print/en.html") // where no script draws the output again
	tab.Wait(Element(`[data-role="output"]`)+".textContent", want)
	for _, base := range []string{built, Serve(t, book).URL} {
		tab.Open(base + "/en/a.html")
		cell := tab.Cell("a")
		shown := Element(cell.Role("output")+" pre") + "?.textContent"
		tab.Wait(shown, want)
		cell.Edit(program + "fmt.Println(\"end\")\npanic(1)")
		cell.Click("run")
		tab.Wait(shown+`.startsWith("확인 0\n칸 0\n확인 1\n칸 1\nend\n")`, true)
	}
}
