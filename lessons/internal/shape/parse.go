package shape

import (
	"go/token"
	"slices"
	"strings"
)

// maxDepth bounds repeats within repeats.
const maxDepth = 4

// kinds are the values of a scene's kind that a shape may ask for.
var kinds = []string{"grid", "maze", "maze7", "knight", "keys", "islands", "spread", "wall", "line"}

// Parse reads a shape. The error is an *[Error] that names a line.
func Parse(text string) (*Shape, error) {
	if len(text) > MaxBytes {
		return nil, errorf("the shape has %d bytes, and the limit is %d", "입력 형식이 %d바이트입니다. 한도는 %d바이트입니다", len(text), MaxBytes)
	}
	p := shapeParser{statements: statementsOf(text)}
	rules, err := p.block(nil, nil, 0)
	switch {
	case err != nil:
		return nil, err
	case len(p.statements) > 0:
		return nil, errorf("this } closes no repeat", "이 }에 짝이 되는 repeat가 없습니다").at(p.statements[0].line, 0)
	case len(rules) == 0:
		return nil, errorf("the shape is empty", "입력 형식이 비어 있습니다").at(1, 0)
	}
	if p.call != nil {
		if err := p.call.bind(rules); err != nil {
			return nil, err
		}
	}
	s := &Shape{text: text, rules: rules, kind: p.kind, call: p.call, degrees: map[string]int{}}
	s.onlyNumbers = !s.measure(rules)
	return s, nil
}

// A statement is the words of a line, or of the part of one between braces.
type statement struct {
	line  int
	words []string
}

// linesOf splits a text as any editor may have saved it.
func linesOf(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff")), "\n")
}

func statementsOf(text string) (list []statement) {
	for i, line := range linesOf(text) {
		var words []string
		end := func() {
			if len(words) > 0 {
				list, words = append(list, statement{i + 1, words}), nil
			}
		}
		for _, word := range strings.Fields(line) {
			if word[0] == '#' && !strings.HasPrefix(word, "#=") {
				break
			}
			if word == "}" {
				end()
			}
			if words = append(words, word); word == "{" || word == "}" {
				end()
			}
		}
		end()
	}
	return list
}

type shapeParser struct {
	statements []statement
	kind       string
	call       *call
}

// block reads rules up to a closing brace or the end. It is given the names and
// the last board of the blocks around it.
func (p *shapeParser) block(known []string, board *rule, depth int) (rules []*rule, _ *Error) {
	for len(p.statements) > 0 && p.statements[0].words[0] != "}" {
		st := p.statements[0]
		p.statements = p.statements[1:]
		if st.words[0] == "kind" {
			if len(st.words) != 2 || !slices.Contains(kinds, st.words[1]) {
				return nil, usage("kind "+strings.Join(kinds, "|")).at(st.line, 0)
			}
			p.kind = st.words[1]
			continue
		}
		if st.words[0] == "call" {
			var err *Error
			if p.call, err = parseCall(st); err != nil {
				return nil, err
			}
			continue
		}
		l := lineParser{rule: &rule{line: st.line, floors: literal(1)}, words: st.words, known: slices.Clip(known)}
		if l.parse(board); l.err != nil {
			return nil, l.err.at(st.line, 0)
		}
		rules, known = append(rules, l.rule), l.known
		switch l.form {
		case gridForm, matrixForm, edgesForm, boardForm, lineForm:
			board = l.rule
		case repeatForm:
			if depth == maxDepth {
				return nil, errorf("repeats go at most %d deep", "repeat는 %d겹까지만 쓸 수 있습니다", maxDepth).at(st.line, 0)
			}
			var err *Error
			if l.body, err = p.block(known, board, depth+1); err != nil {
				return nil, err
			}
			if len(p.statements) == 0 {
				return nil, errorf("this repeat has no }", "이 repeat를 닫는 }가 없습니다").at(st.line, 0)
			}
			if !slices.ContainsFunc(l.body, func(r *rule) bool { return r.form < boardForm }) {
				return nil, errorf("this repeat describes no input", "이 repeat 안에 입력을 나타내는 줄이 없습니다").at(st.line, 0)
			}
			p.statements = p.statements[1:]
		}
	}
	return rules, nil
}

