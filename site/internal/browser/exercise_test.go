package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var practice = os.DirFS("testdata/exercises")

func openPractice(t *testing.T) *Tab {
	url := Serve(t, practice).URL
	tab := NewTab(t)
	tab.Open(url + "/en/practice.html")
	return tab
}

func (c Cell) submit(verdict string) {
	c.tab.t.Helper()
	c.Click("submit")
	c.tab.Wait(Element(c.Role("verdict"))+".dataset.verdict", verdict)
}

func (tab *Tab) waitHidden(selector string) {
	tab.t.Helper()
	tab.Wait(Element(selector)+".checkVisibility()", false)
}

func TestWrongAnswerLeadsToTheStepView(t *testing.T) {
	t.Parallel()
	base := ServeBook(t)
	for lang, wrong := range map[string]string{"ko": "틀렸습니다", "en": "Wrong answer"} {
		t.Run(lang, func(t *testing.T) {
			tab := NewTab(t)
			tab.Resize(360, 740)
			tab.Open(base + "/" + lang + "/bfs.html")
			Eval[any](tab, `addEventListener("mazebook:solved", event => { window.solved = event.detail.id })`)
			const exercise = `[data-exercise="mend-directions"]`
			cell := tab.Cell("mend-directions")
			cell.submit("wrong_answer")
			tab.WaitText(cell.Role("verdict"), wrong)
			tab.WaitFor(cell.Role("counterexample") + " canvas")
			tab.Wait("document.documentElement.scrollWidth", 360)
			text := func(role string) string { return Eval[string](tab, Element(cell.Role(role))+".textContent") }
			input, got, want := text("input"), text("got"), text("want")
			if got != "0\n" || want == got {
				t.Errorf("the starter printed %q for %q, and the right answer is %q", got, input, want)
			}

			cell.Click("watch-failure")
			tab.WaitFor(cell.Role("steps") + " .steps-layer canvas")
			tab.Wait(Element(cell.Role("stdin"))+".value", input)
			cell.WaitStatus("ok")
			cell.WaitOutput(got)
			tab.waitHidden(exercise + " .exercise-solved")

			for _, help := range []string{" > .help", " > .help > .help", " > .help > .help > .help"} {
				tab.Click(exercise + help + " > summary")
			}
			tab.Click(exercise + ` [data-action="use-solution"]`)
			tab.WaitFor(cell.Role("verdict") + ` [data-tone="stale"]`)
			cell.submit("accepted")
			tab.WaitFor(exercise + " .exercise-solved")
			tab.Wait("window.solved", "mend-directions")
		})
	}
}

func TestAWrongDistanceOpensAtItsStep(t *testing.T) {
	t.Parallel()
	tab := NewTab(t)
	tab.Open(ServeBook(t) + "/en/bfs.html")
	cell := tab.Cell("mend-directions")
	cell.Edit(`var n, m int
fmt.Scan(&n, &m)
rows := make([]string, n)
for i := range rows {
	fmt.Scan(&rows[i])
}
var far [100][100]int
far[0][0] = 1
for q := [][2]int{{0, 0}}; len(q) > 0; q = q[1:] {
	for _, d := range [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		r, c := q[0][0]+d[0], q[0][1]+d[1]
		if r >= 0 && r < n && c >= 0 && c < m && rows[r][c] == '1' && far[r][c] == 0 {
			far[r][c] = far[q[0][0]][q[0][1]] + 1 + r*c
			q = append(q, [2]int{r, c})
		}
	}
}
fmt.Println(far[n-1][m-1])`)
	cell.submit("wrong_answer")
	tab.WaitText(cell.Role("hint"), "cell (1, 1): your program has 4")
	cell.Click("watch-failure")
	tab.WaitText(cell.Role("words"), "Line 13: far[1][1] = 4")
}

func TestSmallExerciseIsCheckedOnEveryInput(t *testing.T) {
	t.Parallel()
	tab := openPractice(t)
	cell := tab.Cell("small")
	cell.Run("ok")
	tab.Wait(Element(cell.Role("sample-check")+" pre")+".textContent", "2\n")

	cell.Edit("fmt.Println(2)")
	cell.Run("ok")
	tab.WaitText(cell.Role("sample-check"), "Right for this input")
	cell.submit("wrong_answer")
	tab.WaitText(cell.Role("want"), "-10")

	cell.Edit("fmt.Println(missing)")
	cell.submit("compile_error")
	tab.WaitText(cell.Role("verdict"), "undefined: missing")

	cell.Edit("var a int\nfmt.Scan(&a)\nfmt.Print(a+a, \"  \")")
	cell.submit("accepted")
	tab.WaitFor(`[data-exercise="small"][data-solved]`)
}

