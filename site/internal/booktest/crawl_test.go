package booktest

import (
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// A document is one fetched file: what can be linked to in it, and what it refers to.
type document struct {
	ids  map[string]bool
	refs []reference
}

type reference struct {
	target string
	loaded bool // by the browser itself, not by the reader's click
}

// crawl fetches all that base's index.html leads to, and reports links that are
// broken, anchors that are missing and anything loaded from another host.
func crawl(t *testing.T, base string) map[string]*document {
	t.Helper()
	docs := map[string]*document{"index.html": fetch(t, base, "index.html")}
	for todo := []string{"index.html"}; len(todo) > 0; todo = todo[1:] {
		from := todo[0]
		for _, ref := range docs[from].refs {
			u, err := url.Parse(ref.target)
			if err != nil {
				t.Errorf("%s: %v", from, err)
				continue
			}
			if u.Scheme != "" || u.Host != "" {
				if ref.loaded && u.Scheme != "data" {
					t.Errorf("%s loads %s from another host", from, ref.target)
				}
				continue
			}
			name := from
			if u.Path != "" {
				name = path.Join(path.Dir(from), u.Path)
			}
			if strings.HasPrefix(u.Path, "/") || strings.HasSuffix(u.Path, "/") || strings.HasPrefix(name, "..") {
				t.Errorf("%s: %s would not open from a folder", from, ref.target)
				continue
			}
			if docs[name] == nil {
				docs[name] = fetch(t, base, name)
				todo = append(todo, name)
			}
			// The notebook's script takes this fragment as a request for a new problem.
			isRequest := path.Base(name) == "notebook.html" && u.Fragment == "own-problem"
			if u.Fragment != "" && !isRequest && !docs[name].ids[u.Fragment] {
				t.Errorf("%s: %s has no such anchor", from, ref.target)
			}
		}
	}
	return docs
}

func get(t *testing.T, address string) (*http.Response, string) {
	t.Helper()
	resp, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp, string(body)
}

// A data: address is taken whole, since an SVG in it may have a url( of its own.
var cssReference = regexp.MustCompile(`(?:url\(|@import\s*["'])["']?(data:image/svg[^"]*|[^"')]+)`)

func fetch(t *testing.T, base, name string) *document {
	t.Helper()
	doc := &document{ids: map[string]bool{}}
	resp, body := get(t, base+(&url.URL{Path: name}).EscapedPath())
	if resp.StatusCode != http.StatusOK {
		t.Errorf("%s: %s\n%s", name, resp.Status, body)
		return doc
	}
	switch path.Ext(name) {
	case ".css":
		for _, match := range cssReference.FindAllStringSubmatch(body, -1) {
			if !strings.HasPrefix(match[1], "data:") {
				doc.refs = append(doc.refs, reference{match[1], true})
			}
		}
	case ".html":
		root, err := html.Parse(strings.NewReader(body))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for node := range root.Descendants() {
			for _, attr := range node.Attr {
				if attr.Key == "id" {
					if doc.ids[attr.Val] {
						t.Errorf("%s has two elements with the id %q", name, attr.Val)
					}
					doc.ids[attr.Val] = true
				} else if slices.Contains([]string{"href", "src", "poster", "data", "action"}, attr.Key) {
					doc.refs = append(doc.refs, reference{attr.Val, node.Data != "a"})
				}
			}
		}
	}
	return doc
}
