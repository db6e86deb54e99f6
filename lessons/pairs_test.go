package lessons_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
)

func TestSlipsInABookOfOnesOwnAreNamed(t *testing.T) {
	book, err := lessons.Load(fstest.MapFS{
		"en/01-a.md":                     {Data: []byte("# A\n\n##\u00a0Pasted\n")},
		"problems/sum/a.in":              {Data: []byte("1 2")},
		"problems/sum/a.out":             {Data: []byte("3 \r\n\r\n")},
		"problems/sum/b.in":              {},
		"problems/sum/statement.md":      {},
		"problems/later/statement.en.md": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := book.Pairs["sum"]; len(got) != 1 || got[0].Want != "3\n" {
		t.Errorf("pairs %q", got)
	}
	for _, want := range []string{
		"01-a.md:3: this line is plain text", "b.in:1: this input is not judged",
		"statement.md:1: this file is ignored", "later/statement.en.md:1: this problem is not in the book",
	} {
		if !strings.Contains(book.Warnings.Error(), want) {
			t.Errorf("no %q in:\n%v", want, book.Warnings)
		}
	}
}
