package lessons

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"
)

// proseTag is all the markup that Markdown may become.
var proseTag = regexp.MustCompile(`</?(p|h[1-6]|em|strong|del|code|a|img|[uo]l|li|blockquote|[bh]r|table|thead|tbody|t[rhd]|` +
	`[bisu]|ins|strike|su[bp]|kbd|mark|small|wbr|details|summary|div|span|label|input)` +
	`( (id|data-heading|alt|title|start|class|role|aria-label|colspan|rowspan|width|height|data-tex)="[^"<]*"| open| type="checkbox" disabled( checked)?| style="text-align:\w+"` +
	`| (href|src)="((?i:https?:|ftp:|mailto:|#)[^"<]*|[^"<:/]+(/[^/"<][^"<]*|[#?][^"<]*)?)")*>`)

func FuzzLoad(f *testing.F) {
	f.Add("---\ntitle: 미로\n---\n# 큐 {#q}\n**큐(Q)**를 ~~a~~ 1~2 [a](#q) ![b](b.png) <b> <https://a.example>\n")
	f.Add("- a\n\t```go id=a input=maze/classic-4x6\n\tx := 1\n\t```\n> ~~~go uses=a\n> ~~~\n```output\n1\n```")
	f.Add("|a|b|\n|:-|-|\n|`\\|`|[![c][d]](1-a.md)|3|\n\n[d]: javascript:x\n\nh\n==\n\n    code")
	f.Add("\xff\xfe#\x00 \x00Q\x00")
	f.Add("> **Predict.** a\n> - [x] `1`\n> - [ ] [b](x:y)\n```go\n```\n```go problem=maze\n```\n> **Hint**\n> ```go\n> ```\n```go solution\n```")
	f.Add("<details><summary><h2>$a$[^1]</h2></summary>\n\n- [x] <a href=javascript:x><img src=b.png></a>\n</details>\n\n[^1]: > **Hint** <b>x</b>\n\n    ```go\n    ```\n")
	f.Add(":::note\n!!! tip\n    $$\n    x\n    $$\n> [!NOTE]\n> <!-- a\n> --> ![![a](//a/b)](//a/c) <a name=x>\n:::")
	f.Fuzz(func(t *testing.T, text string) {
		fsys := fstest.MapFS{"en/1-a.md": {Data: []byte(text)}, "en/b.png": {}}
		book, err := Load(fsys)
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := Load(fsys); !reflect.DeepEqual(book, again) {
			t.Error("two loads differ")
		}
		page := book.Page("en/a.html")
		html := page.Heading.HTML
		blocks := slices.Clone(page.Blocks)
		for _, cell := range page.Cells {
			if e := cell.Exercise; e != nil {
				blocks = slices.Concat(blocks, e.Explanation, slices.Concat(e.Hints...))
			}
			if p := cell.Prediction; p != nil {
				blocks = append(blocks, p.Question...)
				for _, choice := range p.Choices {
					html += choice.HTML
				}
			}
		}
		for _, block := range blocks {
			html += block.HTML
		}
		if !utf8.ValidString(html) || strings.Contains(proseTag.ReplaceAllString(html, ""), "<") {
			t.Errorf("unexpected markup in %q", html)
		}
		for _, name := range []string{"div", "details", "summary", "a", "b", "p", "label", "li"} {
			if opened := strings.Count(html, "<"+name+">") + strings.Count(html, "<"+name+" "); opened != strings.Count(html, "</"+name+">") {
				t.Errorf("<%s> is not balanced in %q", name, html)
			}
		}
		for _, fault := range append(book.Faults, book.Warnings...) {
			if fault.Line < 1 || fault.Line > len(text)+1 {
				t.Errorf("no such line: %v", fault)
			}
		}
	})
}
