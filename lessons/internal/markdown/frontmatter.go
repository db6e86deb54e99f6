package markdown

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	// Without a key after it, an opening --- is a rule across the page.
	frontMatterStart = regexp.MustCompile(`\A\s*---[ \t]*\n(\s*(#.*\n\s*)*["']?[\pL_-]+["']?[ \t]*:|---)`)
	frontMatter      = regexp.MustCompile(`(?ms)\A(\s*)---[ \t]*(\n.*?)^(?:---|\.\.\.)[ \t]*\n`)
	yamlErrorPrefix  = regexp.MustCompile(`^yaml: (line \d+: )?`)
)

const quoteAdvice = "put text that has : # [ or the like in double quotes"

// cutFrontMatter reads the front matter and returns the page with empty lines
// in its place, so that line numbers hold.
func (d *Document) cutFrontMatter(page string) string {
	if !frontMatterStart.MatchString(page) {
		return page
	}
	m := frontMatter.FindStringSubmatch(page)
	if m == nil {
		d.fault(1, "the front matter is never closed with ---")
		return page
	}
	blank := func(s string) string { return strings.Repeat("\n", strings.Count(s, "\n")) }
	d.readFrontMatter(blank(m[1]) + m[2])
	return blank(m[0]) + page[len(m[0]):]
}

func (d *Document) readFrontMatter(source string) {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(source), &root); err != nil {
		d.fault(firstBadLine(source), "front matter: %s; %s", yamlErrorPrefix.ReplaceAllString(err.Error(), ""), quoteAdvice)
		return
	}
	if len(root.Content) == 0 {
		return
	}
	if root.Content[0].Kind != yaml.MappingNode {
		d.fault(root.Content[0].Line, `front matter: want lines such as "title: text", with a space after the colon`)
		return
	}
	fields := map[string]*string{"title": &d.Title, "summary": &d.Summary, "book": &d.Book, "samples": &d.Samples}
	for pair := root.Content[0].Content; len(pair) >= 2; pair = pair[2:] {
		key, value := pair[0], pair[1]
		field := fields[key.Value]
		switch {
		case field == nil:
			d.warn(key.Line, "front matter: %q is ignored; the keys are title, summary, book and samples", key.Value)
		case *field != "":
			d.fault(key.Line, "front matter: %s is given twice", key.Value)
		case value.Kind != yaml.ScalarNode:
			d.fault(key.Line, "front matter: %s must be text; %s", key.Value, quoteAdvice)
		default:
			*field = strings.Join(strings.Fields(value.Value), " ")
			if comment := key.LineComment + value.LineComment; comment != "" && value.Style == 0 {
				d.warn(key.Line, "front matter: %s is cut at %q, which YAML takes for a comment; %s", key.Value, comment, quoteAdvice)
			}
		}
	}
}

// firstBadLine finds the first line that is not YAML by itself. The parser's
// own line numbers often name the start of the mapping instead.
func firstBadLine(source string) int {
	for i, line := range strings.Split(source, "\n") {
		if yaml.Unmarshal([]byte(line), new(yaml.Node)) != nil {
			return i + 1
		}
	}
	return 1
}
