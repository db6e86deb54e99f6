package run

import (
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

func TestRefusalsHaveALineAndAWayOut(t *testing.T) {
	r := newRunner(t, Limits{})
	for source, advice := range map[string]lower.Advice{
		"\ntype trie map[byte]trie\nfmt.Println(len(trie{}))":                                        lower.WrapInStruct,
		"\ntype list []list\nfmt.Println(struct{ items list }{})":                                    lower.WrapInStruct,
		"fmt.Println()\nos.Stdout = nil":                                                             lower.CopyFirst,
		"for range slices.Values([]int{1}) {\nrecover()\n}":                                          lower.RecoverOutsideLoop,
		"type p int; func (*p) Scan(fmt.ScanState, rune) error { return nil }\nfmt.Scan(new(p))":     lower.ScanFields,
		"func f(" + strings.Repeat("int,", 130) + ") {}\ndefer f(" + strings.Repeat("1,", 130) + ")": lower.PassASlice,
	} {
		hintCase{source, Unsupported, 2, hint{advice.English, advice.Korean}}.check(t, r)
	}
}
