package shape

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A call is a shape's line such as `call solution(N, edges)`. The input is then
// that function's arguments, one JSON value a line.
type call struct {
	name      string
	line      int
	arguments []argument
}

// An argument is a named number, or all that one rule describes.
type argument struct {
	// text is a number's name or a rule's keyword.
	text string
	// rule indexes the shape's rules, and number the names of a line of numbers.
	rule, number int
}

// Call returns the function whose arguments the shape describes, or "".
func (s *Shape) Call() string {
	if s == nil || s.call == nil {
		return ""
	}
	return s.call.name
}

var (
	signature = regexp.MustCompile(`^([^(]+)\(([^()]+)\)$`)
	keywords  = map[form]string{listForm: "list", wordForm: "word", gridForm: "grid", matrixForm: "matrix", edgesForm: "edges", repeatForm: "repeat"}
)

func parseCall(st statement) (*call, *Error) {
	m := signature.FindStringSubmatch(strings.Join(st.words[1:], ""))
	if m == nil || !token.IsIdentifier(m[1]) || m[1] == "main" || m[1] == "_" {
		return nil, usage("call NAME(ARGUMENT, ARGUMENT...)").at(st.line, 0)
	}
	c := &call{name: m[1], line: st.line}
	for text := range strings.SplitSeq(m[2], ",") {
		c.arguments = append(c.arguments, argument{text: text, rule: -1})
	}
	return c, nil
}

// bind finds each argument's rule, and checks that the arguments give the whole input.
func (c *call) bind(rules []*rule) *Error {
	take := func(text string, rule, number int) bool {
		i := slices.IndexFunc(c.arguments, func(a argument) bool { return a.text == text && a.rule < 0 })
		if i >= 0 {
			c.arguments[i].rule, c.arguments[i].number = rule, number
		}
		return i >= 0
	}
	for i, r := range rules {
		for j, name := range r.names {
			if take(name, i, j) {
				continue
			}
			if !slices.ContainsFunc(rules, func(r *rule) bool { return r.axisOf(name) >= 0 }) {
				return errorf("%.40s is neither an argument of the call nor the length of one", "%.40s: call의 인자도 아니고 인자의 길이도 아닙니다", name).at(r.line, 0)
			}
		}
		if keyword := keywords[r.form]; keyword != "" && !take(keyword, i, 0) {
			return errorf("the call lacks this %s among its arguments", "이 줄의 %s이(가) call의 인자에 없습니다", keyword).at(r.line, 0)
		}
		if r.form == repeatForm && r.item() == nil {
			return errorf("with call, a repeat holds one line of numbers, one list or one word", "call을 쓸 때 repeat 안에는 수 한 줄, list, word 가운데 하나만 올 수 있습니다").at(r.line, 0)
		}
	}
	if i := slices.IndexFunc(c.arguments, func(a argument) bool { return a.rule < 0 }); i >= 0 {
		return errorf("no number or line of the shape is left for the argument %.40q", "인자 %.40q에 해당하는 수나 줄이 입력 형식에 없습니다", c.arguments[i].text).at(c.line, 0)
	}
	return nil
}

// item returns the one line of input that a repeat holds, or nil.
func (r *rule) item() *rule {
	lines := slices.DeleteFunc(slices.Clone(r.body), func(r *rule) bool { return r.form >= boardForm })
	if len(lines) != 1 || lines[0].form > wordForm {
		return nil
	}
	return lines[0]
}

// axes has the length of each of the arrays, one inside the other, that a rule is as
// an argument. The last of a joined grid's is that of a string.
func (r *rule) axes() []expr {
	switch r.form {
	case listForm:
		return []expr{r.count}
	case edgesForm:
		return []expr{r.count, literal(r.edgeWords())}
	case gridForm, matrixForm:
		if r.floors.text != "1" {
			return []expr{r.floors, r.rows, r.cols}
		}
		return []expr{r.rows, r.cols}
	case repeatForm:
		item := r.item()
		if item != nil && len(item.names) > 1 {
			return []expr{r.count, literal(len(item.names))}
		} else if item != nil {
			return append([]expr{r.count}, item.axes()...)
		}
	}
	return nil
}

// axisOf returns the first axis whose length is the named number plus a constant, or -1.
func (r *rule) axisOf(name string) int {
	return slices.IndexFunc(r.axes(), func(e expr) bool {
		const far = 1000
		return slices.Equal(e.names, []string{name}) && e.eval(scope{name: far})-e.eval(nil) == far
	})
}

// isJoined reports whether the rule's rows are strings.
func (r *rule) isJoined() bool { return (r.form == gridForm || r.form == matrixForm) && !r.spaced }

// hasText reports whether what is innermost in the rule's arrays is strings, and not numbers.
func (r *rule) hasText() bool {
	if r.form == repeatForm {
		return r.item().hasText()
	}
	return r.form == wordForm || r.isJoined() || slices.ContainsFunc(r.symbols, func(s symbol) bool { return !s.numeric })
}
