package class

import (
	"cmp"
	_ "embed"
	"encoding/csv"
	"html/template"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
)

var words = map[string]struct{ en, ko string }{
	"title":           {"Class report", "학급 보고서"},
	"reader":          {"reader", "이름"},
	"file":            {"file", "파일"},
	"total":           {"solved", "푼 문제 수"},
	"status":          {"solved", "해결 여부"},
	"attempts":        {"attempts", "제출 횟수"},
	"when":            {"when", "푼 시각"},
	"solved":          {"yes", "해결"},
	"unsolved":        {"no", "미해결"},
	"unconfirmed":     {"unconfirmed", "확인 불가"},
	"results":         {"Results", "결과"},
	"about":           {"Every stored solution was judged again. Attempts and times are as the readers' files give them. Exercises that nobody has begun are left out.", "저장된 풀이는 모두 다시 채점했습니다. 제출 횟수와 시각은 각자의 파일에 적힌 그대로입니다. 아무도 시작하지 않은 문제는 뺐습니다."},
	"legend":          {"✓ solved, ✗ not solved, ? the file says solved but none of its programs passes. The number counts the attempts.", "✓ 해결, ✗ 미해결, ? 파일에는 해결로 되어 있지만 통과하는 코드가 없음. 숫자는 제출 횟수입니다."},
	"mistakes":        {"The commonest mistakes", "자주 틀린 곳"},
	"counterexamples": {"Counterexamples", "반례"},
	"hints":           {"Hints", "힌트"},
	"readers":         {"Readers: ", "인원: "},
	"unread":          {"Files that could not be read", "읽지 못한 파일"},

	"leftOut":    {"%s is left out: %s", "%s 파일은 뺐습니다: %s"},
	"missing":    {"there is no such file", "그런 파일이 없습니다"},
	"unreadable": {"it cannot be read: %v", "읽을 수 없습니다(%v)"},
	"large":      {"it is larger than %d MiB", "%d MiB보다 큽니다"},
	"notJSON":    {"it is damaged, cut short or not JSON", "손상되었거나 중간에 잘렸거나 JSON이 아닙니다"},
	"notExport":  {"it is not an export of Mazebook's", "미로책에서 내보낸 파일이 아닙니다"},
	"later":      {"its format has version %d, which needs a later Mazebook", "형식의 버전이 %d입니다. 더 새로운 미로책이 필요합니다"},
	"mistyped":   {"it is damaged: %s holds a value of the wrong kind (%s)", "손상되었습니다. %s에 종류가 맞지 않는 값(%s)이 있습니다"},
	"lacking":    {"it is damaged: it lacks its version or its cells", "손상되었습니다. 버전이나 셀 목록이 없습니다"},
	"otherBook":  {"it is of the book %.60q, not %.60q: give that book's folder with -content", "다른 책(%.60q)의 기록입니다. 이 책은 %.60q입니다. 그 책의 폴더를 -content로 지정하세요"},
}

// Say returns a word of the report in its language.
func (r *Report) Say(key string) string {
	if r.lang == "ko" {
		return words[key].ko
	}
	return words[key].en
}

// Solved counts the reader's solved exercises.
func (r *Reader) Solved() (n int) {
	for _, result := range r.Results {
		if result.Status == Solved {
			n++
		}
	}
	return n
}

// notText matches what a spreadsheet takes for a formula, or rewrites as a date or a shorter number.
var notText = regexp.MustCompile(`^\s*[=+\-@＝＋－＠]|^[\t\r]|^(0\d+|\d{12,}|\d+([-/:.eE]\d+)+)$`)

func asText(s string) string {
	if notText.MatchString(s) {
		return "'" + s
	}
	return s
}

// WriteCSV writes a row for each reader, and three columns for each exercise.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := [][]string{{r.Say("reader"), r.Say("file"), r.Say("total")}}
	for _, e := range r.Exercises {
		for _, column := range []string{"status", "attempts", "when"} {
			rows[0] = append(rows[0], asText(e.Name+" "+r.Say(column)))
		}
	}
	for _, reader := range r.Readers {
		row := []string{asText(reader.Name), asText(reader.File), strconv.Itoa(reader.Solved())}
		for _, result := range reader.Results {
			row = append(row, r.Say(string(result.Status)), result.Attempts, result.When)
		}
		rows = append(rows, row)
	}
	// Without a byte order mark, Korean Excel reads the file as CP949.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
}

//go:embed report.html
var pageSource string

var page = template.Must(template.New("").Parse(pageSource))

// A column is an exercise that somebody has begun.
type column struct {
	*Exercise
	Index, Solved          int
	Counterexamples, Hints []tally
}

// A tally is a text and how many readers were shown it.
type tally struct {
	Text    string
	Readers int
}

// WriteHTML writes one page that needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	var columns []column
	for i, e := range r.Exercises {
		c, begun := column{Exercise: e, Index: i}, false
		for _, reader := range r.Readers {
			if begun = begun || reader.Results[i].Status != Untouched; reader.Results[i].Status == Solved {
				c.Solved++
			}
		}
		if begun {
			c.Counterexamples = r.commonest(i, func(m Mistake) string { return m.Stdin })
			c.Hints = r.commonest(i, func(m Mistake) string { return m.Hint })
			columns = append(columns, c)
		}
	}
	return page.Execute(w, map[string]any{"Report": r, "Lang": r.lang, "Book": r.book.Covers[r.lang].Title, "Columns": columns})
}

func (r *Report) commonest(exercise int, textOf func(Mistake) string) (tallies []tally) {
	const shown, readable = 3, 2000
	counts := map[string]int{}
	for _, reader := range r.Readers {
		counted := map[string]bool{"": true}
		for _, m := range reader.Results[exercise].mistakes {
			if text := textOf(m); !counted[text] && len(text) <= readable {
				counted[text] = true
				counts[text]++
			}
		}
	}
	texts := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], len(a)-len(b), cmp.Compare(a, b))
	})
	for _, text := range texts[:min(shown, len(texts))] {
		tallies = append(tallies, tally{text, counts[text]})
	}
	return tallies
}
