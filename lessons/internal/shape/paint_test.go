package shape

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	paintedMaze   = "N:2..100 M:2..100\ngrid N M joined 1=floor 0=wall\nstart 0 0 open\ngoal N-1 M-1 open"
	paintedKeys   = "N:1..50 M:1..50\ngrid N M joined .=floor #=wall 0=start*1 1=goal*1.. a..f=key A..F=door"
	paintedFloors = "W:1..30 H:1..30 F:1..30\ngrid H W spaced floors=F 0=floor -1=wall S=start*1 E=goal*1"
	paintedKnight = "kind knight\nT:1..9\nrepeat T {\nL:4..300\nA:1..L B:1..L\nC:1..L D:1..L\nboard L L\nstart A-1 B-1\ngoal C-1 D-1\n}"
	paintedField  = "M:1..50 N:1..50 K:1..N*M\nboard N M walled\nrepeat K {\nX:0..M-1 Y:0..N-1\nfloor Y X\n}"
	paintedEnds   = "N:1..40 M:1..40\ngrid N M spaced 0=floor 1=wall\nR:0..N-1 C:0..M-1 S:0..N-1 T:0..M-1\nstart R C open\ngoal S T open"
	paintedCosts  = "N:1..50\ngrid N N spaced 0..1e9 cost\nlist N 1..N distinct"
)

func TestResizingKeepsCountsInStep(t *testing.T) {
	for _, c := range []struct {
		shape, input string
		grid         int
		size         Resize
		want         string
	}{
		{paintedMaze, "\ufeff2 3\r\n101\r\n\r\n101\r\n", 0, Resize{Cols, 2}, "2 2\n10\n11\n"},
		{paintedMaze, "2 2\n10\n11\n", 0, Resize{Rows, 3}, "3 2\n10\n11\n11\n"},
		{paintedMaze, "3 2\n10\n11\n11\n", 0, Resize{Rows, -5}, "2 2\n10\n11\n"},
		{paintedKeys, "1 5\n.a#01\n", 0, Resize{Cols, 3}, "1 3\n0a1\n"},
		{paintedKeys, "1 2\n01\n", 0, Resize{Cols, 1}, "1 2\n01\n"},
		{paintedFloors, "2 1 1\nS E\n", 0, Resize{Cols, 3}, "3 1 1\nS E 0\n"},
		{paintedFloors, "2 1 1\nS E\n", 0, Resize{Floors, 2}, "2 1 2\nS E\n0 0\n"},
		{paintedKnight, "2\n8\n1 1\n8 8\n8\n1 7\n8 2\n", 1, Resize{Side, 5}, "2\n8\n1 1\n8 8\n5\n1 5\n5 2\n"},
		{paintedField, "3 2 2\n2 0\n0 1\n", 0, Resize{Cols, 2}, "2 2 1\n0 1\n"},
		{paintedCosts, "1\n5\n1\n", 0, Resize{Side, 2}, "2\n5 0\n0 0\n1 2\n"},
		{"N:1..100\ngrid N N joined 0..1\nlist N*N*N*N*N 0..1", "1\n1\n1\n", 0, Resize{Side, 100}, "1\n1\n1\n"},
	} {
		got := Paint(PaintRequest{Shape: c.shape, Stdin: c.input, Grid: c.grid, Size: &c.size})
		if text := strings.Join(got.Blocks, ""); text != c.want || got.Misfit != "" {
			t.Errorf("%q with %v gives %q (%s), want %q", c.input, c.size, text, got.Misfit, c.want)
		}
	}
}

func TestWhatCanBePainted(t *testing.T) {
	for _, c := range []struct{ shape, input, want string }{
		{paintedMaze, "2 2\n11\n11", "floor wall start! goal! rows cols"},
		{paintedKeys, "1 2\n01", "floor wall start goal key door rows cols"},
		{paintedKnight, "1\n4\n1 1\n2 2", "floor start? goal? side"},
		{paintedField, "3 2 1\n2 0", "wall floor rows cols"},
		{paintedEnds, "1 1\n0\n0 0 0 0", "floor wall start? goal? rows cols"},
		{"grid 1 2 spaced 0..9", "1 2", "plain"},
	} {
		var got []string
		g := Paint(PaintRequest{Shape: c.shape, Stdin: c.input}).Grids[0]
		for _, b := range g.Brushes {
			got = append(got, string(b.Role))
		}
		for _, pin := range g.Pins {
			got = append(got, string(pin.Role)+map[bool]string{true: "!", false: "?"}[pin.At[0].Block < 0])
		}
		for _, size := range g.Sizes {
			got = append(got, string(size.Axis))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q has %v, want %s", c.shape, got, c.want)
		}
	}
}

