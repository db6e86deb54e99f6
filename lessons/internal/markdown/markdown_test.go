package markdown

import (
	"encoding/json"
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/internal/textfile"
)

type proseCase struct {
	In, HTML, Title string
	Warning, Fault  string // part of the one message that the text earns
}

var (
	frame      = regexp.MustCompile(`(?s)</?p>| data-heading="\d+"|<table>.*<tbody>\n<tr>|</tr>\n</tbody>\n</table>`)
	betweenTag = regexp.MustCompile(`(</?(?:h\d|ol|li|td)[^>]*>)\n`)
)

// brief renders a page without paragraph tags and with only a table's body cells.
func brief(d *Document) string {
	pieces := d.Render()
	var out string
	if d.Top != nil {
		out = `<h1 id="` + d.Top.ID + `">` + d.Top.HTML + "</h1>"
	}
	for i, code := range d.Code {
		out += pieces[i] + "<pre><code>" + html.EscapeString(code.Text) + "</code></pre>"
	}
	out += pieces[len(d.Code)]
	return strings.TrimSpace(betweenTag.ReplaceAllString(frame.ReplaceAllString(out, ""), "$1"))
}

func checkProse(t *testing.T, cases []proseCase) {
	for _, c := range cases {
		t.Run(c.In, func(t *testing.T) {
			text, err := textfile.Clean([]byte(c.In))
			if err != nil {
				t.Fatal(err)
			}
			d := Parse(text)
			if got := brief(d); got != c.HTML {
				t.Errorf("got  %q\nwant %q", got, c.HTML)
			}
			if d.Title != c.Title {
				t.Errorf("title = %q, want %q", d.Title, c.Title)
			}
			checkNote(t, "warning", d.Warnings, c.Warning)
			checkNote(t, "fault", d.Faults, c.Fault)
		})
	}
}

func checkNote(t *testing.T, kind string, notes []Note, want string) {
	t.Helper()
	if want == "" && len(notes) > 0 || want != "" && (len(notes) != 1 || !strings.Contains(notes[0].Message, want)) {
		t.Errorf("got %v, want the %s %q", notes, kind, want)
	}
}

// Where valid CommonMark surprises a Korean author, prose.json has two cases in
// a row: the careless text with what it gives, then the right way to write it.
func TestKoreanProse(t *testing.T) {
	data, err := os.ReadFile("testdata/prose.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []proseCase
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	checkProse(t, cases)
}

func TestHTMLStaysText(t *testing.T) {
	checkProse(t, []proseCase{
		{In: "<script>alert(1)</script>", HTML: "&lt;script&gt;alert(1)&lt;/script&gt;", Warning: "raw HTML"},
		{In: "<div>\n*a*", HTML: "&lt;div&gt;\n<em>a</em>", Warning: "raw HTML"},
		{In: "<!-- note", HTML: "&lt;!-- note", Warning: "never closed"},
		{In: "# <b>a", HTML: `<h1 id="ba">&lt;b&gt;a</h1>`, Warning: "raw HTML"},
		{In: `## a {style="color:red"}`, HTML: `<h2 id="a-stylecolorred">a {style=&quot;color:red&quot;}</h2>`},
		{In: `[a](b '"><i>')`, HTML: `<a href="b" title="&quot;&gt;&lt;i&gt;">a</a>`},
	})
}

func TestHeadingIDs(t *testing.T) {
	checkProse(t, []proseCase{
		{In: "## struct{}", HTML: `<h2 id="struct">struct{}</h2>`},
		{In: "## `dist`는 [왜](x) **Go**?", HTML: `<h2 id="dist는-왜-go"><code>dist</code>는 <a href="x">왜</a> <strong>Go</strong>?</h2>`},
		{In: "## ?", HTML: `<h2 id="heading">?</h2>`},
		{In: "큐 {#a_b_c}\n--", HTML: `<h2 id="a_b_c">큐</h2>`},
		{In: "## a\n## a\n## a-1", HTML: `<h2 id="a">a</h2><h2 id="a-1">a</h2><h2 id="a-1-1">a-1</h2>`},
		{In: "## a\n## b {#a}", HTML: `<h2 id="a-1">a</h2><h2 id="a">b</h2>`},
		{In: "## a {#x}\n## b {#x}", HTML: `<h2 id="x">a</h2><h2 id="b">b</h2>`, Fault: "repeated heading id"},
	})
}

func TestFrontMatter(t *testing.T) {
	checkProse(t, []proseCase{
		{In: "---\n---\na", HTML: "a"},
		{In: "\n--- \n# note\ntitle: 2178\n...\na", HTML: "a", Title: "2178"},
		{In: "---\ntitle: \"a\" # note\n---", Title: "a"},
		{In: "---\ntitle: >\n  a\n  b\n---", Title: "a b"},
		{In: "---\n\nplain\n\n---", HTML: "<hr>\nplain\n<hr>"},
		{In: "---\ntitle: #1\n---", Warning: "title is cut"},
		{In: "---\ntitel: a\n---", Warning: `"titel" is ignored`},
		{In: "---\ntitle: [a]\n---", Fault: "must be text"},
		{In: "---\ntitle:a\n---", Fault: "space after the colon"},
		{In: "---\ntitle: a\ntitle: b\n---", Title: "a", Fault: "given twice"},
		{In: "---\ntitle: a", HTML: "<hr>\ntitle: a", Fault: "never closed"},
	})
}

func TestLostText(t *testing.T) {
	checkProse(t, []proseCase{
		{In: "```\na", HTML: "<pre><code>a\n</code></pre>", Warning: "never closed"},
		{In: "|a|b|\n|-|-|\n|1||3|", HTML: "<td>1</td><td></td>", Warning: "more cells"},
		{In: "|a|b|\n|-|-|\n|||3|", HTML: "<td></td><td></td>", Warning: "more cells"},
		{In: "|a|b|\n|-|-|\n||2|", HTML: "<td></td><td>2</td>"},
		{In: "|a|b|\n|-|-|\n|1|2| |", HTML: "<td>1</td><td>2</td>"},
	})
}
