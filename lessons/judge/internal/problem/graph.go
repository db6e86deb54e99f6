package problem

import (
	"slices"
	"strconv"
)

// A graph is a problem's states, numbered from 0, and the moves between them.
type graph struct {
	states int
	starts []int
	next   func(state int, visit func(int))
	goal   func(state int) bool
	place  func(state int) [2]int
}

// search returns each state's distance from the starts, or -1, and the state
// before it. It stops at the nearest goal, and end is -1 if there is none.
func (g graph) search() (dist, before []int32, end int) {
	dist, before = slices.Repeat([]int32{-1}, g.states), make([]int32, g.states)
	var queue []int32
	for _, s := range g.starts {
		dist[s] = 0
		queue = append(queue, int32(s))
	}
	var from int32
	visit := func(to int) {
		if dist[to] < 0 {
			dist[to], before[to] = dist[from]+1, from
			queue = append(queue, int32(to))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if from = queue[0]; g.goal != nil && g.goal(int(from)) {
			return dist, before, int(from)
		}
		g.next(int(from), visit)
	}
	return dist, before, -1
}

// route returns the places of one shortest route, or nil.
func (g graph) route() [][2]int {
	dist, before, s := g.search()
	if s < 0 {
		return nil
	}
	route := make([][2]int, dist[s]+1)
	for i := len(route) - 1; i >= 0; i, s = i-1, int(before[s]) {
		route[i] = g.place(s)
	}
	return route
}

// answer is the length of a shortest route, or -1, as a line of output.
func (g graph) answer(unit Unit) string {
	dist, _, end := g.search()
	switch {
	case end < 0:
		return number(-1)
	case unit == Cells:
		return number(int(dist[end]) + 1)
	}
	return number(int(dist[end]))
}

func number(n int) string { return strconv.Itoa(n) + "\n" }
