package scene_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/mazebook/mazebook/lessons/internal/scene"
	"github.com/mazebook/mazebook/lessons/run"
)

// A truth is all that a picture of a program may show.
type truth struct {
	Searches []trueSearch
	Graphs   []trueGraph
}

type trueSearch struct {
	Floors          [][]string // '?' may be drawn either way
	Starts, Goals   [][2]int
	Frontier, Marks string
	Values          [][4]int // row, column, layer and mark
	Costs           [][]int
}

type trueGraph struct {
	Nodes, Starts   []string
	Edges           [][3]any
	Directed        bool
	Frontier, Marks string
	Values          map[string]int
}

// A grade lists what a picture gets wrong and what it leaves out.
type grade struct {
	wrong, missing []string
	// hadChoice means that two entries waited at once. Until then all frontiers are alike.
	hadChoice bool
}

func (g *grade) check(ok bool, format string, args ...any) {
	if !ok {
		g.wrong = append(g.wrong, fmt.Sprintf(format, args...))
	}
}

func (g *grade) expect(ok bool, part string) {
	if !ok {
		g.missing = append(g.missing, part)
	}
}

// gradeOf pairs the searches with the true ones in order, passing over those that are not drawn.
func gradeOf(s scene.Scene, want truth) (g grade) {
	pairUp(&g, s.Searches, want.Searches, gradeSearch)
	pairUp(&g, s.Graphs, want.Graphs, gradeGraph)
	return g
}

func pairUp[D, T any](g *grade, drawn []D, truths []T, gradeOne func(D, T) grade) {
	g.expect(len(drawn) >= len(truths), "a search")
	g.check(len(drawn) <= len(truths), "%d searches for %d", len(drawn), len(truths))
	for i := 0; i < len(drawn) && len(drawn) <= len(truths); i++ {
		one := gradeOne(drawn[i], truths[i])
		for one.wrong != nil && len(truths) > len(drawn) {
			truths = slices.Delete(slices.Clone(truths), i, i+1)
			one = gradeOne(drawn[i], truths[i])
		}
		g.wrong, g.missing = append(g.wrong, one.wrong...), append(g.missing, one.missing...)
	}
}

// A told is what grids and graphs share, with each node as a text.
type told struct {
	frontier, marks string
	starts          []string
	values          map[string]int
}

func (g *grade) compare(got, want told) {
	// A deque to whose front nothing comes is a queue.
	g.check(got.frontier == want.frontier || got.frontier == "none" || !g.hadChoice || got.frontier == "queue" && want.frontier == "deque", "a %s for a %s", got.frontier, want.frontier)
	g.expect(got.frontier == want.frontier, "the frontier")
	hasNumbers := got.marks != "visited" && got.marks != "none"
	g.check(!hasNumbers || got.marks == want.marks || got.marks == "distance" && want.marks == "visited", "%s marks for %s", got.marks, want.marks)
	g.expect(got.marks == want.marks || hasNumbers, "the numbers")
	for _, start := range got.starts {
		g.check(slices.Contains(want.starts, start), "%s is no start", start)
	}
	g.expect(len(got.starts) == len(want.starts), "starts")
	for node, value := range got.values {
		right, ok := want.values[node]
		g.check(ok && (!hasNumbers || value == right), "%s is marked %d", node, value)
	}
	g.expect(len(got.values) >= len(want.values)-len(want.starts), "marks")
}

// replay returns the marks at the end. It checks that entries leave in turn, and that
// each event's parent is what the page takes it for.
func (g *grade) replay(events []scene.NodeEvent, name func(node int) string, isMove func(from, to int) bool) map[string]int {
	values := map[string]int{}
	var waiting []int
	for i, e := range events {
		g.check(e.Parent < i && (i == 0 || events[i-1].Step <= e.Step), "event %d is out of order", i)
		switch e.Op {
		case scene.Mark:
			values[name(e.Node)] = e.Value
		case scene.Unmark:
			delete(values, name(e.Node))
		case scene.Push:
			waiting = append(waiting, i)
		case scene.PushFront:
			waiting = slices.Insert(waiting, 0, i)
		case scene.Clear:
			waiting = nil
		default:
			at := slices.Index(waiting, e.Parent)
			g.hadChoice = g.hadChoice || len(waiting) > 1
			inTurn := at >= 0 && events[e.Parent].Node == e.Node && (e.Op == scene.Take || e.Op == scene.PopFront && at == 0 || e.Op == scene.PopBack && at == len(waiting)-1)
			if g.check(inTurn, "%s is taken out of turn", name(e.Node)); inTurn {
				waiting = slices.Delete(waiting, at, at+1)
			}
			continue
		}
		if e.Parent >= 0 && e.Parent < i {
			g.check(isMove(events[e.Parent].Node, e.Node), "%s does not lead to %s", name(events[e.Parent].Node), name(e.Node))
		}
	}
	return values
}

