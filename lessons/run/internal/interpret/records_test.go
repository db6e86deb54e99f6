package interpret

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// describeRecords leaves out scalars, and writes a read's field after a dot.
func describeRecords(tr trace.Trace) string {
	var records []string
	for r := range trace.Records(tr.Steps, nil) {
		if object := tr.Objects[r.Object-1]; object.Kind != trace.Scalar {
			text := fmt.Sprintf("%s %s%v", r.Op, object.Name, r.Index)
			if r.Field >= 0 {
				text += fmt.Sprint(".", r.Field)
			}
			records = append(records, text+strings.ReplaceAll(string(r.Value), `"`, ""))
		}
	}
	return strings.Join(records, "; ")
}

func TestWhatRecordsSay(t *testing.T) {
	for name, c := range map[string]struct{ declarations, body, want string }{
		"elements, and not the rows on the way": {
			"var a [2][5]int\nfunc at(g [][]int) int { return g[0][1] }",
			"g := [][]int{{1, 2}}; g[0][0] = at(g) + a[1][4]",
			"new a[][[0,0,0,0,0],[0,0,0,0,0]]; new g[][[1,2]]; read g[0 1]; read a[1 4]; set g[0 0]2",
		},
		"ranges": {
			"", "adj := [][]int{nil, {7}}; a := [4]bool{}; for _, v := range adj[1] { fmt.Sprint(v) }; for _, v := range a { if !v { break } }",
			"new adj[][null,[7]]; new a[][false,false,false,false]; read adj[1]; read adj[1 0]; read a[0]",
		},
		"a large row": {
			"var a [3][100]int", "for _, v := range a[2] { if v == 0 { break } }; fmt.Sprint(a[1][99])",
			"new a[][[0*100],[0*100],[0*100]]; read a[2]; read a[1 99]",
		},
		"bytes of equal rows": {
			"", `g := []string{"ab", "ab"}; row := g[0]; fmt.Sprint(row[1]); fmt.Sprint(g[1][0]); fmt.Sprint(g[0][1:2]); for range g[1] {}`,
			"new g[][ab,ab]; read g[0]; read g[0 1]; read g[1 0]; read g[0 1]; read g[1]; read g[1 0]; read g[1 1]",
		},
		"a field through a pointer": {
			"type cell struct{ open bool; n int }", "w := [][]cell{{{}, {}}}; next := &w[0][1]; if !next.open { fmt.Sprint(next.n) }; fmt.Sprint(w[0][0])",
			"new w[][[{open:false,n:0},{open:false,n:0}]]; read w[0 1].0; read w[0 1].1; read w[0 0]",
		},
		"a queue counts from its front": {
			"", "q := []int{1, 2}; q = q[1:]; x := q[0]; q = append(q, x)",
			"new q[][1,2]; popFront q[]1; read q[0]; push q[]2",
		},
		"moves are no data, but a literal that is written is": {
			"", "dr := []int{1, 0, -1}; d := []int{1, 0, -1}; d[1] = dr[0] + d[2]",
			"new dr[][1,0,-1]; new d[][1,0,-1]; read d[2]; set d[1]0",
		},
		"keys of a map": {
			"", `m := map[string]int{"a": 1}; _, ok := m["b"]; fmt.Sprint(ok, m["a"]); for k := range m { _ = k }`,
			"new m[][[a,1]]; read m[]b; read m[]a; read m[]a",
		},
		"slices and maps in a map": {
			"", "adj := map[int][]int{}; adj[1] = append(adj[1], 2); adj[1][0] = 3; w := map[int]map[int]int{1: {}}; w[1][2] = 5",
			"new adj[][]; read adj[]1; push adj[][1,[2]]; read adj[]1; set adj[0][1,[3]]; new w[][[1,[]]]; read w[]1; set w[0][1,[[2,5]]]",
		},
		"a map put into a map": {
			"", "g := map[int]map[int]int{}; a, b := 1, 2; if g[a] == nil { g[a] = map[int]int{} }; g[a][b] = 5; g[b] = make(map[int]int); g[b][a]++; delete(g[a], b)",
			"new g[][]; read g[]1; push g[][1,[]]; read g[]1; set g[0][1,[[2,5]]]; push g[][2,[]]; read g[]2; set g[1][2,[[1,1]]]; read g[]1; set g[0][1,[]]",
		},
		"a map put into a map in a loop": {
			"", "g := map[int]map[int]int{}; for a := range 2 { g[a] = map[int]int{}; g[a][3] = 4 }",
			"new g[][]; push g[][0,[]]; read g[]0; set g[0][0,[[3,4]]]; push g[][1,[]]; read g[]1; set g[1][1,[[3,4]]]",
		},
		"a map that is replaced in a map": {
			"type graph map[int]map[int]int\nfunc (g graph) add(a, b int) { g[a][b] = 1 }", "g := graph{1: {2: 3}}; g[1] = map[int]int{}; g.add(1, 4)",
			"new g[][[1,[[2,3]]]]; set g[0][1,[]]; read g[]1; set g[0][1,[[4,1]]]",
		},
		"maps in a slice": {
			"", "adj := make([]map[int]bool, 1); adj[0] = map[int]bool{}; adj[0][4] = true",
			"new adj[][null]; set adj[0][]; read adj[0]; set adj[0][[4,true]]",
		},
		"pointers in interfaces": {
			"type at struct{ r, c int }", "var q []any; p := &at{1, 2}; q = append(q, p, 3); p.c = 4; q = q[1:]; p.c = 5",
			"new q[][]; push q[]{r:1,c:2}; push q[]3; set q[0]{r:1,c:4}; popFront q[]{r:1,c:4}",
		},
		"a grid of pointers": {
			"type cell struct{ wall, seen bool }", "g := [][]*cell{{{}}}; if !g[0][0].wall { g[0][0].seen = true }",
			"new g[][[{wall:false,seen:false}]]; read g[0 0].0; set g[0 0]{wall:false,seen:true}",
		},
		"a slice in an element's field": {
			"type node struct{ seen bool; adj []int }", "nodes := make([]node, 1); nodes[0].adj = append(nodes[0].adj, 4); nodes[0].adj[0]++",
			"new nodes[][{seen:false,adj:null}]; read nodes[0].1; set nodes[0]{seen:false,adj:[4]}; read nodes[0].1; set nodes[0]{seen:false,adj:[5]}",
		},
		"a channel": {
			"", "q := make(chan int, 5); q <- 1; select { case q <- 2: default: }; <-q; close(q); for range q {}",
			"new q[][]; push q[]1; push q[]2; popFront q[]1; popFront q[]2",
		},
		"linked nodes": {
			"type node struct{ next *node; r int }",
			"head := &node{r: 1}; n := new(node); n.r = 2; head.next = n; for ; head != nil; head = head.next { fmt.Sprint(head.r) }",
			"new node[][]; push node[]{r:1}; push node[]{r:2}; read node[0].0; read node[1].0",
		},
		"the front of a list": {
			"", "l := list.New(); l.PushFront([]int{1}); l.PushFront(&struct{ n int }{2}); l.Remove(l.Back())",
			"new l[][]; pushFront l[][1]; pushFront l[]{n:2}; read l[1]; popBack l[][1]",
		},
		"the front of a slice": {
			"", "q := []int{1}; q = append([]int{2}, q...); q = slices.Insert(q, 0, 4, 3); q = q[1:]; q[0] = 5",
			"new q[][1]; pushFront q[]2; pushFront q[]3; pushFront q[]4; popFront q[]4; set q[0]5",
		},
		"large arrays": {
			"var a, b, c, d, e [1001][1001]int", "a[5][5] = 1; a = [1001][1001]int{}; s := make([]int, 1e6); s[9] = 1; clear(s)",
			"new a[][[0*1001]*1001]; new b[][[0*1001]*1001]; new c[][[0*1001]*1001]; new d[][[0*1001]*1001]; new e[][[0*1001]*1001]; " +
				"set a[5 5]1; set a[][[0*1001]*1001]; new s[][0*1000000]; set s[9]1; set s[9]0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := runTraced(t, wholeProgram(c.declarations, c.body), "")
			if records := describeRecords(got.Trace); records != c.want || got.Truncated {
				t.Errorf("truncated %v\n got %.900s\nwant %s", got.Truncated, records, c.want)
			}
		})
	}
}

