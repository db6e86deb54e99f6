package markdown

import (
	"html"
	"strings"
	"testing"
)

func inline(tex string) string  { return Formula{TeX: tex}.html() }
func display(tex string) string { return Formula{TeX: tex, Display: true}.html() }

func TestMath(t *testing.T) {
	cases := []proseCase{
		{In: "$a_1 * b_2 * c$는 $n$th", HTML: inline("a_1 * b_2 * c") + "는 " + inline("n") + "th"},
		{In: "($a<b$, $ 2^k $, $`x`$, $\\$5$)", HTML: "(" + inline("a<b") + ", " + inline("2^k") + ", " + inline("x") + ", " + inline(`\$5`) + ")"},
		{In: "$5 buys $x$", HTML: "$5 buys " + inline("x")},
		{In: "$[0, n)$ $2N$개 $a\n+b$", HTML: inline("[0, n)") + " " + inline("2N") + "개 " + inline("a\n+b")},
		{In: "a\n$$\nx\n- y\n=\n\nz\n$$\nb", HTML: "a\n" + display("x\n- y\n=\n\nz") + "\nb"},
		{In: "a $$x\n$$\n\nb $$y$$ c", HTML: "a " + display("x") + "\nb " + display("y") + " c"},
		{In: "> $$\n> x\n> $$", HTML: "<blockquote>\n" + display("x") + "\n</blockquote>"},
		{In: "1. $$\n   x\n   $$\n2. y", HTML: "<ol><li>" + display("x") + "\n</li><li>y</li></ol>"},
		{In: "```math\nx\n```", HTML: display("x")},
		{In: "\\begin{align}\nx \\\\\n\\end{align}", HTML: display("\\begin{align}\nx \\\\\n\\end{align}")},
		{In: "|a|\n|-|\n|$\\|x\\|$|", HTML: "<td>" + inline("|x|") + "</td>"},
		{In: "\\$x$ `$x$`", HTML: "$x$ <code>$x$</code>"},
		{In: "$5 or `a$`", HTML: "$5 or <code>a$</code>"},
	}
	for _, text := range []string{"$5 and $10", "$5\u00a0or\u00a0$x", "$5-$10", "$5,000/$6,000", "US$5 or US$", "5$와 10$", "$5에서10$", "$5 a day or 30$",
		"$HOME/$USER", "$a:${b}", "$ ls $ cd", "$", "$$", "$$$ and $$$", "$$ is the pid", "$5 ($.50)"} {
		cases = append(cases, proseCase{In: text, HTML: text})
	}
	checkProse(t, cases)
}

func TestAlerts(t *testing.T) {
	box := func(kind, title, body string) string {
		return `<div class="alert ` + kind + `" role="note"><p class="alert-title">` + title + "\n" + body + "\n</div>"
	}
	checkProse(t, []proseCase{
		{In: "> [!WARNING]  \n> a", HTML: box("warning", "Warning", "a")},
		{In: "> [!tip]\n>\n> [!NOTE]", HTML: box("tip", "Tip", "[!NOTE]")},
		{In: "> [!NOTE] a *b*", HTML: box("note", "Note", "a <em>b</em>")},
		{In: "> [!NOTE] T\n> a", HTML: box("note", "T", "a")},
		{In: "> [!WARN]\n> a", HTML: "<blockquote>\n[!WARN]\na\n</blockquote>", Warning: "no kind of alert"},
		{In: ":::danger <i>\na\n:::\nb", HTML: box("caution", "&lt;i&gt;", "a") + "\nb"},
		{In: "::: {.callout-tip title=\"T\"}\na\n:::", HTML: box("tip", "T", "a")},
		{In: ":::{note}\n:::tip[T]\na\n:::\nb\n:::", HTML: box("note", "Note", box("tip", "T", "a")+"\nb")},
		{In: ":::note\n```\n:::\n```\na\n:::", HTML: box("note", "Note", "<pre><code>:::\n</code></pre>a")},
		{In: ":::note\na", HTML: box("note", "Note", "a"), Warning: "never closed"},
		{In: "!!! info \"T\"\n    a\n\n\tb\n\nc", HTML: box("note", "T", "a\nb") + "\nc"},
		{In: "??? tip\n    a", HTML: "<details class=\"alert tip\"><summary>Tip</summary>\na\n</details>"},
		{In: "!!! 주의", HTML: "!!! 주의"},
	})
}

