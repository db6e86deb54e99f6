package shape

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A value is one line of JSON: a number, a string, or arrays of either that are
// alike in length at each depth.
type value struct {
	line int
	// lengths has the length of the arrays at each depth. An empty one ends it.
	lengths []int
	// items are the numbers or the strings, in order.
	items []string
	text  bool
}

// valuesOf reads a value from each line that is not blank.
func valuesOf(input string) (values []value, _ *Error) {
	for i, line := range linesOf(input) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var tree any
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.UseNumber()
		if decoder.Decode(&tree) != nil || strings.TrimSpace(line[decoder.InputOffset():]) != "" {
			return nil, errorf("this is not one JSON value", "JSON 값 하나가 와야 합니다").at(i+1, 0)
		}
		v := value{line: i + 1}
		first := tree
		for items, ok := first.([]any); ok; items, ok = first.([]any) {
			if v.lengths, first = append(v.lengths, len(items)), nil; len(items) > 0 {
				first = items[0]
			}
		}
		if _, v.text = first.(string); !v.add(tree, v.lengths) {
			return nil, errorf("a shape needs numbers alone or words alone, in rows of one length", "수만 있거나 단어만 있어야 하고, 행의 길이가 모두 같아야 합니다").at(i+1, 0)
		}
		values = append(values, v)
	}
	return values, nil
}

func (v *value) add(tree any, lengths []int) bool {
	switch tree := tree.(type) {
	case []any:
		return len(lengths) > 0 && len(tree) == lengths[0] && !slices.ContainsFunc(tree, func(item any) bool { return !v.add(item, lengths[1:]) })
	case json.Number:
		v.items = append(v.items, tree.String())
		return len(lengths) == 0 && !v.text
	case string:
		v.items = append(v.items, tree)
		return len(lengths) == 0 && v.text && tree != "" && !strings.ContainsFunc(tree, unicode.IsSpace)
	}
	return false
}

// measured is lengths, and then that of the first string.
func (v value) measured() []int {
	if v.text {
		return append(slices.Clip(v.lengths), utf8.RuneCountInString(v.items[0]))
	}
	return v.lengths
}

// nesting is how many arrays deep the rule's items lie in an argument.
func (r *rule) nesting() int {
	if r.isJoined() {
		return len(r.axes()) - 1
	}
	return len(r.axes())
}

// fits reports whether the value is of the Go type that goType names.
func (v value) fits(r *rule) bool {
	if len(v.items) == 0 {
		return len(v.lengths) <= r.nesting()
	}
	return len(v.lengths) == r.nesting() && v.text == r.hasText()
}

func (r *rule) goType() string {
	if r.hasText() {
		return strings.Repeat("[]", r.nesting()) + "string"
	}
	return strings.Repeat("[]", r.nesting()) + "int"
}

