package shape

import (
	"slices"
	"strings"
)

// maxItems bounds every count, and the cells of a board. An input has only to
// claim a size, so nothing is allocated before this is checked.
const maxItems = 1 << 22

// Read reads an input that keeps every rule of the shape. Blank lines and the
// kind of line end do not matter. The error is an *[Error].
func (s *Shape) Read(input string) (*Input, error) { return s.read(input, true) }

// ReadLoosely reads what a reader may type to try a program. It forgives
// numbers outside their ranges, counts such as *1, rules such as sorted or open,
// and where the lines break.
func (s *Shape) ReadLoosely(input string) (*Input, error) { return s.read(input, false) }

func (s *Shape) read(input string, strict bool) (*Input, error) {
	var in *Input
	var err *Error
	if s.call != nil {
		in, err = s.readArguments(input, strict)
	} else {
		in, err = s.readLines(linesOf(input), strict)
	}
	if err != nil {
		return nil, err
	}
	return in, nil
}

func (s *Shape) readLines(lines []string, strict bool) (*Input, *Error) {
	r := reader{lines: lines, strict: strict, scope: scope{}, grids: map[*rule]part{}}
	parts := r.block(s.rules)
	if r.err == nil && r.more() {
		r.fail(errorf("the input should end before %.40q", "%.40q 앞에서 입력이 끝나야 합니다", r.next("")))
	}
	if r.err != nil {
		return nil, r.err
	}
	return &Input{s, parts}, nil
}

// A reader keeps its first error, after which its loops end.
type reader struct {
	strict bool
	scope  scope
	// grids has the last part read for each rule of a grid.
	grids map[*rule]part
	// steps counts parts and empty rows, which may take no text.
	steps int
	err   *Error

	// lines and words are what is left of the input and of its current line.
	lines, words []string
	// line and word are the place of the last word taken.
	line, word int
	// midLine is whether the shape's current line has taken a word.
	midLine bool
}

func (r *reader) fail(err *Error) { r.failAt(r.line, r.word, err) }

func (r *reader) failAt(line, word int, err *Error) {
	if r.err == nil && err != nil {
		r.err = err.at(line, word)
	}
}

// more moves to the line of the next word, if there is one.
func (r *reader) more() bool {
	for skip := 0; len(r.words) == 0; skip++ {
		if skip == len(r.lines) {
			return false
		}
		if r.words = strings.Fields(r.lines[skip]); len(r.words) > 0 {
			r.lines, r.line, r.word = r.lines[skip+1:], r.line+skip+1, 0
		}
	}
	return true
}

// next takes a word. what is the shape's name for it.
func (r *reader) next(what string) (word string) {
	switch {
	case r.err != nil:
	case r.strict && r.midLine && len(r.words) == 0:
		r.failAt(r.line, r.word+1, errorf("the line ends too soon: %s needs more", "줄이 너무 일찍 끝납니다. %s에 필요한 값이 모자랍니다", what))
	case !r.more():
		r.failAt(r.line+1, 0, errorf("the input ends too soon: %s needs more", "입력이 너무 일찍 끝납니다. %s에 필요한 값이 모자랍니다", what))
	default:
		word, r.words, r.word, r.midLine = r.words[0], r.words[1:], r.word+1, true
	}
	return word
}

func (r *reader) endLine() {
	if r.midLine = false; r.strict && len(r.words) > 0 {
		r.fail(errorf("the line should end before %.40q", "%.40q 앞에서 줄이 끝나야 합니다", r.next("")))
	}
}

func (r *reader) number(what string, values span) int {
	word := r.next(what)
	n, ok := number(word)
	if !ok {
		r.fail(notWhole(what, word))
	}
	if r.strict {
		r.within(what, n, values)
	}
	return n
}

func notWhole(what, word string) *Error {
	return errorf("%s needs a whole number, not %.40q", "%s에는 정수가 와야 합니다: %.40q", what, word)
}

func (r *reader) within(what string, n int, values span) { r.fail(outside(what, n, values, r.scope)) }

