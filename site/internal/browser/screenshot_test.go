package browser

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"slices"
	"testing"
)

var screenshot = flag.Bool("screenshot", false, "write the README's picture to content/docs/screenshot.png")

func TestScreenshot(t *testing.T) {
	if !*screenshot {
		t.Skip("to remake the README's picture: go test ./site/internal/browser -run Screenshot -screenshot")
	}
	needCodeMirror(t)
	tab := NewTab(t)
	tab.SystemTheme("light")
	tab.Resize(1160, 774)
	tab.Open(ServeBook(t) + "/en/bfs.html")
	cell := tab.Cell("search")
	tab.WaitFor(cell.Root + " .cm-content")
	view := cell.Steps()
	view.Click("watch-run", "first")
	view.Click(slices.Repeat([]string{"forward"}, 11)...)
	view.WaitWords("Waiting: 2.")
	Eval[any](tab, "document.activeElement.blur(), "+Element(view.Root)+`.scrollIntoView({block: "center"}), scrollBy(0, 3)`)
	tab.WaitFor(".rail [aria-current=location]")

	shot, err := png.Decode(bytes.NewReader(tab.Screenshot()))
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, paletted(shot)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("../../../content/docs/screenshot.png", out.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// paletted keeps the 256 commonest colours, because every binary embeds the picture.
func paletted(shot image.Image) *image.Paletted {
	counts := map[color.Color]int{}
	bounds := shot.Bounds()
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			counts[shot.At(x, y)]++
		}
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.Color) int { return cmp.Compare(counts[b], counts[a]) })
	small := image.NewPaletted(bounds, colours[:min(256, len(colours))])
	draw.Draw(small, bounds, shot, bounds.Min, draw.Src)
	return small
}
