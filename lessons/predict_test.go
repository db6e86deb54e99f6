package lessons

import (
	"strings"
	"testing"
)

// question has its first choice on line 2.
func question(choices ...string) string {
	return "> **Predict.** Which?\n> - " + strings.Join(choices, "\n> - ") + "\n\n"
}

func TestPredictionBelongsToTheNextCell(t *testing.T) {
	book := files{"ko/a.md": question("[ ] *아니요*, '<2>'", "[X] '1'") + fenced("go id=a", "A") +
		"> **예측해 보세요.** 목록:\n> - 하나\n\n" + fenced("go id=b", "B") + "> **Predict.** Nothing.\n\n## Next\n" + fenced("go id=c", "C"),
	}.load(t)
	checkFaults(t, book.Faults)
	checkFaults(t, book.Warnings, "ko/a.md:14: no cell below it")
	cells := book.Page("ko/a.html").Cells
	a, b := cells[0].Prediction, cells[1].Prediction
	checkEqual(t, flat(a.Question), "<p>Which?</p>")
	checkEqual(t, a.Choices, []Choice{{"<em>아니요</em>, <code>&lt;2&gt;</code>", false, 2, "<2>"}, {"<code>1</code>", true, 3, "1"}})
	checkEqual(t, []any{flat(b.Question), len(b.Choices)}, []any{"<p>목록:</p><ul><li>하나</li></ul>", 0})
	checkEqual(t, cells[2].Prediction, nil)
}

func TestChoicesAreCheckedAgainstTheRun(t *testing.T) {
	for _, c := range []struct{ first, second, options, output, want string }{
		{"[x] 'dist' is '15'", "[ ] '1'", "", "15 -1 1.5", ""},
		{"[x] '1 2'", "[ ] Neither", "", "[1   2]", ""},
		{"[x] 'runtime_error'", "[ ] 'false'", "expect=runtime_error", "runtime_error", ""},
		{"[x] '9'", "[ ] '15'", "", "19", `2: says "9", but cell a shows "19"`},
		{"[x] '1'", "[ ] '2'", "", "1\n2", "3: shows that too"},
		{"[x] '2'", "[ ] '1'", "answer=2", "1\n2", ""},
		{"[x] '2'", "[ ] '3'", "answer=1:2", "3 2 3", ""},
		{"[x] '2'", "[ ] Other", "answer=1:1", "3 2", "2: but cell a shows"},
		{"[x] '2'", "[ ] Other", "answer=9:9", "2", `2: shows ""`},
		{"[x] '2'", "[ ] Other", "answer=0", "2", "5: bad answer"},
		{"[x] Yes", "[ ] No", "", "1", "2: needs a `code span`"},
		{"[ ] '2'", "[ ] '3'", "", "1", "1: with 0 marked"},
		{"one", "two", "answer=1", "1", "5: answer= has no use"},
	} {
		_, _, faults := verify(t, files{
			"en/a.md": question(c.first, c.second) + fenced("go id=a "+c.options, "A") + fenced("input", c.output),
		}, echo)
		if c.want == "" {
			checkFaults(t, faults)
		} else {
			checkFaults(t, faults, "en/a.md:"+c.want)
		}
	}
}
