package browser

import "testing"

func TestToolbarIsOneRowOnAPhone(t *testing.T) {
	t.Parallel()
	base := Serve(t, shelf()).URL
	tab := NewTab(t)
	tab.Resize(360, 740)
	for _, lang := range []string{"ko", "en"} {
		tab.Open(base + "/" + lang + "/second.html")
		tab.Wait(`[...document.querySelectorAll(".cell-bar")].map(bar => bar.offsetHeight < 2 * bar.firstElementChild.offsetHeight)`, []bool{true, true})
	}
	task := tab.Cell("task")
	task.Edit("// mine")
	task.Click("more")
	task.Click("reset")
	task.WaitSource("fmt.Println(0)")
}
