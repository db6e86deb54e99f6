package markdown

import (
	"fmt"
	"regexp"
	"slices"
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
	pairs, fault := ParseKeys(source)
	if fault != nil {
		d.fault(fault.Line, "front matter: %s", fault.Message)
	}
	fields := map[string]*string{"title": &d.Title, "summary": &d.Summary, "book": &d.Book, "samples": &d.Samples}
	for pair := range slices.Chunk(pairs, 2) {
		key, value := pair[0], pair[1]
		field := fields[key.Value]
		switch {
		case field == nil:
			d.warn(key.Line, "front matter: %q is ignored; the keys are title, summary, book and samples", key.Value)
		case *field != "":
			d.fault(key.Line, "front matter: %s is given twice", key.Value)
		default:
			text, fault, warning := TextOf(key, value)
			if *field = text; fault != "" {
				d.fault(key.Line, "front matter: %s", fault)
			} else if warning != "" {
				d.warn(key.Line, "front matter: %s", warning)
			}
		}
	}
}

// ParseKeys returns the keys and values of a YAML mapping, by turns.
func ParseKeys(source string) (pairs []*yaml.Node, fault *Note) {
	source = strings.ReplaceAll(source, "\u00a0", " ") // as in text copied from a web page
	var root yaml.Node
	switch err := yaml.Unmarshal([]byte(source), &root); {
	case err != nil:
		line := firstBadLine(source)
		return nil, &Note{line, yamlErrorPrefix.ReplaceAllString(err.Error(), "") + "; " + adviceOn(strings.Split(source, "\n")[line-1])}
	case len(root.Content) == 0:
		return nil, nil
	case root.Content[0].Kind != yaml.MappingNode:
		return nil, &Note{root.Content[0].Line, `want lines such as "title: text", with a space after the colon`}
	}
	return root.Content[0].Content, nil
}

func adviceOn(badLine string) string {
	switch {
	case strings.HasPrefix(strings.TrimLeft(badLine, " "), "\t"):
		return "indent with spaces, not tabs"
	case strings.HasPrefix(badLine, "```"):
		return "remove the fence around the text"
	}
	return quoteAdvice
}

// TextOf returns a key's value on one line, and what is wrong with it, if anything.
func TextOf(key, value *yaml.Node) (text, fault, warning string) {
	if value.Kind != yaml.ScalarNode {
		return "", fmt.Sprintf("%s must be text; %s", key.Value, quoteAdvice), ""
	}
	if comment := key.LineComment + value.LineComment; comment != "" && value.Style == 0 {
		warning = fmt.Sprintf("%s is cut at %q, which YAML takes for a comment; %s", key.Value, comment, quoteAdvice)
	}
	return strings.Join(strings.Fields(value.Value), " "), "", warning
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