func (g *grade) replaySearch(s scene.Search, isMove func(from, to [3]int) bool) map[string]int {
	var places [][3]int
	numbers := map[[3]int]int{}
	events := make([]scene.NodeEvent, len(s.Events))
	for i, e := range s.Events {
		if _, known := numbers[e.Place()]; !known {
			numbers[e.Place()], places = len(places), append(places, e.Place())
		}
		events[i] = scene.NodeEvent{Step: e.Step(), Op: e.Op(), Node: numbers[e.Place()], Value: e.Value(), Parent: s.Parents[i]}
	}
	return g.replay(events, func(node int) string { return fmt.Sprint(places[node]) }, func(from, to int) bool { return isMove(places[from], places[to]) })
}

func texts[T any](items []T) (all []string) {
	for _, item := range items {
		all = append(all, fmt.Sprint(item))
	}
	return all
}

func gradeSearch(s scene.Search, want trueSearch) (g grade) {
	floors := s.Floors
	if floors == nil {
		floors = [][]string{s.Cells}
	}
	if len(floors) != len(want.Floors) || s.Rows != len(want.Floors[0]) || s.Cols != len(want.Floors[0][0]) {
		g.check(false, "the board is %dx%dx%d", len(floors), s.Rows, s.Cols)
		return g
	}
	tiles, right := strings.Join(slices.Concat(floors...), ""), strings.Join(slices.Concat(want.Floors...), "")
	for i := range tiles {
		g.check(tiles[i] == '.' || tiles[i] == '#' && right[i] != '.', "cell %d is %c", i, tiles[i])
	}
	g.expect(strings.Count(tiles, "#") >= strings.Count(right, "#"), "walls")
	for _, goal := range s.Goals {
		g.check(slices.Contains(want.Goals, goal), "%v is no goal", goal)
	}
	g.check(s.Costs == nil || fmt.Sprint(s.Costs) == fmt.Sprint(want.Costs), "the costs are %v", s.Costs)
	g.expect(s.Costs != nil || want.Costs == nil, "costs")
	values := map[string]int{}
	for _, v := range want.Values {
		values[fmt.Sprint(v[:3])] = v[3]
	}
	got := g.replaySearch(s, func(from, to [3]int) bool {
		rows, cols := max(from[0]-to[0], to[0]-from[0]), max(from[1]-to[1], to[1]-from[1])
		return rows+cols <= 1 && from != to || rows*cols == 2 && s.Kind == "knight"
	})
	g.compare(told{s.Frontier, s.Marks, slices.Compact(texts(s.Starts)), got}, told{want.Frontier, want.Marks, texts(want.Starts), values})
	return g
}

func gradeGraph(s scene.Graph, want trueGraph) (g grade) {
	shown, right := map[string]bool{}, map[string]bool{}
	joins := map[[2]int]bool{}
	for _, e := range s.Edges {
		shown[fmt.Sprintln(s.Nodes[e[0]], s.Nodes[e[1]], e[2])], joins[[2]int{e[0], e[1]}] = true, true
		if !s.Directed {
			shown[fmt.Sprintln(s.Nodes[e[1]], s.Nodes[e[0]], e[2])], joins[[2]int{e[1], e[0]}] = true, true
		}
	}
	for _, e := range want.Edges {
		if right[fmt.Sprintln(e[0], e[1], e[2])] = true; !want.Directed {
			right[fmt.Sprintln(e[1], e[0], e[2])] = true
		}
	}
	for edge := range shown {
		g.check(right[edge], "%q is no edge", edge)
	}
	g.expect(maps.Equal(shown, right), "edges")
	for _, node := range s.Nodes {
		g.check(slices.Contains(want.Nodes, node), "%s is no node", node)
	}
	g.expect(len(s.Nodes) == len(want.Nodes), "nodes")
	var starts []string
	for _, start := range s.Starts {
		starts = append(starts, s.Nodes[start])
	}
	got := g.replay(s.Events, func(node int) string { return s.Nodes[node] }, func(from, to int) bool { return joins[[2]int{from, to}] })
	g.compare(told{s.Frontier, s.Marks, starts, got}, told{want.Frontier, want.Marks, want.Starts, want.Values})
	return g
}

// Each file has a program, its input and output, and its true picture.
func TestPicturesAreTrueAndFullWithNoShape(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	files, _ := filepath.Glob("testdata/pictures/*.txtar")
	if len(files) == 0 {
		t.Fatal("no pictures")
	}
	runner := newRunner(t)
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var want truth
			if err := json.Unmarshal(archive.Files[3].Data, &want); err != nil {
				t.Fatal(err)
			}
			tr := traceOf(t, runner, run.Request{Source: string(archive.Files[0].Data), Stdin: string(archive.Files[1].Data)})
			if g := gradeOf(tr.Scene, want); g.wrong != nil || g.missing != nil {
				t.Errorf("wrong: %q\nmissing: %q\n%s", g.wrong, g.missing, picture(tr))
			}
		})
	}
}
