package lessons_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
)

func TestTitles(t *testing.T) {
	for _, c := range []struct{ file, text, ko, en, said string }{
		{"notes.txt", "", "First", "First", ""},
		{"en/index.md", "No heading.", "First", "First", ""},
		{"ko/index.md", "# 정렬", "정렬", "정렬", ""},
		{"book.yaml", "", "First", "First", ""},
		{"book.yaml", "\uFEFFtitle: 2048\r\n", "2048", "2048", ""},
		{"book.yaml", "title:\n  ko: 정렬\n  en: Sorting", "정렬", "Sorting", ""},
		{"book.yaml", "title: {ko: 정렬}", "정렬", "정렬", ""},
		{"book.yaml", "title: Go #1", "Go", "Go", "book.yaml:1: title is cut"},
		{"book.yaml", "title: A\nauthor: B", "A", "A", `book.yaml:2: "author" is ignored`},
		{"book.yaml", "title:\n  kr: 정렬", "First", "First", `book.yaml:2: title has the unknown language "kr"`},
		{"book.yaml", "\ntitle: Go: a book", "First", "First", "book.yaml:2: mapping values"},
		{"book.yaml", "title: [a]", "First", "First", "book.yaml:1: title must be text"},
		{"book.yaml", "title:\u00a0A", "A", "A", ""},
		{"book.yaml", "title:\n\tko: A", "First", "First", "book.yaml:2: found character that cannot start any token; indent with spaces"},
		{"book.yml", "title: A", "First", "First", "name it book.yaml"},
	} {
		book, err := lessons.Load(fstest.MapFS{"en/01-a.md": {Data: []byte("# First")}, c.file: {Data: []byte(c.text)}})
		if err != nil {
			t.Fatal(err)
		}
		ko, en, said := book.Covers["ko"].Title, book.Covers["en"].Title, book.Faults.Error()+book.Warnings.Error()
		if ko != c.ko || en != c.en || !strings.Contains(said, c.said) || (said == "") != (c.said == "") {
			t.Errorf("%s %q: got %q, %q, %q", c.file, c.text, ko, en, said)
		}
	}
}