func TestTasksAndFootnotes(t *testing.T) {
	checkProse(t, []proseCase{
		{In: "1. [X] a *b*\n2. [x](y)", HTML: `<ol><li><label class="task"><input type="checkbox" disabled checked>a <em>b</em></label></li><li><a href="y">x</a></li></ol>`},
		{In: "[ ] a [^x]", HTML: "[ ] a [^x]"},
		{In: "a[^큐]\n\n[^큐]: b", HTML: `a<sup class="footnote-mark"><a id="fn:1:1" href="#fn:1" role="doc-noteref">1</a></sup>` + "\n" +
			`<ol class="footnotes" aria-label="Footnotes"><li id="fn:1">b <a href="#fn:1:1" role="doc-backlink" aria-label="Back to the text">↑</a>` + "\n</li></ol>"},
		{In: "[^a]: b", Warning: "nothing refers"},
		{In: "```mermaid\na\n```", HTML: "<pre><code>a\n</code></pre>", Warning: "not drawn"},
		{In: "a[lo:mid:hi] :white_check_mark:", HTML: "a[lo:mid:hi] :white_check_mark:", Warning: "emoji"},
	})
}

func TestHarmlessTags(t *testing.T) {
	const fold = `<details class="fold">`
	checkProse(t, []proseCase{
		{In: "a<br>b<BR/>c</br>H<sub>*2*</sub><kbd>K</kbd>", HTML: "a<br>b<br>c<br>H<sub><em>2</em></sub><kbd>K</kbd>"},
		{In: "a\n<hr/>\nb", HTML: "a\n<hr>\nb"},
		{In: "<details>a\n</details>\n---\n<br>\n---", HTML: fold + "a\n</details><hr>\n<br>\n<hr>"},
		{In: "<table border=1>\n  <tr>\n    <td rowspan='2' align=center>*a*</td><th><ol><li>b</li></ol></th>\n  </tr>\n</table>",
			HTML: `<table><tr><td rowspan="2" style="text-align:center"><em>a</em></td><th><ol><li>b</li></ol></th></tr></table>`},
		{In: "|a|\n|-|\n|<td>b</td>|", HTML: "<td>&lt;td&gt;b&lt;/td&gt;</td>", Warning: "out of place"},
		{In: "<details><summary>s</summary>a</details>", HTML: fold + "<summary>s</summary>a\n</details>"},
		{In: "<details>\n<summary>s</summary>\n\n1. a\n</details>\n\nb", HTML: fold + "<summary>s</summary><ol><li>a</li></ol></details>b"},
		{In: "|a|\n|-|\n|<details>b</details>|", HTML: "<td>" + fold + "b</details></td>"},
		{In: `<img src="a b.png" alt='"' width=30px height="x">`, HTML: `<img src="a%20b.png" alt="&quot;" width="30">`},
		{In: `<a href="b">e</a>`, HTML: `<a href="b">e</a>`},
		{In: `<a name='"x'></a><a id=y>z <a href="b?c&amp;d">e</a>`, HTML: `<a id="&#34;x"></a><a id="y"></a>z <a href="b?c&amp;d">e</a>`},
		{In: "## <a name=a></a>a", HTML: `<h2 id="a">a</h2>`},
		{In: "<!-- a\n\n```go\n```\n--> b <!-- c --> d\n\n<!-- e -->", HTML: "b  d"},
		{In: "<!-- a -->\n# T", HTML: `<h1 id="t">T</h1>`},
	})
}

func TestHostileHTMLStaysText(t *testing.T) {
	for _, text := range []string{
		`<img src=x onerror=alert(1)>`, `<img src="x" style="position:fixed">`, `<img/src=x/onerror=alert(1)>`, `<b onclick="x">a</b>`,
		`<details ontoggle=alert(1) open>a</details>`, `<a href="x" onmouseover="y">a</a>`, `<div class="cell" data-cell="a">b</div>`,
		`<span data-tex="inline">a</span>`, `<svg onload=alert(1)>`, `<iframe src=x></iframe>`, `<style>a{}</style>`, `<form><input></form>`,
		`<math><mi>a</mi></math>`, `<base href=x>`, `</div></details></main>`, `<details>`, `<table><tr><td>a</td></tr>`, `List<B> and Map<I>`, `<?php x ?>`, `<![CDATA[x]]>`,
	} {
		d := Parse(text)
		if got := brief(d); strings.Contains(got, "<") || html.UnescapeString(got) != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestAFirstHeadingThatIsTheTitleIsShownOnce(t *testing.T) {
	for text, want := range map[string]string{
		"## a\n## b": `<h1 id="a">a</h1><h2 id="b">b</h2>`,
		"<details><summary><h2>a</h2></summary></details>": `<details class="fold"><summary><h2 id="a">a</h2></summary></details>`,
		"x\n\n### a":                   `<h1 id="a">a</h1>x`,
		"<h1 align=center>a</h1>\n\nx": `<h1 id="a">a</h1>x`,
		"---\ntitle: a\n---\n## a":     `<h1 id="a">a</h1>`,
		"---\ntitle: b\n---\n## a":     `<h2 id="a">a</h2>`,
	} {
		d := Parse(text)
		if d.PromoteHeading(); brief(d) != want {
			t.Errorf("%q became %s, want %s", text, brief(d), want)
		}
	}
}
