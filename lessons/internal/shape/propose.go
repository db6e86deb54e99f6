package shape

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// A proposal is found by trying ways to divide the longest sample into blocks of
// lines. The plainest way that divides every sample wins, and takes its ranges
// from what the samples hold.
const (
	maxGuessedBlocks = 7
	maxGuessWork     = 3_000_000
	guessedNames     = "NMKABCDEFGHIJ"
)

// A guess is a line of a shape that has no ranges yet.
type guess struct {
	form form
	// rows and cols are its extent in the input. A word has no cols.
	rows, cols, floors extent
	spaced             bool
	// nodes is an edge list's number of nodes.
	nodes extent
	// oddness is how unlikely it is.
	oddness int
}

// An extent is a named number, by its place from 1, plus a constant.
type extent struct{ name, plus int }

func (e extent) in(numbers []int) int {
	if e.name == 0 {
		return e.plus
	}
	return numbers[e.name-1] + e.plus
}

func (e extent) String() string {
	switch {
	case e.name == 0:
		return fmt.Sprint(e.plus)
	case e.plus == 0:
		return guessedNames[e.name-1 : e.name]
	}
	return fmt.Sprintf("%c%+d", guessedNames[e.name-1], e.plus)
}

// A cursor is what is left of a sample, as lines of words, and the numbers named so far.
type cursor struct {
	lines   [][]string
	numbers []int
}

// A finding is the cells that a guess took in one case, and that case's numbers up to there.
type finding struct {
	cells   []string
	numbers []int
}

type proposer struct {
	samples [][][]string
	work    int
	// best is the text of the least odd shape so far.
	best    string
	oddness int
}

// propose returns a shape that all the samples fit, or "".
func propose(samples []string) string {
	p := proposer{oddness: 1000}
	for _, sample := range samples {
		var lines [][]string
		for _, line := range linesOf(sample) {
			if words := strings.Fields(line); len(words) > 0 {
				lines = append(lines, words)
			}
		}
		p.samples = append(p.samples, lines)
	}
	if len(samples) == 0 {
		return ""
	}
	longest := slices.MaxFunc(p.samples, func(a, b [][]string) int { return len(a) - len(b) })
	// Deepening finds the short shapes before the work runs out.
	for depth := 1; depth <= maxGuessedBlocks && len(longest) > 0; depth++ {
		p.extend(nil, cursor{lines: longest}, depth, false, 0)
		p.extend(nil, cursor{lines: longest[1:]}, depth, true, 9)
	}
	return ifAllFit(p.best, samples)
}

func ifAllFit(text string, samples []string) string {
	if s, err := Parse(text); err != nil || slices.ContainsFunc(samples, func(sample string) bool { _, err := s.Read(sample); return err != nil }) {
		return ""
	}
	return text
}

// extend tries each way to go on with so many more blocks. With cases, the blocks are one case of several.
func (p *proposer) extend(blocks []guess, at cursor, more int, cases bool, oddness int) {
	switch {
	case cases && more == 0 && len(blocks) == 1 && len(at.numbers) > 2 && len(at.numbers) == len(at.lines)+1: // a square grid
	case oddness >= p.oddness || p.work > maxGuessWork:
	case more == 0:
		if found, counts, ok := p.divide(blocks, cases); ok {
			p.best, p.oddness = writeProposal(blocks, found, counts), oddness
		}
	case len(at.lines) > 0:
		for _, g := range guessesAt(at) {
			if next, _, ok := p.take(g, at); ok {
				p.extend(append(slices.Clip(blocks), g), next, more-1, cases, oddness+g.oddness)
			}
		}
	}
}

