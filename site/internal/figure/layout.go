package figure

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
)

// A point has x as its real part and y as its imaginary one.
type point = complex128

func scale(p point, by float64) point { return p * complex(by, 0) }

func unit(p point) point { return cmplx.Rect(1, cmplx.Phase(p)) }

// layOut places nodes about as far apart as there are edges between them, and
// keeps the best of a few tries. The step view (web/src/model/layout.ts) has the
// same method and seeds, so that a reader knows the graph again there.
func layOut(nodes int, edges [][3]int) (best []point) {
	const tries = 6
	apart, fewest := hops(nodes, edges), math.MaxInt
	for seed := 1; seed <= tries; seed++ {
		points := settle(apart, seed)
		if crossed := crossings(points, edges); crossed < fewest {
			best, fewest = points, crossed
		}
	}
	layLengthwise(best)
	separate(best)
	return best
}

// hops counts the edges between each two nodes. Separate parts lie a little further apart than their ends.
func hops(nodes int, edges [][3]int) [][]float64 {
	table := make([][]float64, nodes)
	for a := range table {
		table[a] = slices.Repeat([]float64{math.Inf(1)}, nodes)
		table[a][a] = 0
	}
	for _, e := range edges {
		if a, b := e[0], e[1]; a != b {
			table[a][b], table[b][a] = 1, 1
		}
	}
	for via := range table {
		for _, row := range table {
			for b := range row {
				row[b] = min(row[b], row[via]+table[via][b])
			}
		}
	}
	reach := make([]float64, nodes)
	for a, row := range table {
		reach[a] = slices.Max(slices.DeleteFunc(slices.Clone(row), func(d float64) bool { return math.IsInf(d, 1) }))
	}
	for a, row := range table {
		for b, d := range row {
			if math.IsInf(d, 1) {
				row[b] = 1 + (reach[a]+reach[b])/2.5
			}
		}
	}
	return table
}

// settle moves pairs of nodes towards their distance, by ever smaller steps.
func settle(apart [][]float64, seed int) []point {
	const rounds, modulus = 40, 1<<31 - 1
	state := int64(seed*7919 + 1)
	random := func() float64 {
		state = state * 48271 % modulus
		return float64(state) / modulus
	}
	points := make([]point, len(apart))
	for i := range points {
		points[i] = complex(random(), random())
	}
	type pair struct {
		a, b  int
		order float64
	}
	var pairs []pair
	widest := 1.0
	for a := range apart {
		for b := range a {
			pairs, widest = append(pairs, pair{a, b, random()}), max(widest, apart[a][b]*apart[a][b])
		}
	}
	slices.SortFunc(pairs, func(p, q pair) int { return cmp.Compare(p.order, q.order) })
	for round := range rounds {
		rate := widest * math.Pow(0.02/widest, float64(round)/(rounds-1))
		for _, p := range pairs {
			want, gap := apart[p.a][p.b], points[p.a]-points[p.b]
			move := scale(unit(gap), min(1, rate/(want*want))*(cmplx.Abs(gap)-want)/2)
			points[p.a], points[p.b] = points[p.a]-move, points[p.b]+move
		}
	}
	return points
}

func crossings(points []point, edges [][3]int) (count int) {
	straddles := func(line, other [3]int) bool {
		side := func(node int) float64 {
			return imag(cmplx.Conj(points[line[1]]-points[line[0]]) * (points[node] - points[line[0]]))
		}
		return !slices.Contains(line[:2], other[0]) && !slices.Contains(line[:2], other[1]) && side(other[0])*side(other[1]) < 0
	}
	for i, e := range edges {
		for _, other := range edges[:i] {
			if straddles(e, other) && straddles(other, e) {
				count++
			}
		}
	}
	return count
}

// layLengthwise turns a drawing to be wider than high, with the first node at the upper left.
func layLengthwise(points []point) {
	var centre, spread point
	for _, p := range points {
		centre += scale(p, 1/float64(len(points)))
	}
	for _, p := range points {
		spread += (p - centre) * (p - centre)
	}
	turn := cmplx.Rect(1, -cmplx.Phase(spread)/2)
	first := (points[0] - centre) * turn
	for i, p := range points {
		p = (p - centre) * turn
		points[i] = complex(real(p)*math.Copysign(1, -real(first)), imag(p)*math.Copysign(1, -imag(first)))
	}
}

// separate pushes apart the nodes that leave no room for an edge between them.
func separate(points []point) {
	const rounds, least = 200, 0.85
	for range rounds {
		for a := range points {
			for b := range a {
				if gap := points[a] - points[b]; cmplx.Abs(gap) < least {
					move := scale(unit(gap), (least-cmplx.Abs(gap))/2)
					points[a], points[b] = points[a]+move, points[b]-move
				}
			}
		}
	}
}
