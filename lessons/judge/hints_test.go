package judge_test

import (
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

const shiftQueue = `for i := 1; i < len(queue); i++ {
			queue[i-1] = queue[i]
		}
		queue = queue[:len(queue)-1]`

// commonMistakes has each mistake that learners make in three differently written
// programs. A row is part of the hint, a program, and the edits to it.
var commonMistakes = map[string][][]string{
	"DFS for a shortest path": {
		{"real route", "maze", popFront, popBack},
		{"real route", "maze/early", "todo[0], todo[1:]", "todo[len(todo)-1], todo[:len(todo)-1]"},
		{"real route", "maze7/recursive", "known, ok :=", "_, ok :=", "ok && known <= moves", "ok"},
	},
	"marking on dequeue": {
		{again, "maze/early", "visited[y][x] = true\n", "", "if now.y ==", "visited[now.y][now.x] = true\nif now.y =="},
		{again, "maze/rings", "cells[i][j] = 'x'", "", "enter(p[0]+1", "cells[p[0]][p[1]] = 'x'\nenter(p[0]+1"},
		{"when you push it", "islands/queue", "land[p] = false", "", "size++", "size++\nland[q[0]] = false"},
	},
	"never marking": {
		{again, "maze", " && dist[r][c] == 0", ""},
		{again, "maze/early", " && !visited[y][x]", ""},
		{again, "knight/early", " && !seen[x*300+y]", ""},
	},
	"joined digits as one number": {
		{"as one number", "maze/early", "var row string\n\t\tfmt.Fscan(reader, &row)\n\t\tfor x, ch := range row {", "for x := range w {\nvar ch int\nfmt.Fscan(reader, &ch)", "'1'", "1"},
		{"as one number", "maze/rings", "copy(cells[i][:], word())", "for j := range cols {\nv, _ := strconv.Atoi(word())\ncells[i][j] = byte(v) + '0'\n}"},
		{"as one number", "islands/queue", "var row string\n\t\tfmt.Fscan(reader, &row)\n\t\tfor x, ch := range row {", "for x := range w {\nvar ch int\nfmt.Fscan(reader, &ch)", "'1'", "1"},
	},
	"rows and columns swapped": {
		{"rows for columns", "maze/early", "y < h", "y < w", "x < w", "x < h"},
		{"rows for columns", "maze/rings", "{rows - 1, cols - 1}", "{cols - 1, rows - 1}"},
		{"rows for columns", "islands/queue", "{i / w, i % w}", "{i / h, i % h}"},
	},
	"indexing before the bounds check": {
		{"bounds check before", "maze/early", "if 0 <= y", "if open[y][x] && 0 <= y"},
		{"bounds check before", "maze/rings", "if i < 0", "if cells[i][j] != '1' || i < 0"},
		{"bounds check before", "maze7/recursive", "if min(y, x)", "if wall[y][x] == 1 || min(y, x)"},
		{"bounds check before", "knight", "if r >= 0", "if dist[r][c] == 0 && r >= 0"},
	},
	"only right and down": {
		{"never moves up or left", "maze/early", ", {0, -1}, {-1, 0}", ""},
		{"never moves up or left", "maze/rings", "enter(p[0]-1, p[1])", "", "enter(p[0], p[1]-1)", ""},
		{"never moves up or left", "maze7/recursive", "walk(y, x-1, moves+1)", "", "walk(y-1, x, moves+1)", ""},
	},
	"a typo in the move table": {
		{"never moves up", "maze/early", "{-1, 0}", "{1, 0}"},
		{"never moves by (row +2, column -1), and moves by (row +2, column -2)", "knight/map", "{2, -1}", "{2, -2}"},
		{"never moves left, and moves by (row -1, column -1)", "keys/table", "{0, -1}", "{-1, -1}"},
	},
	"cells counted for moves": {
		{"counts moves", "maze7/recursive", "walk(0, 0, 0)", "walk(0, 0, 1)"},
		{"counts moves", "knight/map", "jumps[from] = 0", "jumps[from] = 1"},
		{"counts moves", "keys/rings", "moves := 0", "moves := 1"},
		{"counts cells", "maze/rings", "length, answer := 0", "length, answer := -1"},
	},
	"0 for -1": {
		{"printed 0", "maze7/recursive", "moves = -1", ""},
		{"printed 0", "keys/table", "Println(-1)", "Println(0)"},
		{"printed 0", "spread/count", "days = -1", "days = 0"},
	},
	"no reset between cases": {
		{"right alone", "knight", "dist[r][c] = 0", ""},
		{"right alone", "knight/map", "clear(jumps)", ""},
		{"right alone", "knight/early", "queue = nil", ""},
	},
	"one visited array for all key sets": {
		append([]string{"new key", "keys"}, flatVisited...),
		{"new key", "keys/table", "[y*w+x][held]", "[y*w+x][0]"},
		{"new key", "keys/rings", "done[w]", "done[walker{w.y, w.x, 0}]"},
	},
	"a masked bit compared with 1": {
		{"not with 1", "keys", "(ch-'A')) == 0", "(ch-'A')) != 1"},
		{"not with 1", "keys/table", "(ch-'A')) > 0", "(ch-'A')) == 1"},
		{"not with 1", "keys/rings", "bit[ch] != 0", "bit[ch] == 1"},
	},
	"an array one too short": {
		{"one too short", "maze/early", "visited[y] = make([]bool, w), make([]bool, w)", "visited[y] = make([]bool, w), make([]bool, w-1)"},
		{"too short", "maze/rings", "[100][100]", "[99][100]"},
		{"too short", "keys/table", "[64]", "[63]"},
		{"too short", "line", "100001", "100000"},
	},
	"a dequeue that copies the queue": {
		{"copies or shifts", "spread", "queue = queue[1:]", shiftQueue},
		{"copies or shifts", "wall", "queue = queue[1:]", shiftQueue},
		{"copies or shifts", "spread/count", "line = line[1:]", "var rest []tomato\nfor _, each := range line[1:] {\nrest = append(rest, each)\n}\nline = rest"},
	},
	"another format": {
		{"side of a square", "islands", "fmt.Fscan(in, &n, &m)", "fmt.Fscan(in, &n)\nm = n"},
		{"side of a square", "islands/queue", "fmt.Fscan(reader, &h, &w)", "fmt.Fscanf(reader, \"%d\\n\", &h)\nw = h"},
		{"other order", "spread/count", "&h, &w", "&w, &h"},
		{"other order", "maze/early", "&h, &w", "&w, &h"},
		{"number of test cases first", "maze/rings", "rows, _ :=", "word()\nrows, _ :="},
		{"expects a single case", "knight/map", "fmt.Fscan(reader, &cases)", "cases = 1"},
		{"a height and a width", "maze7/recursive", "var wall", "fmt.Fscan(reader, new(int), new(int))\nvar wall"},
		{"cells to be joined", "maze7/recursive", "range 49", "range 7", "fmt.Fscan(reader, &wall[i/7][i%7])", "var row string\nfmt.Fscan(reader, &row)\nfor j := range row {\nwall[i][j] = int(row[j] - '0')\n}"},
		{"symbol of a wall", "maze/early", "'1'", "'0'"},
	},
}

func TestEachCommonMistakeGetsItsHint(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
	var names, sources []string
	var rows [][]string
	for name, programs := range commonMistakes {
		for _, row := range programs {
			names, rows, sources = append(names, name), append(rows, row), append(sources, edited(t, row[1], row[2:]...))
		}
	}
	b := newBatch(t, sources)
	for i, row := range rows {
		id, _, _ := strings.Cut(row[1], "/")
		if result := submit(t, b.judge(i), judge.Request{Problem: id}); !strings.Contains(result.Hint, row[0]) {
			t.Errorf("%s in %s: got %s with the hint %q, want %q", names[i], row[1], result.Verdict, result.Hint, row[0])
		}
	}
}

// The same mistakes, on a problem that is only a shape and a reference.
func TestHintsOnAProblemOfOnesOwn(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
	const shape = "H:2..30 W:2..30\ngrid H W joined 1=floor 0=wall\nstart 0 0 open\ngoal H-1 W-1 open\n"
	doubled := []string{"Println(answer)", "Println(2 * answer)"}
	tests := []struct {
		hint             string
		reference, edits []string
	}{
		{"never moves up or left", nil, []string{"enter(p[0]-1, p[1])", "", "enter(p[0], p[1]-1)", ""}},
		{"counts cells", nil, []string{"length, answer := 0", "length, answer := -1"}},
		{"never reached", nil, []string{"Println(answer)", "Println(max(0, answer))"}},
		// Here the answer is no route's length, so nothing may be said of moves or cells.
		{"", doubled, append([]string{"enter(p[0]-1, p[1])", "", "enter(p[0], p[1]-1)", ""}, doubled...)},
		{"exactly one more", doubled, []string{"Println(answer)", "Println(2*answer + 1)"}},
		{"other order", doubled, append([]string{"rows, _ :=", "ROWS, _ :=", "cols, _ :=", "rows, _ :=", "ROWS", "cols"}, doubled...)},
	}
	var sources []string
	for _, test := range tests {
		sources = append(sources, edited(t, "maze/rings", test.reference...), edited(t, "maze/rings", test.edits...))
	}
	b := newBatch(t, sources)
	for i, test := range tests {
		result := submit(t, b.judge(2*i+1), judge.Request{
			Cases: []judge.Pair{}, Rules: judge.Rules{Shape: shape}, Programs: judge.Programs{Reference: b.program(2 * i)},
		})
		if result.Verdict == judge.Accepted || !strings.Contains(result.Hint, test.hint) || test.hint == "" && result.Hint != "" {
			t.Errorf("%q: got %s with the hint %q, want %q", test.edits, result.Verdict, result.Hint, test.hint)
		}
	}
}

func TestTheTraceShowsWhereNoMistakeCanBeNamed(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
	j := newJudge(t, run.Limits{Time: patience})
	for _, test := range []struct {
		problem, old, new, hint string
		line                    int
	}{
		{"maze", "dist[cur[0]][cur[1]] + 1", "dist[cur[0]][cur[1]] + 1 + d%2", "is at cell (0, 1): your program has 3 there, and with the start as 1 it should be 2", 31},
		{"spread", popFront, popBack, "(0, 1): your program has 3", 38},
		{"maze", "r < 0 ||", "r <= 0 ||", "misses is (0, 1). It is one move from (0, 0)", 24},
		// The table is right, and the fault is in what is printed.
		{"maze", mazeEnd, "fmt.Println(dist[n-1][m-1] * 2)", "", 0},
	} {
		result := submit(t, j, judge.Request{Problem: test.problem, Source: edited(t, test.problem, test.old, test.new)})
		step := result.Counterexample.Step
		if !strings.Contains(result.Hint, test.hint) || (step == nil) != (test.hint == "") || step != nil && step.Line != test.line {
			t.Errorf("%s: got the hint %q at %+v on %q, want %q at line %d", test.new, result.Hint, step, result.Counterexample.Stdin, test.hint, test.line)
		}
	}
}