// guessesAt lists what the next lines may be.
func guessesAt(at cursor) (guesses []guess) {
	one, words := extent{plus: 1}, len(at.lines[0])
	guesses = append(guesses, guess{form: wordForm, rows: one, oddness: 22})
	var named []extent
	for i := range at.numbers {
		named = append(named, extent{name: i + 1})
	}
	for _, count := range named {
		guesses = append(guesses, guess{form: listForm, rows: one, cols: count, spaced: true, oddness: 10})
		for _, other := range named {
			// Rows are usually named first, and two sides by two names.
			oddness := 10 + 2*min(1, max(0, count.name-other.name))
			if count == other {
				oddness += len(named) - 1
			}
			guesses = append(guesses, guess{form: gridForm, rows: count, cols: other, oddness: oddness}, guess{form: gridForm, rows: count, cols: other, spaced: true, oddness: oddness})
			for _, floors := range named {
				if floors.name > max(count.name, other.name) && count != other {
					guesses = append(guesses, guess{form: gridForm, rows: count, cols: other, floors: floors, spaced: words > 1, oddness: oddness + 4})
				}
			}
			if words == 2 || words == 3 {
				edges := guess{form: edgesForm, rows: count, cols: extent{plus: words}, nodes: other, spaced: true, oddness: oddness - 3}
				if count == other { // a tree
					edges.rows.plus, edges.oddness = -1, 12
				} else if count.name < other.name {
					edges.oddness = 13
				}
				guesses = append(guesses, edges)
			}
		}
		if words <= 6 {
			guesses = append(guesses, guess{form: repeatForm, rows: count, cols: extent{plus: words}, spaced: true, oddness: 15})
		}
	}
	if len(named) == 0 && len(at.lines) > 1 {
		g := guess{form: gridForm, rows: extent{plus: len(at.lines)}, cols: extent{plus: words}, spaced: words > 1, oddness: 28}
		if words == 1 {
			g.cols.plus = utf8.RuneCountInString(at.lines[0][0])
		}
		guesses = append(guesses, g)
	}
	// Last, since of two that are as odd the first wins, and a block usually follows its count.
	if len(at.numbers)+words <= len(guessedNames) {
		guesses = append(guesses, guess{form: numbersForm, rows: one, cols: extent{plus: words}, spaced: true, oddness: 10 + min(len(at.numbers), words)*2})
	}
	return guesses
}

// take moves past the lines that a guess describes, if they are there.
func (p *proposer) take(g guess, at cursor) (_ cursor, cells []string, ok bool) {
	rows, cols := g.rows.in(at.numbers), g.cols.in(at.numbers)
	if g.floors.name > 0 {
		rows = times(rows, g.floors.in(at.numbers))
	}
	if p.work += 10; rows < 0 || rows > len(at.lines) {
		return at, nil, false
	}
	for _, words := range at.lines[:rows] {
		if !g.spaced && len(words) > 1 {
			return at, nil, false
		} else if !g.spaced {
			words = strings.Split(words[0], "")
		}
		if p.work += len(words); g.form != wordForm && len(words) != cols {
			return at, nil, false
		}
		cells = append(cells, words...)
	}
	at.lines = at.lines[rows:]
	for i, cell := range cells {
		n, numeric := number(cell)
		switch {
		case g.form == wordForm || g.form == gridForm:
			if !numeric && utf8.RuneCountInString(cell) > 1 {
				return at, nil, false
			}
		case !numeric, cell[0] == '0' && len(cell) > 1:
			return at, nil, false
		case g.form == edgesForm && i%cols < 2 && (n < 0 || n > g.nodes.in(at.numbers)):
			return at, nil, false
		case g.form == numbersForm:
			at.numbers = append(slices.Clip(at.numbers), n)
		}
	}
	// Nothing but zeros and ones is a board.
	board := g.form == edgesForm && rows > 1 && !slices.ContainsFunc(cells, func(cell string) bool { return cell != "0" && cell != "1" })
	return at, cells, !board
}

// divide returns what each block takes in every case, and each sample's number of cases.
func (p *proposer) divide(blocks []guess, cases bool) (found [][]finding, counts []int, ok bool) {
	found = make([][]finding, len(blocks))
	for _, lines := range p.samples {
		count := 1
		if cases {
			if len(lines) == 0 || len(lines[0]) != 1 {
				return nil, nil, false
			}
			if count, ok = number(lines[0][0]); !ok || count < 1 || count >= len(lines) {
				return nil, nil, false
			}
			lines, counts = lines[1:], append(counts, count)
		}
		for range count {
			at := cursor{lines: lines}
			for i, g := range blocks {
				var cells []string
				if at, cells, ok = p.take(g, at); !ok {
					return nil, nil, false
				}
				found[i] = append(found[i], finding{cells, at.numbers})
			}
			lines = at.lines
		}
		if len(lines) > 0 {
			return nil, nil, false
		}
	}
	return found, counts, true
}

