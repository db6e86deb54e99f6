package pages

import (
	"strings"
	"testing"
)

func TestPrintPageBindsItsParts(t *testing.T) {
	const cell = "\n\n'''go id=x\n// id=\"x\" <a href=\"y\">\n'''\n"
	page := render(t, load(t, map[string]string{
		"ko/01-a.md":    "# 가\n\n## 큐\n\n[1](#큐) [2](02-나.md) [3](02-나.md#큐) [4](../docs/how.md) [5](https://go.dev/#x) ![6](p.png)" + cell,
		"ko/02-나.md":    "# 나\n\n## 큐" + cell,
		"ko/p.png":      "picture",
		"docs/how.md":   "# How\n",
		"en/01-only.md": "# Only in English\n",
	}), Options{})["print/ko.html"]
	const second = "~EB~82~98/"
	for _, want := range []string{
		`id="a/큐"`, `id="` + second + `큐"`, `id="a/cell-x"`, `for="a/stdin:x"`, `id="` + second + `page:text"`,
		`href="#a/%ED%81%90">1`, `href="#` + second + `page:text">2`, `href="#` + second + `%ED%81%90">3`,
		`href="../docs/how.html">4`, `href="https://go.dev/#x">5`, `src="../ko/p.png"`, `href="../en/only.html"`,
		`// id=&#34;x&#34; &lt;a href=&#34;y&#34;&gt;`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	for _, unwanted := range []string{"data-cell", "Only in English</h1>"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page has %s", unwanted)
		}
	}
}
