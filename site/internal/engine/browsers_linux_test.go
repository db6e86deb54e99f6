package engine_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/browser"
)

func TestMainFlowsInOtherBrowsers(t *testing.T) {
	search, err := os.ReadFile("../../../cmd/internal/playgroundtest/testdata/maze.go")
	check(t, err)
	content := fstest.MapFS{"en/01-first.md": {Data: []byte("# First\n\n```go id=sum\nfmt.Println(1 + 2)\n```\n\n" +
		"```go id=bfs shape=maze trace\n" + string(search) + "```\n\n```input\n2 3\n110\n011\n```\n\n" +
		"```go id=solve problem=double\nfmt.Println(0)\n```\n")}}
	// A pair alone takes one run. WebKit is slow to start the dozens that shrinking takes.
	content["problems/double/one.in"], content["problems/double/one.out"] = &fstest.MapFile{Data: []byte("1\n")}, &fstest.MapFile{Data: []byte("2\n")}
	for name, start := range map[string]func(testing.TB) *driver{"Firefox": startFirefox, "WebKit": startWebKit} {
		t.Run(name, func(t *testing.T) {
			d := start(t)
			for _, root := range []string{browser.Serve(t, content).URL, buildBook(t, content, patient).url} {
				t.Log(root)
				followMainFlows(d, root+"/en/first.html")
				if advised := d.eval(`/seven days/.test(document.querySelector("main").innerText)`); advised != fmt.Sprint(name == "WebKit") {
					t.Errorf("advised to export: %s", advised)
				}
			}
		})
	}
}

func followMainFlows(d *driver, page string) {
	const sum, bfs, solve = `[data-cell="sum"]`, `[data-cell="bfs"]`, `[data-cell="solve"]`
	const editor, output = ` [data-role="editor"] .cm-content`, ` [data-role="output"]`
	press := func(cell, action string) { d.click(cell + ` [data-action="` + action + `"]`) }
	edit := func(source string) {
		d.waitText(sum+editor, "")
		d.eval(`(field => {
			field.focus();
			getSelection().selectAllChildren(field);
			document.execCommand("insertText", false, ` + asJSON(source) + `);
		})(` + browser.Element(sum+editor) + ")")
		d.waitText(sum+"[data-stale]"+editor, source)
	}
	d.open(page)
	edit(`fmt.Println("미로",6*7)`)
	press(sum, "run")
	d.waitText(sum+output, "미로 42")
	press(sum, "format")
	d.waitText(sum+editor, `"미로", 6*7`)

	press(bfs, "watch-run")
	d.waitText(bfs+`[data-status="ok"] .steps-stage canvas`, "")
	press(bfs, "last")
	d.waitText(bfs+` [data-role="words"]`, "It reached the goal (1, 2), distance 4.")

	press(solve, "submit")
	d.waitText(solve, "Wrong answer")

	d.open(page)
	d.waitText(sum+editor, `"미로", 6*7`)
	edit("for {}")
	press(sum, "run")
	d.waitText(sum+`[data-status="running"]`, "")
	press(sum, "stop")
	d.waitText(sum+`[data-status="stopped"]`, "")
}

// In WebKit, ending a worker does not end WebAssembly that calls no JavaScript.
func TestAStoppedProgramRestsInWebKit(t *testing.T) {
	d := startWebKit(t)
	// A program's first output shows that it is under way.
	d.open(browser.EnginePage(t, buildBook(t, smallBook, patient).dir, `
		const { Worker: Plain } = window;
		window.Worker = class extends Plain {
			constructor(script) {
				super(script);
				this.addEventListener("message", ({ data }) => data.kind === "stdout" && (document.title = "running"));
			}
		};
		window.begin = (request) => {
			document.title = "";
			window.stopper = new AbortController();
			engine.run(request, stopper.signal).catch(() => {});
		};`))
	for _, endless := range []string{
		"for {}",
		"n := 0\nif n > 5 { goto b }\na: n++\nb: n--\ngoto a",
		"func fib(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }\nfib(99)",
	} {
		d.eval("begin(" + asJSON(run.Request{Source: "fmt.Println()\n" + endless}) + ")")
		d.waitText("title", "running")
		if !d.isBusy() {
			t.Errorf("%s\ndoes not keep the browser busy", endless)
		}
		d.eval("stopper.abort()")
		waitUntil(t, "the browser to rest after stopping\n"+endless, func() bool { return !d.isBusy() })
	}
}

// It measures a search that is 10,000 calls deep, against the usual time limit.
func BenchmarkRecursionInOtherBrowsers(b *testing.B) {
	for name, start := range map[string]func(testing.TB) *driver{"Firefox": startFirefox, "WebKit": startWebKit} {
		b.Run(name, func(b *testing.B) {
			d := start(b)
			d.open(browser.EnginePage(b, buildBook(b, smallBook, patient).dir, ""))
			var shares []float64
			for b.Loop() {
				d.eval(`void (document.title = "", runAll([` + asJSON(run.Request{Source: "var seen [100][100]bool\nfunc dfs" + dfsBody}) + `], 1).then(([result]) => document.title = JSON.stringify(result)))`)
				d.waitText("title", "status")
				var got result
				if check(b, json.Unmarshal([]byte(d.eval("document.title")), &got)); got.Stdout != "10000\n" {
					b.Fatal(got.Status)
				}
				shares = append(shares, got.Millis/1000/run.DefaultLimits().Time.Seconds())
				waitUntil(b, "the next worker to be ready", func() bool { return !d.isBusy() })
			}
			slices.Sort(shares)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(shares[b.N/2], "median/limit")
			b.ReportMetric(shares[b.N-1], "slowest/limit")
		})
	}
}