// column returns the numbers at one place of each row of so many cells.
func column(found []finding, place, of int) (numbers []int) {
	for _, f := range found {
		for i := place; i < len(f.cells); i += of {
			n, _ := number(f.cells[i])
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// around is a round range that holds the numbers, and goes up to least at least.
// It has 0 or a negative number only if they do, since a problem may forbid those.
func around(numbers []int, least int) string {
	lo, hi := slices.Min(append(numbers, 1)), slices.Max(append(numbers, 1))
	for least < max(hi, -lo) {
		least = min(maxNumber, times(least, 10))
	}
	if lo < 0 {
		lo = -least
	}
	return fmt.Sprintf("%d..%d", lo, least)
}

func writeProposal(blocks []guess, found [][]finding, counts []int) string {
	sizes, nodes, firstNode := map[int]bool{}, extent{}, 1
	for i, g := range blocks {
		sizes[g.rows.name], sizes[g.cols.name], sizes[g.floors.name], sizes[g.nodes.name] = true, true, true, true
		if g.form == edgesForm {
			nodes = g.nodes
			if slices.Contains(slices.Concat(column(found[i], 0, g.cols.plus), column(found[i], 1, g.cols.plus)), 0) {
				nodes.plus, firstNode = -1, 0
			}
		}
	}
	var lines []string
	name, items := 0, 0
	for i, g := range blocks {
		var words []string
		add := func(format string, args ...any) { words = append(words, fmt.Sprintf(format, args...)) }
		switch g.form {
		case numbersForm:
			for place := range g.cols.plus {
				name++
				isNode := nodes.name > 0 && name > nodes.name && !sizes[name] && !slices.ContainsFunc(found[i], func(f finding) bool {
					return f.numbers[name-1] < firstNode || f.numbers[name-1] > nodes.in(f.numbers)
				})
				if isNode {
					add("%v:%d..%v", extent{name: name}, firstNode, nodes)
				} else {
					add("%v:%s", extent{name: name}, around(column(found[i], place, g.cols.plus), 10))
				}
			}
		case listForm:
			add("list %v %s", g.cols, around(column(found[i], 0, 1), 10))
		case wordForm:
			add("%s", wordLine(found[i], g))
		case gridForm:
			add("grid %v %v %s", g.rows, g.cols, map[bool]string{true: "spaced", false: "joined"}[g.spaced])
			if g.floors.name > 0 {
				add("floors=%v", g.floors)
			}
			add("%s", symbolsOf(found[i], g))
		case edgesForm:
			if add("edges %v nodes=%d..%v", g.rows, firstNode, nodes); g.cols.plus == 3 {
				add("weight=%s", around(column(found[i], 2, 3), 10))
			}
			if g.rows.plus < 0 {
				add("connected")
			}
		case repeatForm:
			if add("repeat %v {", g.rows); !g.spaced {
				add("%s", wordLine(found[i], g))
			}
			for place := range g.cols.plus {
				items++
				add("X%d:%s", items, around(column(found[i], place, g.cols.plus), 10))
			}
			add("}")
		}
		lines = append(lines, strings.Join(words, " "))
	}
	if counts == nil {
		return strings.Join(lines, "\n") + "\n"
	}
	return fmt.Sprintf("T:%s\nrepeat T {\n  %s\n}\n", around(counts, 10), strings.Join(lines, "\n  "))
}

func wordLine(found []finding, g guess) string {
	return fmt.Sprintf("word %s %s", around(each(found, func(f finding) int { return len(f.cells) }), 10), symbolsOf(found, g))
}

// symbolsOf gives roles only to the signs that mean the same nearly everywhere.
// Whether 0 or 1 is a wall is for the reader to say.
func symbolsOf(found []finding, g guess) string {
	seen := map[string]bool{}
	var numbers []int
	for _, f := range found {
		for _, cell := range f.cells {
			if n, numeric := number(cell); numeric {
				numbers = append(numbers, n)
			} else {
				seen[cell] = true
			}
		}
	}
	var symbols []string
	for _, cell := range slices.Sorted(maps.Keys(seen)) {
		role := map[string]string{".": "=floor", "#": "=wall"}[cell]
		once := !slices.ContainsFunc(found, func(f finding) bool { return strings.Count(strings.Join(f.cells, ""), cell) != 1 })
		if g.form == gridForm && role == "" && once && (seen["."] || seen["#"]) {
			role = "=" + cmp.Or(map[string]string{"S": "start", "E": "goal", "G": "goal"}[cell], "plain") + "*1"
		}
		if cell == "." { // the first is what shrinking leaves
			symbols = slices.Insert(symbols, 0, cell+role)
		} else {
			symbols = append(symbols, cell+role)
		}
	}
	if len(numbers) > 0 && slices.Max(numbers) > 9 {
		symbols = append(symbols, around(numbers, 10))
	} else if len(numbers) > 0 {
		symbols = append(symbols, fmt.Sprintf("%d..%d", slices.Min(numbers), slices.Max(numbers)))
	}
	return strings.Join(symbols, " ")
}
