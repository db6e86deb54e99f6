package lessons

import (
	"encoding/json"
	"strings"
	"testing"
)

type object = map[string]any

// jupyterFile writes a notebook as Jupyter does: sorted keys, and a line for each line of source.
func jupyterFile(language string, cells ...object) string {
	for _, cell := range cells {
		cell["source"] = strings.SplitAfter(cell["source"].(string), "\n")
	}
	data, _ := json.MarshalIndent(object{"nbformat": 4, "cells": cells, "metadata": object{"kernelspec": object{"language": language}}}, "", " ")
	return string(data)
}

func TestAGoNotebookIsALesson(t *testing.T) {
	notebook := jupyterFile("go",
		object{"cell_type": "markdown", "source": "# 합\r\n\r\n![a](attachment:a%20b.png)\n~~~go\nnot go\n~~~", "attachments": object{"a b.png": object{"image/png": "cG5n\n"}}},
		object{"cell_type": "code", "source": "!go version\nfunc twice(n int) int { return 2 * n }\nconst s = `\n%d`\nfunc main() { fmt.Print(s) }"},
		object{"cell_type": "code", "id": "use", "source": "%%\nfmt.Println(twice(2))", "outputs": []object{{"text": "stale"}}},
		object{"cell_type": "code", "source": "func twice(n int) int { return n + n + 1 }\n%%\nfmt.Println(twice(2))"},
		object{"cell_type": "code", "source": "x := 1\nfmt.Println(x, nope)"})
	book, results, faults := verify(t, files{"ko/01-sum.ipynb": notebook, "ko/02-b.md": "[a](01-sum.ipynb#합) [b](02-b.ipynb)", "ko/02-b.ipynb": "a download"}, realRun(t))
	page := book.Page("ko/sum.html")
	checkEqual(t, page.Title, "합")
	checkEqual(t, string(book.Files["ko/01-sum_files/1-image-1.png"]), "png")
	checkEqual(t, body(book.Page("ko/b.html")), `<p><a href="sum.html#%ED%95%A9">a</a> <a href="02-b.ipynb">b</a></p>`)
	var printed []string
	for _, cell := range page.Cells[:3] {
		printed = append(printed, results[cell][0].Stdout)
	}
	checkEqual(t, printed, []string{"\n%d", "4\n", "5\n"})
	if len(faults) != 1 || !strings.Contains(faults[0].Message, "cell 5") || !strings.Contains(strings.Split(notebook, "\n")[faults[0].Line-1], "nope") {
		t.Errorf("the fault does not lead to its line: %v", faults)
	}
	if len(book.Warnings) != 1 || !strings.Contains(book.Warnings[0].Message, `cell 2: "!go version" is a command`) {
		t.Errorf("warnings: %v", book.Warnings)
	}
}

func TestAnotherLanguagesNotebookIsShownAsSaved(t *testing.T) {
	book := files{"en/01-a.ipynb": jupyterFile("python",
		object{"cell_type": "raw", "source": "---\ntitle: Plots\n---"},
		object{"cell_type": "code", "source": "print('```')", "outputs": []object{
			{"text": []string{"\x1b[31m```\n"}}, {"data": object{"image/png": "cG5n", "text/plain": "<Figure>"}}}})}.load(t)
	checkFaults(t, book.Faults)
	checkEqual(t, len(book.Warnings), 1)
	page := book.Page("en/a.html")
	checkEqual(t, page.Title, "Plots")
	checkEqual(t, *page.Blocks[1].Listing, Listing{"text", "```\n"})
	checkEqual(t, page.Blocks[2].HTML, "<p><img src=\"01-a_files/2-output-2.png\" alt=\"\"></p>\n")
}

func TestABadNotebookIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"cells\": [\n<<<<<<< HEAD":      "3: not JSON",
		"":                                   "1: not JSON",
		"[]":                                 "1: no nbformat",
		`{"nbformat": 3}`:                    "1: nbformat 3",
		`{"nbformat": 4, "cells": "a text"}`: "1: damaged",
	} {
		checkFaults(t, files{"en/a.ipynb": text}.load(t).Faults, "en/a.ipynb:"+want)
	}
}
