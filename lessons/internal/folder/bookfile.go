package folder

import "github.com/mazebook/mazebook/lessons/internal/meta"

const bookFile = "book.yaml"

// BookFile returns what book.yaml says, if there is one.
func (f *Folder) BookFile(languages []string) meta.Book {
	if !f.Has(bookFile) {
		if f.Has("book.yml") {
			f.warn("book.yml", 1, "this file is ignored; name it %s", bookFile)
		}
		return meta.Book{}
	}
	inFile := func(report Report) meta.Report {
		return func(line int, format string, args ...any) { report(bookFile, line, format, args...) }
	}
	text, _ := f.text(bookFile, MaxPageBytes)
	return meta.Reader{Fault: inFile(f.fault), Warn: inFile(f.warn)}.Book(text, languages)
}