// usages has the spelling of each statement, for its errors.
var usages = map[string]string{
	"list":   "list COUNT LO..HI [sorted] [distinct]",
	"word":   "word LENGTH SYMBOL...",
	"grid":   "grid ROWS COLUMNS joined|spaced SYMBOL... [cost] [floors=COUNT]",
	"matrix": "matrix nodes=LO..HI joined|spaced 0..HI [directed]",
	"edges":  "edges COUNT nodes=LO..HI [weight=LO..HI] [directed] [simple] [connected] [acyclic]",
	"repeat": "repeat COUNT {",
	"board":  "board ROWS COLUMNS [walled]",
	"line":   "line 0..LAST",
}

func usage(spelling string) *Error {
	return errorf("write this line as: %s", "이 줄은 다음과 같이 씁니다: %s", spelling)
}

// A lineParser fills in one rule. It keeps the first error, and then does no harm.
type lineParser struct {
	*rule
	words, known []string
	usage        string
	err          *Error
}

func (l *lineParser) fail(err *Error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *lineParser) require(ok bool) {
	if !ok {
		l.fail(usage(l.usage))
	}
}

func (l *lineParser) next() (word string) {
	if l.require(len(l.words) > 0); l.err == nil {
		word, l.words = l.words[0], l.words[1:]
	}
	return word
}

// option takes the word that starts with prefix, wherever it is, and returns its rest.
func (l *lineParser) option(prefix string) (value string, found bool) {
	for i, word := range l.words {
		if value, found = strings.CutPrefix(word, prefix); found && (value == "" || strings.HasSuffix(prefix, "=")) {
			l.words = slices.Delete(l.words, i, i+1)
			return value, true
		}
	}
	return "", false
}

func (l *lineParser) flag(name string) bool {
	_, found := l.option(name)
	return found
}

func (l *lineParser) expr(text string) expr {
	e, err := parseExpr(text, l.known)
	l.fail(err)
	return e
}

func (l *lineParser) span(text string) span {
	s, err := parseSpan(text, l.known)
	l.fail(err)
	return s
}

func (l *lineParser) parse(board *rule) {
	if strings.Contains(l.words[0], ":") {
		l.parseNumbers()
		return
	}
	keyword := l.next()
	switch l.usage = usages[keyword]; keyword {
	case "list":
		l.form, l.sorted, l.distinct = listForm, l.flag("sorted"), l.flag("distinct")
		l.count, l.values = l.expr(l.next()), l.span(l.next())
	case "word":
		l.form, l.values = wordForm, l.span(l.next())
		l.parseSymbols()
	case "grid":
		l.form, l.cost = gridForm, l.flag("cost")
		if floors, ok := l.option("floors="); ok {
			l.floors = l.expr(floors)
		}
		l.parseSpacing()
		l.rows, l.cols = l.expr(l.next()), l.expr(l.next())
		l.parseSymbols()
	case "matrix":
		l.parseMatrix()
	case "edges":
		l.form, l.values = edgesForm, span{literal(1), literal(1)}
		l.parseNodes()
		l.simple, l.connected, l.acyclic = l.flag("simple"), l.flag("connected"), l.flag("acyclic")
		if weight, ok := l.option("weight="); ok {
			l.values, l.weighted = l.span(weight), true
		}
		l.count = l.expr(l.next())
	case "repeat":
		l.form, l.count = repeatForm, l.expr(l.next())
		l.require(l.next() == "{")
	case "board":
		l.form, l.walled = boardForm, l.flag("walled")
		l.rows, l.cols = l.expr(l.next()), l.expr(l.next())
	case "line":
		numbers := l.span(l.next())
		l.form, l.count = lineForm, numbers.hi
		l.require(numbers.lo.text == "0")
	case "start", "goal", "wall", "floor":
		l.parsePlace(Role(keyword), board)
	default:
		l.fail(errorf("%.40q starts no line of a shape: name numbers as in N:1..100, or use %s",
			"%.40q: 이렇게 시작하는 줄은 없습니다. 수는 N:1..100처럼 쓰고, 그 밖에는 다음 가운데 하나로 시작하세요: %s",
			keyword, "list, word, grid, matrix, edges, repeat, board, line, start, goal, call"))
	}
	l.require(len(l.words) == 0)
}

