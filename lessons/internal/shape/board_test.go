package shape

import (
	"fmt"
	"strings"
	"testing"
)

func mustParse(t testing.TB, text string) *Shape {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return s
}

// describe leaves out what is empty.
func describe(b Board) string {
	text := fmt.Sprintf("%s %dx%d", b.Kind, b.Rows, b.Cols)
	if b.Graph != nil {
		text = fmt.Sprintf("graph %v", *b.Graph)
	}
	for i, field := range []any{b.Floors, b.Starts, b.Goals, b.Costs, b.Terrain, b.Keys} {
		if value := fmt.Sprint(field); value != "[]" && value != "0" {
			text += []string{" ", " from ", " to ", " costs ", " terrain ", " keys "}[i] + value
		}
	}
	return text
}

// examples have a shape, an input that keeps all its rules, and that input's boards.
var examples = [][3]string{
	{"kind maze\nN:2..100 M:2..100 # the size\ngrid N M joined 1=floor 0=wall\nstart 0 0 open\ngoal N-1 M-1", "2 3\n101\n111\n",
		"maze 2x3 [[.#. ...]] from [[0 0 0]] to [[1 2 0]]"},
	{"M:1..1000 N:1..1000\ngrid N M spaced 1=start 0=floor -1=wall", "3 1\n1 -1 1\n", "grid 1x3 [[.#.]] from [[0 0 0] [0 2 0]]"},
	{"N:1..50 M:1..50\ngrid N M joined .=floor #=wall S=start*1 E=goal*1.. a..f=key A..D=door", "1 5\nSb#BE\n",
		"grid 1x5 [[.b#B.]] from [[0 0 0]] to [[0 4 0]] keys 6"},
	{"M:1..9 N:1..9 H:1..9\ngrid N M spaced floors=H 1=start 0=floor -1=wall", "2 1 2\n0 -1\n0 1\n", "grid 1x2 [[.#] [..]] from [[0 1 1]]"},
	{"N:1..9\ngrid N N spaced 0..9 cost", "2\n0 1\n5 0\n", "grid 2x2 [[.. ..]] costs [[0 1] [5 0]]"},
	{"N:1..9\ngrid N N joined R G B ■=wall", "2\nRG\n■B\n", "grid 2x2 [[.. #.]] terrain [[R G] [ B]]"},
	{"kind knight\nT:1..9\nrepeat T {\nL:4..9\nR:1..L C:1..L\nboard L L\nstart R-1 C-1\n}", "2\n4\n1 2\n4\n4 4\n",
		"knight 4x4 [[.... .... .... ....]] from [[0 1 0]]; knight 4x4 [[.... .... .... ....]] from [[3 3 0]]"},
	{"M:1..9 N:1..9 K:0..N*M\nboard N M walled\nrepeat K { X:0..M-1 Y:0..N-1\nfloor Y X }", "3 2 2\n0 0\n2 1\n", "grid 2x3 [[.## ##.]]"},
	{"N:0..1e5 K:0..100_000\nline 0..100000\nstart N\ngoal K", "5 17\n", "line 1x100001 from [[0 5 0]] to [[0 17 0]]"},
	{"T:1..10\nrepeat T {\n N:1..1000 M:0..5000\n edges M nodes=1..N weight=1..9 directed\n}", "2\n2 1\n2 1 7\n1 0\n",
		"graph {1 2 [[1 0 7]] true true}; graph {1 1 [] true true}"},
	{"N:2..99 S:1..N\nedges N-1 nodes=1..N connected\nstart S", "3 2\n1 2\n3 2\n", "graph {1 3 [[0 1 1] [2 1 1]] false false} from [[0 1 0]]"},
	{"N:1..30 M:0..min(50,N*(N-1)/2)\nedges M nodes=0..N-1 directed simple acyclic", "2 1\n1 0\n", "graph {0 2 [[1 0 1]] true false}"},
	{"N:1..30\nmatrix nodes=1..N spaced 0..1", "3\n0 1 0\n1 0 1\n0 1 0\n", "graph {1 3 [[0 1 1] [1 2 1]] false false}"},
	{"N:1..1e5 K:1..N\nlist N -1000..1000 sorted distinct\nlist N 0..1e18", "2 1\n-4 9\n0 7\n", ""},
	{"word 1..20 a..z\nN:1..9\nword N ( )", "maze\n2\n)(\n", ""},
}

func TestBoardsAndText(t *testing.T) {
	for _, e := range examples {
		s := mustParse(t, e[0])
		for _, text := range []string{e[1], "\ufeff\r\n" + strings.ReplaceAll(e[1], "\n", " \t\r\n\r\n"), strings.TrimSpace(e[1])} {
			if in, err := s.Read(text); err != nil || in.String() != e[1] {
				t.Fatalf("%q is read as %q, %v", text, in, err)
			}
			boards, err := s.Boards(text)
			var got []string
			for _, b := range boards {
				got = append(got, describe(b))
			}
			if err != nil || strings.Join(got, "; ") != e[2] {
				t.Errorf("%q: got %q, %v; want %s", text, got, err, e[2])
			}
		}
	}
}