func TestRunsAreExpandedForOthers(t *testing.T) {
	got := runTraced(t, wholeProgram("type cell struct{ s string; n [2]int }",
		`var a [9][10]cell; for i := range 9 { a[3][i].s = "*2,]\"" }; b := a; text := fmt.Sprint(b[3][8].s); _ = text`), "")
	var want [9][10]struct {
		S string `json:"s"`
		N [2]int `json:"n"`
	}
	for i := range 9 {
		want[3][i].S = `*2,]"`
	}
	var wanted, sent any
	text, _ := json.Marshal(want)
	json.Unmarshal(text, &wanted)
	for _, object := range got.Objects {
		if object.Name == "b" {
			sent = replay(t, got.Trace)[object.ID]
		}
	}
	if fmt.Sprint(sent) != fmt.Sprint(wanted) || !strings.Contains(describeRecords(got.Trace), "}*9,") {
		t.Errorf("got %v\nfrom %s", sent, describeRecords(got.Trace))
	}
}

func TestAScannersBufferIsNoObject(t *testing.T) {
	got := runTraced(t, `package main; import ("bufio"; "os")
func main() { in := bufio.NewScanner(os.Stdin); buffer := make([]byte, 1<<24); in.Buffer(buffer[:0], 1<<24); in.Scan() }`, "a\n")
	if records := describeRecords(got.Trace); records != "" {
		t.Errorf("%.200s", records)
	}
}

func TestScopesAndCalls(t *testing.T) {
	got := runTraced(t, `package main
var seen []bool
func visit(keys int, path []int) int { return keys>>len(path)&1 }
func fresh() []int {
	made := []int{1}
	return made
}
func main() {
	seen = make([]bool, 2)
	list := fresh()
	for i := range 1 {
		_ = visit(i, list) + visit(i&1, list)
	}
}`, "")
	var said []string
	for _, o := range got.Objects {
		said = append(said, fmt.Sprint(o.Name, " ", o.Function, o.Depth, o.Scope, o.Parameter, o.Bits))
	}
	for _, a := range got.Aliases {
		said = append(said, fmt.Sprint(a.Name, "=", got.Objects[a.Object-1].Name, " ", a.Function, a.Depth, a.Scope, a.Parameter))
	}
	for i := range got.Steps.Len() {
		if function := trace.CallAt(got.Steps, i); function >= 0 {
			said = append(said, fmt.Sprint(got.Functions[function]))
		}
	}
	const want = `seen 0 <nil> 0 false
made main.fresh2 &{ 5 7} 0 false
i main.main1 &{ 11 13} 0 false
keys main.visit2 &{ 3 3} 1 true
list=made main.main1 &{ 10 14} 0
path=made main.visit2 &{ 3 3} 2
{main.main { 8 14}}
{main.fresh { 4 7}}
{main.visit { 3 3}}
{main.visit { 3 3}}`
	if got := strings.Join(said, "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
	if fmt.Sprint(got.Loops) != "[{ 11 13}]" {
		t.Errorf("the loops are %v", got.Loops)
	}
}