func TestAnExportHasTheNameAndTheAttempts(t *testing.T) {
	t.Parallel()
	tab := openPractice(t)
	cell := tab.Cell("small")
	cell.submit("wrong_answer")
	tab.Cell("free").Edit("func double(n int) int { return n + n }")
	cell.Edit("var a int\nfmt.Scan(&a)\nfmt.Println(double(a))")
	cell.submit("accepted")
	cell.Edit("// later")
	tab.Click(`[data-action="work"]`)
	tab.Replace(workDialog+` [data-role="name"]`, " 김 하나/<b> ")
	file := download(t, tab, workDialog+` [data-action="export"]`, "*-김-하나-b-2*.json")
	for _, part := range []string{`"name": "김 하나/<b>"`, `"attempts": 2`, `Println(double(a))`, `"id": "free"`, `"mistakes"`} {
		if !strings.Contains(file, part) {
			t.Errorf("the export lacks %s:\n%s", part, file)
		}
	}
	reload(tab)
	tab.Click(`[data-action="work"]`)
	tab.Wait(Element(workDialog+` [data-role="name"]`)+".value", "김 하나/<b>")
}

func TestAnExportWithAttemptsOpensWhole(t *testing.T) {
	t.Parallel()
	tab, file := openPractice(t), formatSample(t, "export-1-attempts.json")
	tab.Click(`[data-action="work"]`)
	importFile(tab, file)
	tab.WaitFor(`[data-exercise="small"][data-solved]`)
	type work struct{ Cells []any }
	var want, got work
	json.Unmarshal([]byte(file), &want)
	if again := export(t, tab, workDialog); json.Unmarshal([]byte(again), &got) != nil || !reflect.DeepEqual(got, want) || strings.Contains(again, "하나") {
		t.Errorf("exported again:\n%s", again)
	}
}

func TestCounterexampleKeepsATypedInput(t *testing.T) {
	t.Parallel()
	tab := openPractice(t)
	cell := tab.Cell("own")
	cell.Edit("var a, b int\nfmt.Scan(&a, &b)\nfmt.Println(max(a+b, 1))")
	tab.Replace(cell.Role("stdin"), "123 456")
	cell.submit("wrong_answer")
	cell.Click("watch-failure")
	cell.waitInput("-5 5\n")
	// It is among the mistakes that a teacher's report counts, but it is not the reader's input.
	tab.Wait(`Object.values(localStorage).some(text => JSON.stringify({...JSON.parse(text), mistakes: 0}).includes("-5 5"))`, false)
	cell.restoreLatest()
	cell.waitInput("123 456")
}

func TestProblemsPageJudgesAPastedProgram(t *testing.T) {
	t.Parallel()
	tab := openPractice(t)
	tab.Click(`.turn [rel="next"]`)
	tab.WaitText("main h2", "Sum of <two>")
	cell := tab.Cell("problem-sum")
	cell.Edit("for {\n}")
	cell.submit("judging")
	cell.Click("stop-judging")
	tab.waitHidden(cell.Role("verdict"))

	cell.Edit("package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"<i>3\") }")
	cell.submit("wrong_answer")
	tab.WaitText(cell.Role("got"), "<i>3")
	cell.Edit("var a, b int\nfmt.Scan(&a, &b)\nfmt.Println(a + b)")
	cell.submit("accepted")
	tab.WaitText(cell.Role("verdict"), "Cases passed: 2 of 2")
}

func TestSkippedCasesAndABrokenStreamAreExplained(t *testing.T) {
	t.Parallel()
	playground := Serve(t, practice).Config.Handler
	replies := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/judge") {
			fmt.Fprintln(w, <-replies)
			return
		}
		playground.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	tab := NewTab(t)
	tab.Open(server.URL + "/en/practice.html")
	cell := tab.Cell("own")

	replies <- `{"progress":{"stage":"cases","done":1,"total":2}}`
	cell.Click("submit")
	tab.WaitText(cell.Role("notice"), "playground")
	tab.waitHidden(cell.Role("verdict"))

	replies <- `{"verdict":"accepted","total":2,"diagnostics":[],"cases":[{"name":"a","verdict":"accepted"},{"name":"b","verdict":"skipped"}]}`
	cell.submit("accepted")
	tab.WaitText(cell.Role("verdict"), "Cases passed: 1 of 2")
	tab.WaitText(cell.Role("skipped"), "Cases skipped: 1.")

	replies <- `{"verdict":"wrong_answer","total":9,"diagnostics":[],"cases":[{"name":"a","verdict":"accepted"},{"name":"b","verdict":"wrong_answer"}]}`
	cell.submit("wrong_answer")
	tab.WaitText(cell.Role("verdict"), "Stopped at case 2 of 9")
}

