package pages

import (
	"strings"
	"testing"
)

func TestTaskStandsUnderTheExercisesNumber(t *testing.T) {
	const exercise = "'''go problem=maze\n'''\n"
	page := render(t, load(t, map[string]string{"en/a.md": "Intro.\n\nTask.\n" + exercise + "> Quoted.\n\n" + exercise}), Options{})["en/a.html"]
	rest := page
	for _, want := range []string{"<p>Intro.</p>", "Exercise 1", "<p>Task.</p>", "<p>Quoted.</p>\n</blockquote>", "Exercise 2"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in\n%s", want, page)
		}
	}
}

func TestProblemsPage(t *testing.T) {
	const exercise = "'''go problem=maze\n'''\n"
	if page := render(t, load(t, map[string]string{"en/a.md": "# A"}), Options{})["en/problems.html"]; page != "" {
		t.Error("a book with no problems has a problems page")
	}

	book := load(t, map[string]string{
		"ko/1-problems.md": "# 내 글\n" + exercise + exercise, "en/1-problems.md": "# A",
		"problems/own/a.in": "1\n", "problems/own/a.out": "2\n",
	})
	site := render(t, book, Options{})
	for path, wants := range map[string][]string{
		"ko/problems.html":      {"내 글", "연습 2", `rel="next" href="../ko/problems-page.html"`},
		"en/problems-page.html": {`data-cell="problem-maze"`, `data-cell="problem-own"`, `href="../ko/problems-page.html" lang="ko"`},
	} {
		for _, want := range wants {
			if !strings.Contains(site[path], want) {
				t.Errorf("%s lacks %s", path, want)
			}
		}
	}
	if n := strings.Count(site["ko/problems.html"], `class="statement" open`); n != 1 {
		t.Errorf("one problem's statement is open %d times in a page", n)
	}
	// Only a judge in the browser needs pairs, and only those of the book's own problem.
	const pairs = "&#34;pairs&#34;"
	served := render(t, book, Options{Served: true})
	if a, b := strings.Count(site["en/problems-page.html"], pairs), strings.Count(served["en/problems-page.html"], pairs); a != 1 || b != 0 {
		t.Errorf("the built page has pairs %d times and the served one %d, want 1 and 0", a, b)
	}
}
