package lessons

import "testing"

func TestNeeds(t *testing.T) {
	needing := func(names string) files {
		return files{"en/1-a.md": "# A", "ko/2-b.md": "# B", "en/3-c.md": "---\ntitle: C\nneeds: " + names + "\n---\n", "en/4-d.md": "# D"}
	}
	for _, names := range []string{"a, b", "[a, b, a]", "\n  - a\n  - b", "1-a.md,../ko/2-b.md,"} {
		checkEqual(t, needing(names).loadClean(t).Page("en/c.html").Needs, []string{"a", "b"})
	}
	for names, want := range map[string]string{"z": "no lesson has that name", "c": "does not come before", "d": "does not come before"} {
		book := needing(names).load(t)
		checkFaults(t, book.Warnings, "en/3-c.md:3: "+want)
		checkEqual(t, len(book.Page("en/c.html").Needs), 0)
	}
}
