package manual_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	flagName = regexp.MustCompile(`^-[a-z][a-z-]*`)
	// placeholder matches what an author or a user puts their own word for.
	placeholder = regexp.MustCompile(`\b([A-Z]{2,}|[ABENab])\b`)
	powerShell  = regexp.MustCompile(`^Get-Content (\S+) \| (.*)`)
)

// trySpan runs a code span that is a command, and checks one that names a command
// or a flag. The other spans of writing.md, and the Go in those of engine.md,
// must be in the page's script, which TestSpans runs.
func (r *reader) trySpan(e example) error {
	text := powerShell.ReplaceAllString(e.text, "$2 < $1")
	words := strings.Fields(text)
	switch whole := !placeholder.MatchString(text); {
	case len(words) > 2 && words[0] == "go" && whole, text != e.text:
		return r.runScript(text, "")
	case isOurs(text):
		return checkUsage(text)
	case flagName.MatchString(text):
		return r.tryFlag(words)
	case len(words) > 2 && slices.Contains([]string{"go", "curl", "npm", "nginx"}, words[0]):
		return fmt.Errorf("%s: put this command in an sh fence, where it is run", text)
	case e.page == "writing.md", e.page == "engine.md" && len(words) > 2:
		return r.findInScript("testdata/"+strings.TrimSuffix(e.page, ".md")+".txtar", text)
	}
	return nil
}

// tryFlag gives a flag, with its value if one is shown, to a command that has it.
func (r *reader) tryFlag(words []string) error {
	for _, command := range commands {
		if !slices.Contains(flagsOf()[command], words[0]) {
			continue
		}
		if len(words) == 1 || placeholder.MatchString(words[1]) {
			return nil
		}
		return r.runToItsEnd(slices.Concat(strings.Fields(command), words, []string{"-version"}), "")
	}
	return fmt.Errorf("there is no flag %s", words[0])
}

// checkUsage checks the flags of a line that only shows a command's form.
func checkUsage(line string) error {
	words := strings.Fields(line)
	for _, word := range words {
		if name := flagName.FindString(strings.TrimPrefix(word, "[")); name != "" && !slices.Contains(flagsOf()[commandOf(words)], name) {
			return fmt.Errorf("%s: there is no flag %s", line, name)
		}
	}
	return nil
}

// flagsOf has each command's flags, from its -help.
var flagsOf = sync.OnceValue(func() map[string][]string {
	flags := map[string][]string{}
	for _, command := range commands {
		args := strings.Fields(command + " -help")
		help, err := exec.Command(filepath.Join(bin, args[0]), args[1:]...).Output()
		if err != nil {
			panic(fmt.Sprintf("%s -help: %v", command, err))
		}
		flags[command] = []string{"-help"}
		for _, match := range regexp.MustCompile(`(?m)^  (-\S+)`).FindAllSubmatch(help, -1) {
			flags[command] = append(flags[command], string(match[1]))
		}
	}
	return flags
})

// findInScript also accepts a span that one of the page's own fences has.
func (r *reader) findInScript(script, span string) error {
	pattern := placeholder.ReplaceAllString(regexp.QuoteMeta(span), `[\w/-]+`)
	if !regexp.MustCompile(pattern).MatchString(read(r.T, script) + r.fences) {
		return fmt.Errorf("%s is never tried: use it in cmd/internal/manual/%s", span, script)
	}
	return nil
}

func TestSpans(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, alone(env.WorkDir)...)
			return nil
		},
	})
}
