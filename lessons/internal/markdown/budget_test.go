package markdown

import (
	"strings"
	"testing"
)

func megabyteOf(piece string) string { return strings.Repeat(piece, (1<<20-1<<13)/len(piece)) }

// costly has texts that would take the parser seconds or minutes, each from line 3.
var costly = map[string]string{
	"open links":        megabyteOf("[a]("),
	"open links, split": megabyteOf(strings.Repeat("[a](", 2000) + "\n\n"),
	"in a heading":      "# " + megabyteOf("[a]("),
	"brackets":          megabyteOf("[a]\n"),
	"emphasis":          megabyteOf("*a_ "),
	"addresses":         megabyteOf("a_"),
	"tags":              megabyteOf("<a "),
	"escaped bars":      "|a|\n|-|\n" + megabyteOf("|`a\\|b`|\n"),
	"wide table":        strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000) + "\n" + megabyteOf("a\n"),
	"definitions":       megabyteOf("[a]: b\n"),
	"quotes":            megabyteOf(">"),
	"lists":             megabyteOf("- ") + "a",
}

func TestCostlyPagesAreRefused(t *testing.T) {
	for name, text := range costly {
		if d := Parse("Fine.\n\n" + text); len(d.Faults) != 1 || d.Faults[0].Line < 3 {
			t.Errorf("%s: faults %v, want one from line 3 on", name, d.Faults)
		}
	}
}

func TestLongOrdinaryPagesAreRead(t *testing.T) {
	paragraph := strings.Repeat("A **cell** (or `node`) has [four](#a) neighbours, and *each* is a step away.\n", 8)
	table := "|a|b|c|\n|-|-|-|\n" + strings.Repeat("| `x` | *y* | z |\n", 1000)
	for _, text := range []string{megabyteOf(paragraph + "\n"), table, strings.Repeat("> - ", 10) + "a"} {
		if d := Parse(text); len(d.Faults) > 0 {
			t.Errorf("%.30q: %v", text, d.Faults)
		}
	}
}

func BenchmarkCostly(b *testing.B) {
	for name, text := range costly {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Parse(text)
			}
		})
	}
}
