package fence

import (
	"slices"
	"strings"
)

// TwinLangs are the languages that a twin may be in, in the order of their tabs.
var TwinLangs = []string{"python", "java", "cpp"}

// TwinLang returns the one of TwinLangs that a fence's language spells, or "".
func TwinLang(lang string) string {
	switch lang {
	case "python", "python3", "py":
		return "python"
	case "java":
		return "java"
	case "cpp", "c++", "cc", "cxx":
		return "cpp"
	}
	return ""
}

// NamesTwin reports whether one of the options is twin=.
func NamesTwin(options []string) bool {
	return slices.ContainsFunc(options, func(option string) bool { return option == "twin" || strings.HasPrefix(option, "twin=") })
}

// ReadTwin reads the options of a twin's fence, and returns its cell's id or "".
func ReadTwin(options []string) (cell string, faults []string) {
	r := &reader{kind: "twin", choices: "twin= alone"}
	r.values = map[string]func(string){"twin": func(value string) { cell = r.id("twin", value) }}
	r.read(options)
	return cell, r.faults
}