// readArguments rewrites the arguments as the lines that the rules describe, and reads those.
func (s *Shape) readArguments(input string, strict bool) (*Input, *Error) {
	values, err := valuesOf(input)
	if err != nil {
		return nil, err
	}
	arguments := s.call.arguments
	if len(values) != len(arguments) {
		return nil, errorf("the call has %d arguments, one to a line, and the input has %d", "call의 인자는 한 줄에 하나씩 %d개인데 입력에는 %d개가 있습니다", len(arguments), len(values))
	}
	numbers, given := map[string]value{}, make([]value, len(s.rules))
	for i, a := range arguments {
		r, v := s.rules[a.rule], values[i]
		if !v.fits(r) {
			return nil, errorf("%s should be of type %s", "%s의 타입은 %s이어야 합니다", a.text, r.goType()).at(v.line, 0)
		}
		if given[a.rule] = v; r.form == numbersForm {
			numbers[a.text] = v
		}
	}

	var lines []string
	var origins []int // the input's line for each of those
	sc := scope{}
	for i, r := range s.rules {
		v := given[i]
		if r.form == numbersForm {
			v.items = nil
			for j, name := range r.names {
				n, ok := numbers[name]
				if !ok {
					n = s.lengthNamed(name, given, r.ranges[j].lo.eval(sc))
				}
				var whole bool
				if sc[name], whole = number(n.items[0]); !whole {
					return nil, notWhole(name, n.items[0]).at(n.line, 0)
				} else if err := outside(name, sc[name], r.ranges[j], sc); strict && err != nil {
					return nil, err.at(n.line, 0)
				}
				v.items = append(v.items, n.items[0])
			}
			lines, origins = append(lines, strings.Join(v.items, " ")), append(origins, 0)
			continue
		}
		axes, lengths := r.axes(), v.measured()
		for axis, length := range lengths[:min(len(axes), len(lengths))] {
			if want := axes[axis].eval(sc); length != want {
				return nil, errorf("%s has a length of %d where the shape has %d", "%s의 길이가 %d인데 입력 형식으로는 %d이어야 합니다", keywords[r.form], length, want).at(v.line, 0)
			}
		}
		for row := range slices.Chunk(v.items, r.itemsInLine(v.lengths)) {
			lines, origins = append(lines, strings.Join(row, " ")), append(origins, v.line)
		}
	}
	in, err := s.readLines(lines, strict)
	if err != nil && len(origins) > 0 {
		err.at(origins[max(1, min(err.Line, len(origins)))-1], 0)
	}
	return in, err
}

// itemsInLine says how many of an argument's items share a line of a plain input.
func (r *rule) itemsInLine(lengths []int) int {
	if len(lengths) == 0 || r.isJoined() || r.form == repeatForm && r.nesting() == 1 {
		return 1
	}
	return max(1, lengths[len(lengths)-1])
}

// lengthNamed works out a number that is no argument. An empty array has no width, which is then least.
func (s *Shape) lengthNamed(name string, given []value, least int) value {
	v := value{items: []string{strconv.Itoa(least)}}
	for i, r := range s.rules {
		if axis, lengths := r.axisOf(name), given[i].measured(); 0 <= axis && axis < len(lengths) {
			return value{line: given[i].line, items: []string{strconv.Itoa(lengths[axis] - r.axes()[axis].eval(nil))}}
		}
	}
	return v
}

// arguments is the input as a call takes it.
func (in *Input) arguments() string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	for _, a := range in.shape.call.arguments {
		p := in.parts[a.rule]
		if p.form == numbersForm {
			p.numbers = p.numbers[a.number:][:1]
		}
		_ = encoder.Encode(p.argument()) // numbers, strings and slices cannot fail
	}
	return b.String()
}

func (p *part) argument() any {
	items := []any{}
	switch p.form {
	case numbersForm, listForm:
		if p.form == numbersForm && len(p.numbers) == 1 {
			return p.numbers[0]
		}
		return append([]int{}, p.numbers...)
	case wordForm:
		return strings.Join(p.cells, "")
	case edgesForm:
		for _, edge := range p.edges {
			items = append(items, edge[:p.edgeWords()])
		}
	case repeatForm:
		at := slices.Index(p.body, p.item())
		for _, round := range p.rounds {
			items = append(items, round[at].argument())
		}
	default:
		for floor := range p.depth {
			rows := []any{}
			for row := range p.height {
				rows = append(rows, p.row(p.cells[p.cellAt([3]int{row, 0, floor}):][:p.width]))
			}
			if p.floors.text == "1" {
				return rows
			}
			items = append(items, rows)
		}
	}
	return items
}

func (r *rule) row(cells []string) any {
	switch {
	case r.isJoined():
		return strings.Join(cells, "")
	case r.hasText():
		return append([]string{}, cells...)
	}
	numbers := make([]int, len(cells))
	for i, cell := range cells {
		numbers[i], _ = number(cell)
	}
	return numbers
}
