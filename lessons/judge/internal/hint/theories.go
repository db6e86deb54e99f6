package hint

import "github.com/mazebook/mazebook/lessons/judge/internal/problem"

// theories lists the mistakes that fit what a problem counts, the narrowest
// first. Their convinced functions get the counterexample's answer first.
func theories(counts problem.Unit) []theory {
	offByOne := map[problem.Unit]theory{
		problem.Cells: offBy(-1, movesForCells),
		problem.Moves: offBy(+1, cellsForMoves),
		problem.Days:  offBy(+1, oneDayMore),
	}
	return []theory{offByOne[counts], zeroWhenUnreached, oneVisitedArray, notShortest(counts)}
}

func offBy(offset int, hint Hint) theory {
	return theory{
		hint: hint,
		fits: func(a answer) bool { return a.got == a.want+offset || a.want == -1 && a.got == -1 },
		convinced: func(all []answer) bool {
			return all[0].want >= 0 && distinctWants(all, func(a answer) bool { return a.want >= 0 }) >= 3
		},
	}
}

var zeroWhenUnreached = theory{
	hint: zeroForMinusOne,
	fits: func(a answer) bool { return a.got == max(0, a.want) },
	convinced: func(all []answer) bool {
		return count(all[1:], wrong) >= 2 && distinctWants(all, right) >= 2
	},
}

var oneVisitedArray = theory{
	hint: revisit,
	fits: func(a answer) bool {
		switch needs := problem.NeedsRevisit(a.input); {
		case right(a):
			return needs != problem.Yes
		default:
			return needs != problem.No && (a.got == -1 || a.got > a.want)
		}
	},
	convinced: func(all []answer) bool {
		revisits := func(a answer) bool { return problem.NeedsRevisit(a.input) == problem.Yes }
		return revisits(all[0]) && count(all[1:], revisits) >= 3 && distinctWants(all, right) >= 3
	},
}

func notShortest(counts problem.Unit) theory {
	route := func(a answer) problem.Finding {
		if counts == problem.Cells {
			return problem.HasRoute(a.input, a.got-1)
		}
		return problem.HasRoute(a.input, a.got)
	}
	return theory{
		hint: longerRoute,
		fits: func(a answer) bool {
			return right(a) || a.want >= 0 && a.got > a.want && parityFits(a) && route(a) != problem.No
		},
		convinced: func(all []answer) bool {
			return route(all[0]) == problem.Yes && count(all[1:], wrong) >= 2 && distinctWants(all, right) >= 2
		},
	}
}

// parityFits holds for any real route. Every move of these problems changes the
// colour of a checkerboard, so two routes to one goal differ by an even number.
func parityFits(a answer) bool { return (a.got-a.want)%2 == 0 || len(a.input.Draw().Goals) > 1 }

func right(a answer) bool { return a.got == a.want }
func wrong(a answer) bool { return a.got != a.want }

func count(all []answer, matches func(answer) bool) (n int) {
	for _, a := range all {
		if matches(a) {
			n++
		}
	}
	return n
}

func distinctWants(all []answer, matches func(answer) bool) int {
	wants := map[int]bool{}
	for _, a := range all {
		if matches(a) {
			wants[a.want] = true
		}
	}
	return len(wants)
}