func outside(what string, n int, values span, sc scope) *Error {
	if lo, hi := values.eval(sc); n < lo || n > hi {
		return errorf("%s: %d is outside %d..%d", "%s: %d은(는) %d..%d 범위를 벗어납니다", what, n, lo, hi)
	}
	return nil
}

// size returns 0, and fails, for a count that cannot be.
func (r *reader) size(n int) int {
	if n < 0 || n > maxItems {
		r.fail(errorf("a size of %d is outside 0..%d", "크기 %d은(는) 0..%d 범위를 벗어납니다", n, maxItems))
		return 0
	}
	return n
}

func (r *reader) step(n int) {
	if r.steps += n; r.steps > maxItems/8 {
		r.fail(errorf("the input has too many parts", "입력의 항목이 너무 많습니다"))
	}
}

func (r *reader) block(rules []*rule) []part {
	parts := make([]part, len(rules))
	for i := 0; i < len(rules) && r.err == nil; i++ {
		p := &parts[i]
		p.rule = rules[i]
		r.step(1)
		switch p.form {
		case numbersForm:
			for j, name := range p.names {
				r.scope[name] = r.number(name, p.ranges[j])
				p.numbers = append(p.numbers, r.scope[name])
			}
			r.endLine()
		case listForm:
			r.list(p)
		case wordForm:
			p.cells = strings.Split(r.next("word"), "")
			if p.height, p.width, p.depth = 1, len(p.cells), 1; r.strict {
				r.within("word", p.width, p.values)
			}
			r.checkCells(p, p.cells)
			r.endLine()
			r.checkCounts(p, r.line)
		case gridForm, matrixForm:
			r.grid(p)
		case edgesForm:
			r.edges(p)
		case repeatForm:
			for n := r.size(p.count.eval(r.scope)); n > 0 && r.err == nil; n-- {
				p.rounds = append(p.rounds, r.block(p.body))
			}
		case boardForm:
			r.size(times(r.size(p.rows.eval(r.scope)), r.size(p.cols.eval(r.scope))))
		case placeForm:
			r.place(p)
		}
	}
	return parts
}

func (r *reader) list(p *part) {
	seen := map[int]bool{}
	for n := r.size(p.count.eval(r.scope)); n > 0 && r.err == nil; n-- {
		item := r.number("list", p.values)
		if r.strict && p.sorted && len(p.numbers) > 0 && item < p.numbers[len(p.numbers)-1] {
			r.fail(broken("sorted"))
		}
		if r.strict && p.distinct {
			if seen[item] {
				r.fail(broken("distinct"))
			}
			seen[item] = true
		}
		p.numbers = append(p.numbers, item)
	}
	r.endLine()
}

func broken(property string) *Error {
	return errorf("the shape says %s, and this is not", "입력 형식의 %s 조건에 어긋납니다", property)
}

func (r *reader) grid(p *part) {
	p.height, p.width, p.depth = r.size(p.rows.eval(r.scope)), r.size(p.cols.eval(r.scope)), r.size(p.floors.eval(r.scope))
	if p.height == 0 || p.width == 0 {
		r.step((p.height + 1) * p.depth)
	}
	if r.size(times(p.height*p.depth, max(1, p.width))); r.err != nil {
		return
	}
	first := r.line + 1
	for row := 0; row < p.height*p.depth && p.width > 0 && r.err == nil; row++ {
		if p.spaced {
			for col := 0; col < p.width && r.err == nil; col++ {
				p.cells = append(p.cells, r.next("grid"))
				r.checkCells(p, p.cells[len(p.cells)-1:])
			}
		} else {
			cells := strings.Split(r.next("grid"), "")
			if len(cells) != p.width {
				r.fail(errorf("this row should have %d cells with no spaces, and has %d", "이 행은 공백 없이 %d칸이어야 하는데 %d칸입니다", p.width, len(cells)))
			}
			r.checkCells(p, cells)
			p.cells = append(p.cells, cells...)
		}
		r.endLine()
	}
	r.checkCounts(p, first)
	if r.grids[p.rule] = *p; p.form != matrixForm || p.directed || r.err != nil {
		return
	}
	// Even a loose reading needs this, or the picture would show edges that are not there.
	for i, cell := range p.cells {
		if row, col := i/p.width, i%p.width; cell != p.cells[col*p.width+row] {
			r.failAt(first+row, 0, errorf("the matrix is not symmetric, and the shape does not say directed", "행렬이 대칭이 아닌데 입력 형식에 directed가 없습니다"))
			return
		}
	}
}