func TestWhatCannotBePainted(t *testing.T) {
	for _, c := range []struct {
		req  PaintRequest
		want string
	}{
		{PaintRequest{Shape: "N:1..3\ngird N N", Lang: "ko"}, "false false 0 2번째 줄"},
		{PaintRequest{Shape: "N:1..3", Stdin: "2", Random: 1}, "false false 0 "},
		{PaintRequest{Shape: paintedMaze, Stdin: "2 x"}, "true true 0 line 1, word 2"},
		{PaintRequest{Shape: paintedMaze, Stdin: "2 2\n11\n10"}, "true false 1 line 3: the goal is a wall"},
		{PaintRequest{Shape: paintedMaze, Stdin: "2 2\n11\n11", Grid: 4, Random: 1}, "true false 1 "},
		{PaintRequest{Shape: "N:1..2000\nboard N N", Stdin: "2000"}, "true false 0 "},
	} {
		p := Paint(c.req)
		if got := fmt.Sprint(p.Paintable, p.Unread, len(p.Grids), " ", p.Fault, p.Misfit); !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v gives %q, want %q", c.req, got, c.want)
		}
	}
}

// solvable searches a board, picking up keys and moving between floors.
func solvable(b Board) bool {
	type state struct {
		at   [3]int
		keys int
	}
	queue, seen := []state{{at: b.Starts[0]}}, map[state]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if slices.Contains(b.Goals, s.at) {
			return true
		}
		for move := range 6 {
			next := s
			next.at[move/2] += move%2*2 - 1
			if slices.Min(next.at[:]) < 0 || next.at[0] >= b.Rows || next.at[1] >= b.Cols || next.at[2] >= len(b.Floors) {
				continue
			}
			tile := b.Floors[next.at[2]][next.at[0]][next.at[1]]
			if tile >= 'a' {
				next.keys |= 1 << (tile - 'a')
			}
			if locked := 'A' <= tile && tile <= 'F' && s.keys>>(tile-'A')&1 == 0; tile != '#' && !locked && !seen[next] {
				queue, seen[next] = append(queue, next), true
			}
		}
	}
	return false
}

func TestRandomGridsFitAndHaveARoute(t *testing.T) {
	for _, text := range []string{paintedMaze, paintedKeys, paintedFloors, paintedKnight, paintedField, paintedEnds, paintedCosts,
		"N:2..20 M:2..20\ngrid N M spaced 0=floor*3.. 1=wall*0..2 2=start*2..10"} {
		s, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		input, distinct := "", map[string]bool{}
		for seed := range 150 {
			size := Resize{[]Axis{Rows, Cols, Side, Floors}[seed%4], 2 + seed*7%11}
			for _, req := range []PaintRequest{{Size: &size}, {Random: uint64(seed + 1)}} {
				req.Shape, req.Stdin = text, input
				input = strings.Join(Paint(req).Blocks, "")
			}
			if _, err := s.Read(input); err != nil {
				t.Fatalf("%q does not fit %q: %v", input, text, err)
			}
			if boards, _ := s.Boards(input); len(boards[0].Goals) > 0 && !solvable(boards[0]) {
				t.Fatalf("%q has no route", input)
			}
			distinct[input] = true
		}
		if len(distinct) < 120 {
			t.Errorf("%q gives only %d inputs", text, len(distinct))
		}
	}
}

// Whatever the shape, the blocks of a painting are an input that can be read by it.
func FuzzPaint(f *testing.F) {
	for _, c := range [][2]string{
		{paintedMaze, "2 2\n11\n11"}, {paintedKeys, "1 2\n01"}, {paintedKnight, "1\n4\n1 1\n2 2"}, {paintedField, "3 2 1\n2 0"},
		{paintedEnds, "1 1\n0\n0 0 0 0"}, {paintedFloors, "2 1 1\nS E"}, {paintedCosts, "1\n5\n1"},
		{"N:1..9\ngrid N N joined 0=floor 1=wall\nR:5..9\nstart R R open", "1\n0\n0"},
		{"N:0..9 M:0..9\ngrid N M joined 0=floor 1=wall\nmatrix nodes=1..N spaced 0..1\nedges M nodes=1..N\nword 1..N a..c", "0 0\na"},
	} {
		f.Add(c[0], c[1], uint64(1), 3)
		f.Add(c[0], "", uint64(2), 0)
	}
	f.Fuzz(func(t *testing.T, text, input string, seed uint64, size int) {
		for _, req := range []PaintRequest{{}, {Random: seed}, {Size: &Resize{[]Axis{Rows, Cols, Side, Floors}[seed%4], size}}} {
			req.Shape, req.Stdin = text, input
			if p := Paint(req); len(p.Grids) > 0 {
				s, _ := Parse(text)
				if _, err := s.ReadLoosely(strings.Join(p.Blocks, "")); err != nil {
					t.Fatal(err, p.Blocks)
				}
			}
		}
	})
}
