package manual_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
)

// buildLesson builds a new book with the example, and allows no warning. An
// example with front matter is the lesson; any other is added to the book's own.
func (r *reader) buildLesson(text string) error {
	book := r.TempDir()
	if err := r.runToItsEnd([]string{"site", "new", book}, ""); err != nil {
		return err
	}
	lesson := filepath.Join(book, "en", "01-walk.md")
	if !strings.HasPrefix(text, "---\n") {
		text = read(r.T, lesson) + "\n## Example\n\n" + text
	}
	if err := os.WriteFile(lesson, []byte(text), 0o644); err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(book, "ko")); err != nil {
		return err
	}
	out, err := r.command("site", "-content", book, "-check").CombinedOutput()
	if err != nil || !strings.HasPrefix(string(out), "Checked ") {
		return fmt.Errorf("%s(%v)", out, err)
	}
	return nil
}

func checkBookName(yaml string) error {
	book, err := lessons.Load(fstest.MapFS{"book.yaml": {Data: []byte(yaml)}, "en/01-a.md": {Data: []byte("# Unnamed")}})
	if err != nil {
		return err
	}
	for lang, cover := range book.Covers {
		if !strings.Contains(yaml, ": "+cover.Title+"\n") {
			return fmt.Errorf("the %s title is %q", lang, cover.Title)
		}
	}
	return slices.Concat(book.Faults, book.Warnings).Err()
}

// checkFolder makes the file that starts each line, and looks for it in the book.
func checkFolder(listing string) error {
	files := fstest.MapFS{}
	for line := range strings.Lines(listing) {
		name := strings.Fields(line)[0]
		text := "1\n"
		if name == "book.yaml" {
			text = "title: Listed"
		} else if path.Ext(name) == ".ipynb" {
			text = `{"nbformat": 4, "cells": []}`
		} else if path.Base(name) == "shape.txt" {
			text = "N:1..9"
		}
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	for name := range files {
		if home := files[path.Dir(name)+"/index.md"]; home != nil && path.Ext(name) == ".png" {
			home.Data = fmt.Appendf(home.Data, "![A picture](%s)\n", path.Base(name))
		}
		if home := files["en/index.md"]; path.Ext(name) == ".in" {
			_, sample, _ := strings.Cut(strings.TrimSuffix(name, ".in"), "/")
			home.Data = fmt.Appendf(home.Data, "```go input=%s\n```\n", sample)
		}
	}
	book, err := lessons.Load(files)
	if err != nil {
		return err
	}
	found := map[string]bool{"book.yaml": book.Covers["en"].Title == "Listed"}
	for _, page := range book.Pages() {
		found[page.File] = true
	}
	for name := range book.Files {
		found[name] = true
	}
	for _, cell := range book.Home["en"].Cells {
		sample := cell.Inputs[0].Name
		found["problems/"+sample+".in"], found["samples/"+sample+".in"] = true, true
		for _, root := range []string{"problems", "samples"} {
			found[path.Join(root, path.Dir(sample), "shape.txt")] = cell.Shape != ""
		}
	}
	for id, pairs := range book.Pairs {
		found[path.Join("problems", id, "reference.go")] = book.Rules[id].Reference != ""
		for _, pair := range pairs {
			found[path.Join("problems", id, pair.Name+".out")] = true
		}
	}
	for _, problem := range book.Problems["en"] {
		found[path.Join("problems", problem.ID, "statement.en.md")] = problem.Statement != nil
	}
	for name := range files {
		if !found[name] {
			return fmt.Errorf("%s is not in the loaded book", name)
		}
	}
	return nil
}
