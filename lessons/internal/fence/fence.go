// Package fence reads the line that opens a code fence: its language, and the
// options of a cell or a figure. It checks their form, and leaves it to the
// caller to find the cells and samples that they name.
package fence

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	// A space splits words, except in quotes or after a comma.
	infoWord = regexp.MustCompile(`(?:"[^"]*"|,\s*|[^\s\pZ])+`)
	// "go,norun" and "go{1}" are Go fences with a bad option, not other languages.
	infoLang = regexp.MustCompile(`^[^\s\pZ,{]*`)
)

// Split splits what follows a fence into its language and options.
func Split(info string) (lang string, options []string) {
	lang = infoLang.FindString(info)
	options = infoWord.FindAllString(info[len(lang):], -1)
	if lang = strings.ToLower(lang); lang == "golang" {
		lang = "go"
	}
	return lang, options
}

// A reader goes through the options of one fence.
type reader struct {
	kind    string // "fence" or "figure", for messages
	flags   map[string]*bool
	values  map[string]func(value string) // for those written key=value
	choices string                        // all the options, for messages

	seen   map[string]bool
	faults []string
}

func (r *reader) fault(format string, args ...any) {
	r.faults = append(r.faults, fmt.Sprintf(format, args...))
}

func (r *reader) read(options []string) {
	r.seen = map[string]bool{}
	for _, option := range options {
		key, value, _ := strings.Cut(strings.ReplaceAll(option, `"`, ""), "=")
		switch {
		case r.flags[option] != nil:
			*r.flags[option] = true
		case r.values[key] == nil:
			r.fault("unknown %s option %q; the options are %s", r.kind, option, r.choices)
		case value == "":
			r.fault("%s option %s needs a value, written %s=VALUE with no spaces", r.kind, key, key)
		case r.seen[key]:
			r.fault("%s option %s is given twice", r.kind, key)
		default:
			r.values[key](value)
		}
		r.seen[key] = true
	}
}

// list splits "a, b".
func list(value string) []string {
	items := strings.Split(value, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}
