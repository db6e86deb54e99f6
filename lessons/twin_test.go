package lessons

import "testing"

func TestTwinsLeaveTheBody(t *testing.T) {
	page := files{"en/a.md": fenced("C++ twin=a", "C") + "> **Trap.** See [b](a.md).\n\n" + fenced("go id=a", "A") + fenced("py twin=a", "P") +
		fenced("input", "1") + "> **Trap.** Follows no twin.\n\n" + fenced("java", "J") +
		fenced("go id=b problem=maze", "B") + fenced("go solution", "S") + fenced("java twin=b", "J") + "> **함정.** Mind.\n\n> **Hint.** One.\n",
	}.loadClean(t).Page("en/a.html")
	checkEqual(t, body(page), "[a]<blockquote><p><strong>Trap.</strong> Follows no twin.</p></blockquote>{java}[b]")
	a, b := page.Cells[0], page.Cells[1]
	checkEqual(t, []Listing{a.Twins[0].Listing, a.Twins[1].Listing}, []Listing{{"python", "P\n"}, {"cpp", "C\n"}})
	checkEqual(t, []string{flat(a.Twins[0].Trap), flat(a.Twins[1].Trap), flat(b.solution().Twins[0].Trap), a.Inputs[0].Text},
		[]string{"", `<p>See <a href="a.html">b</a>.</p>`, "<p>Mind.</p>", "1\n"})
	checkEqual(t, []int{len(b.Twins), len(b.Exercise.Hints)}, []int{0, 1})
}

func TestTwinFaults(t *testing.T) {
	cell, twin := fenced("go id=a", "A"), fenced("java twin=a", "J")
	for text, want := range map[string]string{
		twin:                                       `1: unknown id "a" in twin`,
		cell + twin + twin:                         "7: already has a java twin",
		cell + fenced("java twin=", "J"):           "4: needs a value",
		cell + fenced("java twin=a trace", ""):     "4: unknown twin option",
		fenced("go id=a problem=maze", "A") + twin: "4: has none",
	} {
		checkFaults(t, files{"en/a.md": text}.load(t).Faults, "en/a.md:"+want)
	}
	checkFaults(t, files{"en/a.md": cell + fenced("rust twin=a", "R")}.load(t).Warnings, "en/a.md:4: a twin is in python, java, cpp")
	checkFaults(t, files{"ko/a.md": cell + twin, "en/a.md": cell}.load(t).Warnings, "en/a.md:1: has twins in other languages")
}
