package lessons

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/internal/note"
	"github.com/mazebook/mazebook/lessons/internal/printed"
)

// resolveLinks points d's links at the built pages. A bad link becomes plain
// text, because a server may show a page that has faults.
func (l *loader) resolveLinks(d *draft) {
	for _, link := range d.doc.Links {
		if address := remoteImage(link); address != "" {
			l.Warnings.add(d.File, link.Line, "this image is shown as a link, because the book loads nothing from another host; put the file beside the lesson")
			d.doc.LinkToImage(link, address)
			continue
		}
		dest, err := l.resolve(d, link)
		if err == nil {
			link.PointAt(dest)
			continue
		}
		written, unescapeErr := url.PathUnescape(link.Dest)
		if unescapeErr != nil {
			written = link.Dest
		}
		kind := "link"
		if link.Image {
			kind = "image"
		}
		l.Faults.add(d.File, link.Line, "broken %s %q: %v", kind, printed.Shorten(written), err)
		d.doc.Unlink(link)
	}
	for _, link := range d.doc.SpacedLinks {
		file, anchor, _ := strings.Cut(link.Dest, "#")
		if unescaped, err := url.PathUnescape(file); err == nil {
			file = unescaped
		}
		switch {
		case file == "" && d.anchors[markdown.Slug(anchor)]:
			l.Warnings.add(d.File, link.Line, "this link is shown as text, because of the space in its address; write #%s", markdown.Slug(anchor))
		case webAddress.MatchString(file) || file != "" && l.folder.Has(path.Join(path.Dir(d.File), file)):
			l.Warnings.add(d.File, link.Line, "this link is shown as text, because of the space in its address; write %s", strings.ReplaceAll(link.Dest, " ", "%20"))
		}
	}
}

var webAddress = regexp.MustCompile(`(?i)^(https?:)?//[^/]`)

// remoteImage returns the address of an image on the web, or "" for any other link.
func remoteImage(link *markdown.Link) string {
	switch {
	case !link.Image || !webAddress.MatchString(link.Dest):
		return ""
	case strings.HasPrefix(link.Dest, "//"):
		return "https:" + link.Dest
	}
	return link.Dest
}

func (l *loader) resolve(from *draft, link *markdown.Link) (string, error) {
	u, err := url.Parse(link.Dest)
	switch {
	case err != nil:
		return "", errors.Unwrap(err)
	case link.Image && (u.Scheme != "" || u.Host != ""):
		return "", errors.New("an image must be a file; put it beside the lesson")
	case slices.Contains(note.Schemes, u.Scheme):
		return link.Dest, nil
	case u.Scheme != "":
		return "", fmt.Errorf("the scheme %s: is not allowed, only %s", u.Scheme, strings.Join(note.Schemes, ", "))
	case strings.HasPrefix(link.Dest, "/") || path.IsAbs(u.Path):
		return "", errors.New("a path from / works neither in a folder nor under a prefix; write a relative path or a full address")
	case link.Dest == "#" && !link.Image:
		return "#", nil
	case u.Path == "" && (u.Fragment == "" || link.Image):
		return "", errors.New("it names no file")
	}

	dir := path.Dir(from.Path)
	dest := url.URL{RawQuery: u.RawQuery, Fragment: norm.NFC.String(u.Fragment)}
	if u.Path == "" {
		err = from.findAnchor(&dest.Fragment)
		return dest.String(), err
	}
	target := path.Join(path.Dir(from.File), norm.NFC.String(u.Path))
	if from.inSubfolder() && path.Ext(target) == ".html" && !from.isStatement() {
		target = path.Join(dir, norm.NFC.String(u.Path)) // the built pages are in no subfolder
	}
	switch ext := strings.ToLower(path.Ext(target)); {
	case target == ".." || strings.HasPrefix(target, "../"):
		err = errors.New("it leads out of the content folder")
	case !link.Image && l.firstLessonIn(target) != nil:
		target = l.firstLessonIn(target).Path
	case ext != ".md" && ext != ".html" && l.targets[target] == nil:
		err = l.addFile(target)
	case link.Image:
		err = errors.New("a page is not an image")
	default:
		target, err = l.findPage(from, target, &dest.Fragment)
	}
	if inDir, ok := strings.CutPrefix(target, dir+"/"); ok {
		dest.Path = inDir
	} else {
		dest.Path = "../" + target // every page is one folder deep
	}
	return dest.String(), err
}

// findPage returns the site path of the page that target names by its file or
// its path.
func (l *loader) findPage(from *draft, target string, anchor *string) (string, error) {
	dir, file := path.Split(target)
	dir = path.Clean(dir)
	page := l.targets[target]
	// The site always has these, with or without an index.md.
	if page == nil && file == homeName+".html" && (*anchor == "" || *anchor == top) && (dir == "." || slices.Contains(l.Languages, dir)) {
		return target, nil
	}
	if page == nil && file == "notebook.html" && *anchor == "" && slices.Contains(l.Languages, dir) {
		return target, nil
	}
	// And this one, if the book has problems.
	if page == nil && file == "problems.html" && slices.Contains(l.Languages, dir) {
		if ids := l.problemIDs(); len(ids) > 0 && (*anchor == "" || *anchor == top || slices.Contains(ids, *anchor)) {
			return target, nil
		}
	}
	if page == nil && opensFolder(target) && l.folder.Has(target) { // it only gives a part its title
		page, *anchor = l.firstLessonIn(dir), ""
	}
	lang, _, _ := strings.Cut(dir, "/")
	_, name := splitName(target)
	near := l.targets[lang+"/"+name+".html"]
	if page == nil && near == nil && slices.Contains(languages, lang) { // not translated yet
		for _, other := range l.Languages {
			if twin := l.targets[other+"/"+name+".html"]; twin != nil && (file == path.Base(twin.File) || file == path.Base(twin.Path)) {
				page = twin
			}
		}
	}
	if page != nil {
		return page.Path, page.findAnchor(anchor)
	}
	if near != nil {
		way, _ := filepath.Rel(path.Dir(from.File), near.File)
		return "", fmt.Errorf("there is no such page; did you mean %s?", filepath.ToSlash(way))
	}
	return "", errors.New("there is no such page")
}

// top leads to the top of any page that has no such id: every browser knows it.
const top = "top"

// findAnchor respells an anchor as the page has it. GitHub takes these spellings too.
func (d *draft) findAnchor(anchor *string) error {
	bare := strings.TrimPrefix(*anchor, "user-content-")
	for _, id := range []string{*anchor, bare, strings.ToLower(bare)} {
		if id == "" || id == top || d.anchors[id] || d.unread {
			*anchor = id
			return nil
		}
	}
	return fmt.Errorf("%s has no anchor #%s", d.File, *anchor)
}

// addFile puts a linked file into the book.
func (l *loader) addFile(name string) error {
	if _, ok := l.Files[name]; ok {
		return nil
	}
	data, err := l.folder.File(name)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", name, err)
	}
	l.Files[name] = data
	return nil
}