func TestInputsThatDoNotFit(t *testing.T) {
	for _, c := range []struct {
		example     int
		input, want string
		forgiven    bool
	}{
		{0, "", "line 1: the input ends too soon: N needs more", false},
		{0, "2 x", `line 1, word 2: M needs a whole number, not "x"`, false},
		{0, "1 2\n11", "line 1, word 1: N: 1 is outside 2..100", true},
		{0, "2\n2\n11\n11", "line 1, word 2: the line ends too soon: M needs more", true},
		{0, "2 2 11 11", `line 1, word 3: the line should end before "11"`, true},
		{0, "2 2\n1 1\n1 1", "line 2, word 1: this row should have 2 cells with no spaces, and has 1", false},
		{0, "2 2\n11\n\n12", `line 4, word 1: "2" is none of: 1 0`, false},
		{0, "2 2\n11\n11\n11", `line 4, word 1: the input should end before "11"`, false},
		{0, "2 2\n01\n11", "line 2: the start is a wall", true},
		{0, "4000000 4000000\n1", "line 1, word 1: N: 4000000 is outside 2..100", false},
		{1, "0 4000000", "line 1, word 1: M: 0 is outside 1..1000", false},
		{9, "1\n4000000 0", "line 2, word 1: N: 4000000 is outside 1..1000", false},
		{2, "1 3\nSSE", "line 2: S is there 2 times, and the most is 1", true},
		{2, "1 1\nS", "line 2: E is there 0 times, and the least is 1", true},
		{4, "1\n25", `line 2, word 1: "25" is none of: 0..9`, true},
		{6, "1\n4\n5 1", "line 3, word 1: R: 5 is outside 1..4", false},
		{6, "1\n3000000000\n1 1", "line 2, word 1: L: 3000000000 is outside 4..9", false},
		{9, "1\n2 1\n1 3 1", "line 3, word 2: nodes: 3 is outside 1..2", false},
		{10, "3 1\n1 2\n2 1", "line 2: the shape says connected, and this is not", true},
		{11, "3 2\n0 1\n1 0", "line 2: the shape says acyclic, and this is not", true},
		{11, "3 2\n0 1\n0 1", "line 3: the shape says simple, and this is not", true},
		{12, "2\n0 1\n0 0", "line 2: the matrix is not symmetric, and the shape does not say directed", false},
		{13, "2 1\n3 3\n0 0", "line 2, word 2: the shape says distinct, and this is not", true},
	} {
		s := mustParse(t, examples[c.example][0])
		_, err := s.Read(c.input)
		if err == nil || err.Error() != c.want || strings.Contains(err.(*Error).In("ko"), "%!") {
			t.Errorf("%q: got %v, want %s", c.input, err, c.want)
		}
		if _, err := s.Boards(c.input); (err == nil) != c.forgiven {
			t.Errorf("%q: Boards says %v", c.input, err)
		}
	}
}

func TestShapesThatCannotBeRead(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing":                          "line 1: the shape is empty",
		"N:1..9\n\ngird N N":                 `line 3: "gird" starts no line`,
		"N:9..1":                             "line 1: the range 9..1 is empty",
		"N:1..M M:1..9":                      "line 1: no number before this is named M",
		"N:1..9 N:1..9":                      "line 1: two numbers are named N",
		"N:1..10^5":                          `line 1: "10^5" is not a number`,
		"N:1..9\ngrid N N 0..1":              "line 2: write this line as: grid ROWS",
		"grid 2 2 joined -1=wall":            "line 1: -1 is more than one character",
		"grid 2 2 joined 0=sea":              `line 1: "sea" is not a role`,
		"grid 2 2 joined 0..9 5=wall":        "line 1: 0..9 and 5 overlap",
		"start 0 0":                          "line 1: start needs a grid",
		"board 2 2\nstart 0":                 "line 2: write this line as: start ROW COLUMN",
		"repeat 2 {\nN:1..9":                 "line 1: this repeat has no }",
		"repeat 2 { N:1..9 }\nlist N 1..2":   "line 2: no number before this is named N",
		"repeat 4e6 { board 2000 2000 }":     "line 1: this repeat describes no input",
		"N:1..9\n}":                          "line 2: this } closes no repeat",
		"edges 3":                            "line 1: write this line as: edges",
		"kind tomato":                        "line 1: write this line as: kind",
		strings.Repeat("list 1 1..2\n", 999): "the shape has 11988 bytes",
	} {
		_, err := Parse(text)
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.(*Error).In("ko"), "%!") {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}
