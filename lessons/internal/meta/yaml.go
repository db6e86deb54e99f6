package meta

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const quoteAdvice = "put text that has : # [ or the like in double quotes"

// entries yields the keys and values of a mapping, each known key once.
func (r Reader) entries(source string, known ...string) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		seen, last := map[string]bool{}, len(known)-1
		for pair := range slices.Chunk(r.parse(source), 2) {
			switch key := pair[0]; {
			case !slices.Contains(known, key.Value):
				r.Warn(key.Line, "%q is ignored; the keys are %s and %s", key.Value, strings.Join(known[:last], ", "), known[last])
			case seen[key.Value]:
				r.Fault(key.Line, "%s is given twice", key.Value)
			default:
				if seen[key.Value] = true; !yield(key, pair[1]) {
					return
				}
			}
		}
	}
}

var errorPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// parse returns the keys and values of a mapping, by turns.
func (r Reader) parse(source string) []*yaml.Node {
	source = strings.ReplaceAll(source, "\u00a0", " ") // as in text copied from a web page
	var root yaml.Node
	switch err := yaml.Unmarshal([]byte(source), &root); {
	case err != nil:
		line, text := firstBadLine(source)
		r.Fault(line, "%s; %s", errorPrefix.ReplaceAllString(err.Error(), ""), adviceOn(text))
	case len(root.Content) == 0:
	case root.Content[0].Kind != yaml.MappingNode:
		r.Fault(root.Content[0].Line, `want lines such as "title: text", with a space after the colon`)
	default:
		return root.Content[0].Content
	}
	return nil
}

// firstBadLine finds the first line that is not YAML by itself. The parser's
// own line numbers often name the start of the mapping instead.
func firstBadLine(source string) (line int, text string) {
	for i, text := range strings.Split(source, "\n") {
		if yaml.Unmarshal([]byte(text), new(yaml.Node)) != nil {
			return i + 1, text
		}
	}
	return 1, ""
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

// text returns a key's value on one line.
func (r Reader) text(key, value *yaml.Node) string {
	if value.Kind != yaml.ScalarNode {
		r.Fault(key.Line, "%s must be text; %s", key.Value, quoteAdvice)
		return ""
	}
	if comment := key.LineComment + value.LineComment; comment != "" && value.Style == 0 {
		r.Warn(key.Line, "%s is cut at %q, which YAML takes for a comment; %s", key.Value, comment, quoteAdvice)
	}
	return strings.Join(strings.Fields(value.Value), " ")
}
