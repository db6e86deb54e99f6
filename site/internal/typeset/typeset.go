// Package typeset turns the TeX in finished pages into MathML, and colours their
// listings, so that neither needs a script in the reader's browser.
//
// The libraries are JavaScript, and run in node. Linked in as Go, they would be
// set up at the start of every worker, which is this same binary. What this
// package leaves plain, src/typeset/typeset.ts sets in the page.
package typeset

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/mazebook/mazebook/site/internal/assets"
)

// timeout is for a listing on which a grammar's patterns never end.
const timeout = 2 * time.Minute

// A job and its result are Typesetter in src/typeset/typeset.ts.
type (
	job struct {
		Mode   string `json:"tex"`
		Syntax string `json:"syntax"`
		Text   string `json:"text"`
	}
	result struct{ HTML, Error string }
)

// Text has no bare <, so these meet only our own markup.
var (
	plain = regexp.MustCompile(`<span data-tex="(\w+)">[^<]*</span>|<span data-syntax="([^"]*)">(?:<span class="line">[^<]*</span>)*</span>`)
	tag   = regexp.MustCompile(`<[^>]*>`)
)

func jobOf(markup []byte) job {
	m := plain.FindSubmatch(markup)
	return job{string(m[1]), html.UnescapeString(string(m[2])), html.UnescapeString(string(tag.ReplaceAll(markup, nil)))}
}

// Pages rewrites the named files, given the rest of the site. It returns why each
// formula that stays as TeX could not be read. After an error, nothing has changed.
func Pages(ctx context.Context, files map[string][]byte, names []string) (unread map[string]string, err error) {
	var jobs []job
	place := map[string]int{} // in jobs, by markup
	for _, name := range names {
		for _, markup := range plain.FindAll(files[name], -1) {
			if _, seen := place[string(markup)]; !seen {
				place[string(markup)], jobs = len(jobs), append(jobs, jobOf(markup))
			}
		}
	}
	if len(jobs) == 0 {
		return nil, nil
	}
	results, err := run(ctx, files[assets.TypesetPath], jobs)
	if err != nil {
		return nil, fmt.Errorf("formulas and listings will be set by the reader's browser: %w", err)
	}
	unread = map[string]string{}
	for _, name := range names {
		hasMath := false
		page := plain.ReplaceAllFunc(files[name], func(markup []byte) []byte {
			j, r := jobs[place[string(markup)]], results[place[string(markup)]]
			switch {
			case r.HTML != "":
				hasMath = hasMath || j.Mode != ""
				return []byte(r.HTML)
			case j.Mode != "":
				unread[j.Text] = r.Error
				return markup
			}
			// A language that the library lacks is no reason for the page to load it.
			return bytes.TrimSuffix(markup[bytes.IndexByte(markup, '>')+1:], []byte("</span>"))
		})
		if hasMath {
			link := `<link rel="stylesheet" href="` + strings.Repeat("../", strings.Count(name, "/")) + assets.MathStylePath + "\">\n"
			page = bytes.Replace(page, []byte("</head>"), []byte(link+"</head>"), 1)
		}
		files[name] = page
	}
	return unread, nil
}

func run(ctx context.Context, script []byte, jobs []job) (results []result, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	data, err := json.Marshal(jobs)
	if err != nil {
		return nil, err
	}
	node := exec.CommandContext(ctx, "node", "-")
	node.Stdin = bytes.NewReader(fmt.Appendf(nil, "%s\n;process.stdout.write(JSON.stringify(%s.map(mazebookTypesetter)))", script, data))
	out, err := node.Output()
	if err == nil {
		err = json.Unmarshal(out, &results)
	}
	if err != nil || len(results) != len(jobs) {
		return nil, fmt.Errorf("node failed: %v", err)
	}
	return results, nil
}