func TestPredictionHidesTheAnswerUntilCommitted(t *testing.T) {
	t.Parallel()
	tab := openPractice(t)
	const question = `[data-predict="choice"]`
	cell := tab.Cell("choice")
	tab.waitHidden(cell.Role("output"))
	tab.Wait(Element(question+" + p")+".inert", true)
	tab.Wait(Element("#free")+".inert", false)

	Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	tab.WaitFor(cell.Role("output"))
	tab.Wait("getComputedStyle("+Element(question+" + p")+").filter", "none")
	tab.SystemTheme("light")

	Eval[any](tab, Element(question+" input")+".focus()")
	tab.Press(" \t" + kb.Enter)
	cell.WaitStatus("ok")
	tab.WaitFor(cell.Role("output"))
	tab.WaitText(cell.Role("prediction"), "Your prediction: A fraction, 0.5Not this time. The answer: A whole number, 1")
	tab.Wait("document.activeElement.dataset.role", "prediction")
	tab.Wait(Element(question+" + p")+".inert", false)

	tab.Click(question + ` [data-action="predict-again"]`)
	tab.waitHidden(cell.Role("output"))
	tab.Press(" \t" + kb.Enter)
	tab.WaitText(cell.Role("prediction"), "Not this time")
	cell.Click("reset")
	tab.waitHidden(cell.Role("output"))
	tab.Click(question + " [data-right]")
	tab.Click(question + ` [data-action="commit"]`)
	tab.WaitText(cell.Role("prediction"), "You were right")

	free := tab.Cell("free")
	tab.waitHidden(free.Role("output"))
	tab.Replace(`[data-predict="free"] input`, "<b>8</b>")
	free.Run("ok")
	tab.WaitFor(free.Role("output"))
	tab.WaitText(free.Role("prediction"), "<b>8</b>")
}

func TestHintsOpenInOrderWithScriptsOff(t *testing.T) {
	t.Parallel()
	url := Serve(t, practice).URL
	tab := NewTab(t)
	Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	tab.Open(url + "/en/practice.html")
	tab.WaitFor(tab.Cell("choice").Role("output"))
	for _, help := range []string{".help", ".help .help", ".help .help .help"} {
		tab.WaitFor(help + " > summary")
		tab.waitHidden(help + " > :last-child")
		Eval[any](tab, Element(help+" > summary")+".focus()")
		tab.Press(kb.Enter)
	}
	tab.WaitFor(`[data-role="solution"]`)
}

func TestCopyAsOneFile(t *testing.T) {
	t.Parallel()
	tab := openPractice(t)
	// The system's clipboard belongs to whoever runs the tests.
	Eval[any](tab, `void (navigator.clipboard.write = async ([item]) => { window.copied = await (await item.getType("text/plain")).text() })`)
	tab.Cell("free").Edit("func double(n int) int {return n+n}")
	cell := tab.Cell("small")
	cell.Edit("fmt.Println(double( 1 ))")
	const want = "package main\n\nimport \"fmt\"\n\nfunc double(n int) int { return n + n }\n\nfunc main() {\n\tfmt.Println(double(1))\n}\n"
	cell.Click("copy")
	tab.Wait("window.copied", want)
	tab.WaitText(cell.Role("one-file"), "Copied")

	Eval[any](tab, `void (navigator.clipboard.write = undefined)`)
	cell.Click("copy")
	tab.Wait("document.activeElement.value", want)

	cell.Edit("fmt.Println(missing)")
	cell.Click("copy")
	tab.WaitText(cell.Role("one-file"), "undefined: missing")
}

func TestSolvedAndPredictedOutliveAReload(t *testing.T) {
	t.Parallel()
	tab := openPractice(t)
	tab.Click(`[data-predict="choice"] [data-right]`)
	tab.Click(`[data-predict="choice"] [data-action="commit"]`)
	cell := tab.Cell("small")
	cell.Edit("var a int\nfmt.Scan(&a)\nfmt.Println(2 * a)")
	cell.submit("accepted")
	Run(tab, chromedp.Reload())
	tab.WaitText(tab.Cell("choice").Role("prediction"), "You were right.")
	tab.WaitFor(`[data-exercise="small"] .exercise-solved`)
	tab.waitHidden(tab.Cell("free").Role("output"))
}
