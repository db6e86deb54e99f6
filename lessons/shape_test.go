package lessons

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons/internal/shape"
)

func TestEveryInputOfTheBookFitsItsShape(t *testing.T) {
	book, err := Load(content.FS)
	if err != nil || len(book.Faults) > 0 {
		t.Fatal(err, book.Faults)
	}
	// These were drawn wrongly when an input's meaning was guessed.
	want := map[string]string{
		"grid read-spaced":     "grid [[.# ..]] from []",
		"grid mend-is-free":    "grid [[.##. ....]] from []",
		"flood-fill mark-late": "islands [[..]] from []",
		"break-a-wall resting": "wall [[.#.#.]] from [[0 0 0]]",
	}
	pinned := 0
	for _, page := range book.Pages() {
		cells := page.Programs()
		for _, figure := range page.figures {
			for _, panel := range figure.Panels {
				cells = append(cells, panel.Cell)
			}
		}
		for _, cell := range cells {
			for i, input := range cell.Inputs {
				if input.Text == "" {
					continue
				}
				text := cell.Request(input.Text).Shape
				s, err := shape.Parse(text)
				if err == nil {
					_, err = s.Read(input.Text)
				}
				if err != nil || cell.Request("typed").Shape != text {
					t.Errorf("%s:%d: input %d of %s: %v, with the shape\n%s", page.File, cell.Line, i, cell.ID, err, text)
				} else if want, ok := want[page.Name+" "+cell.ID]; ok && i == 0 && !cell.solves {
					pinned++
					b, _ := s.Boards(input.Text)
					if got := fmt.Sprint(b[0].Kind, " ", b[0].Floors, " from ", b[0].Starts); got != want {
						t.Errorf("%s: %s has the board %s, want %s", page.File, cell.ID, got, want)
					}
				}
			}
		}
	}
	if pinned != 2*len(want) {
		t.Errorf("saw %d of the pinned boards, want %d", pinned, 2*len(want))
	}
}

func loadFiles(t *testing.T, files map[string]string) *Book {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	book, err := Load(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestWhereAShapeComesFrom(t *testing.T) {
	for options, want := range map[string]string{ // the shape of each input, then of a typed one
		"input=a/x,b/x,bare/x":     "A,B,,A",
		"input=bare/x,b/x":         ",B,B",
		"input=a/x,bare/x shape=b": "B,B,B",
		"problem=a input=b/x":      "A,A",
		"problem=a shape=b":        "B,B",
		"problem=maze":             ",",
		"input=maze/open-5x5":      "kind maze,kind maze",
		"":                         ",",
	} {
		book := loadFiles(t, map[string]string{
			"en/a.md":              "```go " + options + "\nprintln()\n```\n",
			"problems/a/shape.txt": "\ufeffA:1..9\r\n", "problems/a/x.in": "1", "problems/a/x.out": "1",
			"samples/b/shape.txt": "B:1..9", "samples/b/x.in": "20", "samples/bare/x.in": "3",
			"problems/maze/x.in": "2 2\n00\n00", "problems/maze/x.out": "another problem",
		})
		cell := book.Lessons["en"][0].Cells[0]
		var got []string
		for _, input := range append(cell.Inputs, Input{Text: "typed"}) {
			first, _, _ := strings.Cut(strings.ReplaceAll(cell.Request(input.Text).Shape, ":", "\n"), "\n")
			got = append(got, first)
		}
		if strings.Join(got, ",") != want || len(book.Faults) > 0 {
			t.Errorf("%s: got %q and %v, want %s", options, got, book.Faults, want)
		}
	}
}

func TestFaultsOfShapes(t *testing.T) {
	book := loadFiles(t, map[string]string{
		"en/a.md":              "```go id=x shape=mace\n```\n\n```go id=y shape=maze input=line/overshoot\n```\n",
		"ko/a.md":              "```go id=x\n```\n",
		"problems/a/shape.txt": "N:1..9\nlist N 1..5", "problems/a/x.in": "2\n1 6", "problems/a/x.out": "7",
		"samples/a/shape.txt": "N:1..9",
		"samples/b/shape.txt": "N:1..9\nlist M 1..5",
	})
	got := fmt.Sprint(book.Faults.Err())
	for _, want := range []string{
		`en/a.md:1: unknown shape "mace"; the shapes are a, b, barriers,`,
		"en/a.md:1: cell x has another shape in ko/a.md:1",
		"en/a.md:4: the input line/overshoot does not fit the shape maze of cell y: line 2: the input ends too soon",
		"problems/a/x.in:2: this input does not fit shape.txt: line 2, word 2: list: 6 is outside 1..5",
		"samples/a/shape.txt:1: repeated shape",
		"samples/b/shape.txt:2: no number before this is named M",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no fault says %s in\n%s", want, got)
		}
	}
}