func (l *lineParser) parseNumbers() {
	l.usage = "NAME:LO..HI NAME:LO..HI ..."
	for _, word := range l.words {
		name, values, ok := strings.Cut(word, ":")
		l.require(ok && token.IsIdentifier(name) && values != "")
		if slices.Contains(l.known, name) {
			l.fail(errorf("two numbers are named %.40s", "이름이 %.40s인 수가 둘입니다", name))
		}
		l.names, l.ranges = append(l.names, name), append(l.ranges, l.span(values))
		l.known = append(l.known, name)
	}
}

func (l *lineParser) parseSpacing() {
	l.spaced = l.flag("spaced")
	l.require(l.spaced != l.flag("joined"))
}

func (l *lineParser) parseNodes() {
	nodes, ok := l.option("nodes=")
	l.require(ok && strings.Contains(nodes, ".."))
	l.nodes, l.directed = l.span(nodes), l.flag("directed")
}

// parseSymbols takes the rest of the line.
func (l *lineParser) parseSymbols() {
	l.require(len(l.words) > 0)
	for _, word := range l.words {
		s, err := parseSymbol(word)
		if l.fail(err); l.err != nil {
			return
		}
		if s.numeric && !l.spaced && (s.lo < 0 || s.hi > 9) {
			l.fail(errorf("%.40s is more than one character, so it needs spaced", "%.40s: 한 글자가 아니므로 spaced가 필요합니다", s.text))
		}
		for _, other := range l.symbols {
			_, inOther := other.index(s.cell(0))
			if _, inThis := s.index(other.cell(0)); inThis || inOther {
				l.fail(errorf("%.40s and %.40s overlap", "기호가 겹칩니다: %.40s, %.40s", other.text, s.text))
			}
		}
		l.symbols = append(l.symbols, s)
	}
	l.words = nil
}

func (l *lineParser) parseMatrix() {
	l.form = matrixForm
	l.parseNodes()
	l.parseSpacing()
	if l.parseSymbols(); l.err != nil {
		return
	}
	weights := l.symbols[0]
	l.require(len(l.symbols) == 1 && weights.numeric && weights.lo == 0 && weights.role == Plain)
	l.weighted = weights.hi > 1
	l.rows = l.expr("(" + l.nodes.hi.text + ")-(" + l.nodes.lo.text + ")+1")
	l.cols = l.rows
}

func (l *lineParser) parsePlace(role Role, board *rule) {
	if board == nil {
		l.fail(errorf("%s needs a grid, a board, a line, edges or a matrix above it", "%s 줄보다 위에 grid, board, line, edges, matrix 가운데 하나가 있어야 합니다", role))
		return
	}
	if (role == Wall || role == Floor) && board.form != boardForm {
		l.fail(errorf("%s needs a board above it", "%s 줄보다 위에 board가 있어야 합니다", role))
	}
	l.form, l.role, l.on = placeForm, role, board
	coordinates := "NODE"
	switch {
	case board.form == lineForm:
		coordinates = "NUMBER"
	case board.floors.text != "1":
		coordinates = "ROW COLUMN FLOOR"
	case board.form == gridForm || board.form == boardForm:
		coordinates = "ROW COLUMN"
	}
	l.usage = string(role) + " " + coordinates
	if board.form == gridForm {
		l.usage, l.open = l.usage+" [open]", l.flag("open")
	}
	for range strings.Fields(coordinates) {
		l.at = append(l.at, l.expr(l.next()))
	}
}
