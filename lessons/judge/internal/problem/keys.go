package problem

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
)

const keyMarks, doorMarks = "abcdef", "ABCDEF"

var keysRules = &gridRules{
	minSide: 1, maxSide: 50, spelling: asWritten(".#01" + keyMarks + doorMarks), plain: floor,
	graph: keysGraph, counts: Moves, variants: earlierLetters,
	layers: func(g grid) int {
		layers := 1
		for _, key := range []byte(keyMarks) {
			if slices.Contains(g.cells, key) {
				layers *= 2
			}
		}
		return layers
	},
	check: func(g grid) error {
		if len(g.find(start)) != 1 || len(g.find(exit)) == 0 {
			return errors.New("want one start and at least one exit")
		}
		return nil
	},
}

var keys = &Problem{
	ID: "keys", Counts: Moves, Parse: keysRules.parse, Random: randomKeys,
	Tiny: chain(
		keysRules.every("01.#aA", nil, [][2]int{{1, 2}, {2, 1}, {1, 3}}...),
		keysRules.every("01aA", func(g grid) bool { return len(g.find('a')) == 1 && len(g.find('A')) == 1 }, [2]int{1, 4}),
	),
	Cases: slices.Concat([]Case{
		keysRules.drawn("smallest-1x2", "01"),
		keysRules.drawn("walled-off", "1#0"),
		keysRules.drawn("key-then-door", "0aA1"),
		keysRules.drawn("door-without-key", "b0A1"),
		keysRules.drawn("key-behind-its-own-door", "0Aa1"),
		keysRules.drawn("back-through-the-start", "a0A1"),
		keysRules.drawn("last-key-leftwards", "1Ff0"),
		keysRules.drawn("single-column", "1/F/0/./f"),
		keysRules.drawn("same-key-twice-same-door-twice", "0aaAA1"),
		keysRules.drawn("key-in-a-side-room", "0.B1/#b##"),
		keysRules.drawn("key-is-worth-fetching", "a0A1/.A.."),
		keysRules.drawn("no-door-opens-without-its-key", "#1#1#1#/#A#B#C#/0....../#D#E#F#/#1#1#1#"),
		keysRules.drawn("every-key-but-the-last", "0abcdeF1"),
		keysRules.drawn("every-key-but-the-first", "1Abcdef0"),
		keysRules.drawn("six-keys-in-a-row", "0abcdefFEDCBA1"),
		keysRules.drawn("all-six-keys", "fdb0aceABCDEF1"),
		keysRules.drawn("key-is-not-worth-fetching", "a....0A1/#####..."),
		keysRules.drawn("several-exits-nearest-is-locked", "1...0B1/####.##/1....##"),
		keysRules.drawn("open-room", "0..../...../...../...../....1"),
		keysRules.drawn("open-room-backwards", "1..../...../...../...../....0"),
	}, randomCases(randomKeys, 30, 4), randomCases(randomKeys, 100, 2), []Case{
		{"open-20x20", func() Input { return keysRoom(20, 20) }},
		{"wide-1x50", func() Input { return keysRoom(1, 50) }},
		{"tall-50x1", func() Input { return keysRoom(50, 1) }},
		{"largest-open", func() Input { return keysRoom(50, 50) }},
		{"largest-shuttle", func() Input { return keysShuttle() }},
		seeded("largest-random", func(rng *rand.Rand) Input {
			g := keysRules.scatter(rng, 50, 50, 0.25).sprinkle(rng, "abcd"+string(bytes.Repeat([]byte(doorMarks), 20)))
			return g.with(floor, 1, 50, 51).with(start, 0).with(exit, g.last())
		}),
		seeded("largest-every-key-set-no-way-out", func(rng *rand.Rand) Input {
			g := keysRules.filled(50, 50, floor).sprinkle(rng, keyMarks)
			return g.with(start, 0).with(exit, g.last()).with(blocked, g.last()-1, g.last()-50)
		}),
	}),
}

func asWritten(marks string) map[byte]string {
	spelling := map[byte]string{}
	for _, mark := range []byte(marks) {
		spelling[mark] = string(mark)
	}
	return spelling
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

func keysRoom(rows, cols int) grid {
	g := keysRules.filled(rows, cols, floor)
	return g.with(start, 0).with(exit, g.last())
}

// keysShuttle is one long corridor whose keys lie at its two ends in turn.
func keysShuttle() grid {
	g := keysRules.snake(50, 50)
	copy(g.cells, "fEdCbA")
	copy(g.cells[48*50+42:], "aBcDeF1")
	return g.with(start, 24*50+25)
}

func randomKeys(rng *rand.Rand, size int) Input {
	return firstValid(func() grid {
		rows, cols := keysRules.shape(rng, max(2, size))
		marks := "01"
		for _, k := range rng.Perm(6)[:1+rng.IntN(3)] {
			marks += string(keyMarks[k]) + string(bytes.Repeat([]byte{doorMarks[k]}, 1+rng.IntN(1+size/8)))
		}
		return keysRules.scatter(rng, rows, cols, 0.3*rng.Float64()).sprinkle(rng, marks)
	})
}

// earlierLetters renames a key and its doors to an earlier letter that is free.
func earlierLetters(g grid) (renamed []grid) {
	used := func(k int) bool { return bytes.ContainsAny(g.cells, string([]byte{keyMarks[k], doorMarks[k]})) }
	for k := range len(keyMarks) {
		for to := range k {
			if used(k) && !used(to) {
				renamed = append(renamed, g.with(keyMarks[to], g.find(keyMarks[k])...).with(doorMarks[to], g.find(doorMarks[k])...))
			}
		}
	}
	return renamed
}

// NeedsRevisit says what one visited array for all key sets does to an input of
// keys. Yes is that it must fail, since every shortest route comes back to a
// cell; No is that it cannot. Otherwise that depends on the order of the moves.
func NeedsRevisit(in Input) Finding {
	g, ok := in.(grid)
	if !ok || g.rules != keysRules {
		return No
	}
	all, n := keysGraph(g), len(g.cells)
	dist, _, end := all.search()
	if end < 0 {
		return No
	}
	firstArrivals := all
	firstArrivals.next = func(s int, visit func(int)) {
		all.next(s, func(to int) {
			for rival := to % n; rival < all.states; rival += n {
				if rival != to && dist[rival] >= 0 && dist[rival] <= dist[to] {
					return
				}
			}
			visit(to)
		})
	}
	switch moves := int(dist[end]); {
	case len(firstArrivals.route()) == moves+1:
		return No
	case all.hasRoute(moves, func(s int) int { return s % n }) == No:
		return Yes
	}
	return Unknown
}
