package figure

import (
	"math/cmplx"
	"math/rand/v2"
	"testing"
)

func TestNodesNeverOverlap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for nodes := 1; nodes <= 60; nodes += 1 + nodes/4 {
		var star, random [][3]int
		for i := range nodes {
			star = append(star, [3]int{0, i})
			random = append(random, [3]int{i, rng.IntN(nodes)}, [3]int{i, rng.IntN(nodes)}, [3]int{i, rng.IntN(nodes)})
		}
		for name, edges := range map[string][][3]int{"no edges": nil, "a star": star, "random edges": random} {
			points := layOut(nodes, edges)
			for a := range points {
				for b := range a {
					if gap := cmplx.Abs(points[a]-points[b]) * edgeLength; !(gap > 2*nodeRadius+2*headLength) {
						t.Fatalf("%d nodes with %s: %d and %d are %.0f apart", nodes, name, a, b, gap)
					}
				}
			}
		}
	}
}

func TestALadderHasNoCrossings(t *testing.T) {
	var edges [][3]int
	for i := 0; i < 18; i += 2 {
		edges = append(edges, [3]int{i, i + 1}, [3]int{i, i + 2}, [3]int{i + 1, i + 3})
	}
	if n := crossings(layOut(20, edges), edges); n > 0 {
		t.Errorf("%d pairs of edges cross", n)
	}
	if n := crossings([]point{0, 1 + 1i, 1, 1i}, [][3]int{{0, 1}, {2, 3}, {0, 2}}); n != 1 {
		t.Errorf("an X has %d crossings", n)
	}
}
