package problem

import (
	"bytes"
	"math/rand/v2"
	"slices"
)

const keyMarks, doorMarks = "abcdef", "ABCDEF"

var keysReference = &reference{id: "keys", counts: Moves, graph: keysGraph, work: keyStates}

func keyStates(g grid) int {
	states := len(g.cells)
	for _, key := range []byte(keyMarks) {
		if slices.Contains(g.cells, key) {
			states *= 2
		}
	}
	return states
}

func keysGraph(g grid) graph {
	n := len(g.cells)
	return graph{
		states: n << len(keyMarks), starts: g.find(start), place: g.place,
		goal: func(s int) bool { return g.cells[s%n] == exit },
		next: func(s int, visit func(int)) {
			g.sides(s%n, func(to int) {
				switch held, mark := s/n, g.cells[to]; {
				case mark == blocked, 'A' <= mark && mark <= 'F' && held>>(mark-'A')&1 == 0:
				case 'a' <= mark && mark <= 'f':
					visit((held|1<<(mark-'a'))*n + to)
				default:
					visit(held*n + to)
				}
			})
		},
	}
}

var keys = keysReference.problem([]Case{
	keysReference.drawn("smallest-1x2", "01"),
	keysReference.drawn("walled-off", "1#0"),
	keysReference.drawn("key-then-door", "0aA1"),
	keysReference.drawn("door-without-key", "b0A1"),
	keysReference.drawn("key-behind-its-own-door", "0Aa1"),
	keysReference.drawn("back-through-the-start", "a0A1"),
	keysReference.drawn("last-key-leftwards", "1Ff0"),
	keysReference.drawn("single-column", "1/F/0/./f"),
	keysReference.drawn("same-key-twice-same-door-twice", "0aaAA1"),
	keysReference.drawn("key-in-a-side-room", "0.B1/#b##"),
	keysReference.drawn("key-is-worth-fetching", "a0A1/.A.."),
	keysReference.drawn("no-door-opens-without-its-key", "#1#1#1#/#A#B#C#/0....../#D#E#F#/#1#1#1#"),
	keysReference.drawn("every-key-but-the-last", "0abcdeF1"),
	keysReference.drawn("every-key-but-the-first", "1Abcdef0"),
	keysReference.drawn("six-keys-in-a-row", "0abcdefFEDCBA1"),
	keysReference.drawn("all-six-keys", "fdb0aceABCDEF1"),
	keysReference.drawn("key-is-not-worth-fetching", "a....0A1/#####..."),
	keysReference.drawn("several-exits-nearest-is-locked", "1...0B1/####.##/1....##"),
	keysReference.drawn("open-room", "0..../...../...../...../....1"),
	keysReference.drawn("open-room-backwards", "1..../...../...../...../....0"),
}, keysReference.randomCases(30, 4), keysReference.randomCases(100, 2), []Case{
	keysReference.built("open-20x20", func(*rand.Rand) grid { return keysRoom(20, 20) }),
	keysReference.built("wide-1x50", func(*rand.Rand) grid { return keysRoom(1, 50) }),
	keysReference.built("tall-50x1", func(*rand.Rand) grid { return keysRoom(50, 1).with(exit, 0).with(start, 49) }),
	keysReference.built("largest-open", func(*rand.Rand) grid { return keysRoom(50, 50) }),
	keysReference.built("largest-shuttle", func(*rand.Rand) grid { return keysShuttle() }),
	keysReference.built("largest-random", func(rng *rand.Rand) grid {
		g := scatter(rng, 50, 50, 0.25).sprinkle(rng, "abcd"+string(bytes.Repeat([]byte(doorMarks), 20)))
		return g.with(floor, 1, 50, 51).with(start, 0).with(exit, g.last())
	}),
	keysReference.built("largest-every-key-set-no-way-out", func(rng *rand.Rand) grid {
		g := filled(50, 50, floor).sprinkle(rng, keyMarks)
		return g.with(start, 0).with(exit, g.last()).with(blocked, g.last()-1, g.last()-50)
	}),
})

func keysRoom(rows, cols int) grid {
	g := filled(rows, cols, floor)
	return g.with(start, 0).with(exit, g.last())
}

// keysShuttle is one long corridor whose keys lie at its two ends in turn.
func keysShuttle() grid {
	g := snake(50, 50)
	copy(g.cells, "fEdCbA")
	copy(g.cells[48*50+42:], "aBcDeF1")
	return g.with(start, 24*50+25)
}