func (r *reader) checkCells(p *part, cells []string) {
	for _, cell := range cells {
		if which, _ := p.symbolOf(cell); which >= 0 || r.err != nil {
			continue
		}
		_, isNumber := number(cell)
		if !r.strict && isNumber && slices.ContainsFunc(p.symbols, func(s symbol) bool { return s.numeric && s.role == Plain }) {
			continue
		}
		var texts []string
		for _, s := range p.symbols {
			texts = append(texts, s.text)
		}
		r.fail(errorf("%.40q is none of: %s", "%.40q: 쓸 수 있는 기호는 다음뿐입니다: %s", cell, strings.Join(texts, " ")))
	}
}

func (r *reader) checkCounts(p *part, line int) {
	for _, s := range p.symbols {
		if !r.strict || s.least == 0 && s.most == maxNumber {
			continue
		}
		switch n := len(p.find(s)); {
		case n < s.least:
			r.failAt(line, 0, errorf("%s is there %d times, and the least is %d", "%s 기호가 %d개입니다. 적어도 %d개여야 합니다", s.text, n, s.least))
		case n > s.most:
			r.failAt(line, 0, errorf("%s is there %d times, and the most is %d", "%s 기호가 %d개입니다. %d개까지만 쓸 수 있습니다", s.text, n, s.most))
		}
	}
}

// find lists the indexes of the cells that have the symbol.
func (p *part) find(s symbol) (found []int) {
	for i, cell := range p.cells {
		if _, ok := s.index(cell); ok {
			found = append(found, i)
		}
	}
	return found
}

func (r *reader) edges(p *part) {
	lo, hi := p.nodes.eval(r.scope)
	nodes, first := r.size(hi-lo+1), r.line+1
	for n := r.size(p.count.eval(r.scope)); n > 0 && r.err == nil; n-- {
		edge := [3]int{2: 1}
		for i := range 2 {
			edge[i] = r.number("nodes", p.nodes)
			r.within("nodes", edge[i], p.nodes)
		}
		if p.weighted {
			edge[2] = r.number("weight", p.values)
		}
		r.endLine()
		p.edges = append(p.edges, edge)
	}
	if r.strict && r.err == nil {
		if property, edge := p.brokenProperty(nodes); property != "" {
			r.failAt(first+edge, 0, broken(property))
		}
	}
}

func (r *reader) place(p *part) {
	at, inside := p.locate(r.scope)
	if !inside {
		r.failAt(r.line, 0, errorf("the %s is off the board", "%s 위치가 판을 벗어납니다", p.role))
	} else if grid := r.grids[p.on]; r.strict && p.open && grid.roleOf(grid.cells[grid.cellAt(at)]) == Wall {
		r.failAt(r.line-grid.height*grid.depth+1+grid.cellAt(at)/grid.width, 0, errorf("the %s is a wall", "%s 위치가 벽입니다", p.role))
	}
}

// locate returns a place's row, column and floor, as a [Board] gives them.
func (r *rule) locate(sc scope) (at [3]int, inside bool) {
	switch r.on.form {
	case lineForm:
		at[1] = r.at[0].eval(sc)
		return at, 0 <= at[1] && at[1] < maxItems
	case edgesForm, matrixForm:
		lo, hi := r.on.nodes.eval(sc)
		at[1] = r.at[0].eval(sc) - lo
		return at, 0 <= at[1] && at[1] <= hi-lo
	}
	inside = true
	for i, size := range []expr{r.on.rows, r.on.cols, r.on.floors}[:len(r.at)] {
		at[i] = r.at[i].eval(sc)
		inside = inside && 0 <= at[i] && at[i] < size.eval(sc)
	}
	return at, inside
}
