package figure_test

import (
	"encoding/xml"
	"html"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/pages"
)

var figureElement = regexp.MustCompile(`(?s)<figure class="figure".*?</figure>`)

// draw returns the figure that a fence gives above the cells of testdata/cells.md.
func draw(t *testing.T, runner *run.Runner, lang, options, input string) string {
	t.Helper()
	cells, err := os.ReadFile("testdata/cells.md")
	if err != nil {
		t.Fatal(err)
	}
	text := "```figure " + options + "\nA <caption>\n```\n\n"
	if input != "" {
		text += "```input\n" + input + "\n```\n\n"
	}
	book, err := lessons.Load(fstest.MapFS{lang + "/01-x.md": {Data: append([]byte(text), cells...)}})
	if err != nil {
		t.Fatal(err)
	}
	results, faults, err := lessons.NewVerifier(runner.Run).Book(t.Context(), book)
	if err != nil || len(faults) > 0 {
		t.Fatal(err, faults)
	}
	list := pages.List(book)
	page := list[slices.IndexFunc(list, func(p pages.Page) bool { return p.Path == lang+"/x.html" })]
	out, err := page.Render(pages.Options{Results: results})
	if again, _ := page.Render(pages.Options{Results: results}); err != nil || string(again) != string(out) {
		t.Fatal("two drawings differ, or: ", err)
	}
	drawn := figureElement.FindString(string(out))
	for decoder := xml.NewDecoder(strings.NewReader(drawn)); ; {
		if _, err := decoder.Token(); err == io.EOF {
			return drawn
		} else if err != nil {
			t.Fatalf("%v in %s", err, drawn)
		}
	}
}

func TestFigures(t *testing.T) {
	runner, err := run.NewRunner(run.Config{Engine: run.Yaegi})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	const fork, keys = "3 3\n111\n101\n111", "1 4\na0A1"
	for _, c := range []struct {
		name, lang, options, input string
		said                       []string
		drawn                      map[string]int // how often the boards have each piece
	}{
		{"the maze", "en", "cell=bfs show=maze", fork,
			[]string{"Start: (0, 0). Goal: (2, 2).", "Row 1: empty, wall, empty.", "<figcaption>A <caption></figcaption>"},
			map[string]int{"pic-wall": 1, "pic-floor": 8, "pic-number": 0, "pic-start": 1, "pic-goal": 1}},
		{"the end", "ko", "cell=bfs", fork,
			[]string{"3행 3열 격자.", "1행: 2, 벽, 4.", "2행: 3, 4, 5."},
			map[string]int{"pic-number": 8, "pic-current": 0, "--t:0.00": 1, "--t:1.00": 1}},
		{"the start", "en", "cell=bfs step=0", fork,
			[]string{"Queue, from the front: (0, 0)."}, map[string]int{"pic-number": 1, "pic-current": 0, "pic-frontier": 1}},
		{"a fork", "en", "cell=bfs step=2", fork,
			[]string{"Current cell: (1, 0). Queue, from the front: (0, 1), (2, 0).", "Row 2: 3, empty, empty.", "Queue, front first"},
			map[string]int{"pic-current": 1, "pic-frontier": 2, "pic-arrow": 1}},
		{"a stack", "en", "cell=dfs step=2", fork,
			[]string{"Current cell: (0, 1). Stack, from the bottom: (1, 0), (0, 2)."}, nil},
		{"a race", "en", `cell=bfs,dfs labels=<B>,D race show=route`, "2 5\n10111\n11111",
			[]string{"differ at (1, 4).", "route found: 5.", "route found: 7.", `data-race="bfs dfs" data-stdin="2 5` + "\n10111\n11111\n" + `" data-labels="["\u003cB\u003e","D"]"`},
			map[string]int{"pic-differs": 2, "pic-arrow": 12, "--t:1.00": 1}},
		{"a chessboard", "en", "cell=knight", "",
			[]string{"Row 1: 1, empty, empty, empty, 1."}, map[string]int{"pic-shade": 8, "pic-floor-alt": 4}},
		{"key layers", "en", "cell=keys", keys,
			[]string{"from (0, 1) {} to (0, 0) {a}.", "{a}. Row 0: key a 2, 3, door A 4, 5."},
			map[string]int{">000000<": 1, ">000001<": 1, "pic-jump": 1, "pic-start": 1, "pic-door": 2}},
	} {
		t.Run(c.name, func(t *testing.T) {
			drawn := draw(t, runner, c.lang, c.options, c.input)
			for _, want := range c.said {
				if !strings.Contains(html.UnescapeString(drawn), want) {
					t.Errorf("no %q in %s", want, drawn)
				}
			}
			boards, _, _ := strings.Cut(drawn, "figure-legend")
			boards, _, _ = strings.Cut(boards, "figure-frontier")
			for piece, want := range c.drawn {
				if got := strings.Count(boards, piece); got != want {
					t.Errorf("%s is there %d times, want %d", piece, got, want)
				}
			}
		})
	}
}
