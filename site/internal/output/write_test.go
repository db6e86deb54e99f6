package output

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

type tree map[string]string

func (files tree) bytes() map[string][]byte {
	out := map[string][]byte{}
	for name, text := range files {
		out[name] = []byte(text)
	}
	return out
}

func build(t *testing.T, dir string, files tree) {
	t.Helper()
	if err := Write(dir, files.bytes()); err != nil {
		t.Fatal(err)
	}
}

// put writes files as someone other than the builder would.
func put(t *testing.T, dir string, files tree) {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// snapshot lists files, links and empty folders.
func snapshot(t *testing.T, dir string) tree {
	t.Helper()
	found := tree{}
	fsys := os.DirFS(dir)
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case d.Type().IsRegular():
			var data []byte
			data, err = fs.ReadFile(fsys, name)
			found[name] = string(data)
		case !d.IsDir():
			found[name] = "(link)"
		default:
			if inside, _ := fs.ReadDir(fsys, name); len(inside) == 0 {
				found[name] = "(empty folder)"
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func wantFiles(t *testing.T, dir string, want tree) {
	t.Helper()
	got := snapshot(t, dir)
	delete(got, manifestName)
	if !maps.Equal(got, want) {
		t.Errorf("folder holds %q, want %q", got, want)
	}
}

// wantRefusal checks that Write fails for the given causes and changes nothing.
func wantRefusal(t *testing.T, dir string, files tree, causes ...string) {
	t.Helper()
	before := snapshot(t, filepath.Dir(dir))
	err := Write(dir, files.bytes())
	for _, cause := range causes {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("error %v does not name %q", err, cause)
		}
	}
	if after := snapshot(t, filepath.Dir(dir)); !maps.Equal(before, after) {
		t.Errorf("a failed write changed %q into %q", before, after)
	}
}

func TestRebuildRemovesOnlyItsOwnStaleFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "dist")
	build(t, dir, tree{"index.html": "1", "ko/old.html": "1", "en/deep/old.html": "1", "edited.html": "1"})
	put(t, dir, tree{"CNAME": "mine", "ko/notes.txt": "mine", "edited.html": "mine"})
	build(t, dir, tree{"index.html": "2"})
	wantFiles(t, dir, tree{"index.html": "2", "CNAME": "mine", "ko/notes.txt": "mine", "edited.html": "mine"})
}

func TestRebuildEqualsFreshBuild(t *testing.T) {
	rebuilt, fresh := t.TempDir(), t.TempDir()
	files := tree{"a.html": "a", "ko/b.html": "b"}
	build(t, rebuilt, tree{"a.html": "old", "ko": "a file where a folder will be"})
	build(t, rebuilt, files)
	build(t, rebuilt, files)
	build(t, fresh, files)
	if got, want := snapshot(t, rebuilt), snapshot(t, fresh); !maps.Equal(got, want) {
		t.Errorf("rebuilt %q, fresh %q", got, want)
	}
}

func TestForeignAndEditedFilesAreNotOverwritten(t *testing.T) {
	dir := t.TempDir()
	build(t, dir, tree{"a.html": "1", "edited.html": "1"})
	put(t, dir, tree{"foreign.html": "mine", "edited.html": "mine"})
	wantRefusal(t, dir, tree{"a.html": "2", "foreign.html": "2", "edited.html": "2"}, "foreign.html", "edited.html")
}

func TestCopyWithoutManifestCanBeBuiltAgain(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tree{"a.html": "1"})
	build(t, dir, tree{"a.html": "1"})
	build(t, dir, tree{"a.html": "2"})
	wantFiles(t, dir, tree{"a.html": "2"})
}

func TestFailureWhileWritingKeepsTheLastBuild(t *testing.T) {
	dir := t.TempDir()
	build(t, dir, tree{"a.html": "1", "ko/stale.html": "1"})
	if err := os.Symlink("nowhere", filepath.Join(dir, "z")); err != nil {
		t.Skip("needs a symbolic link:", err)
	}
	t.Run("staging", func(t *testing.T) {
		wantRefusal(t, dir, tree{"a.html": "2", strings.Repeat("n", 5000): "2"}, "writing into")
	})
	t.Run("after some files are in place", func(t *testing.T) {
		wantRefusal(t, dir, tree{"a.html": "2", "en/new.html": "2", "z/last.html": "2"}, "writing into")
	})
}

func TestAFileWhereAFolderIsNeededIsNamed(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tree{"en": "mine"})
	wantRefusal(t, dir, tree{"en/a.html": "1", "en/deep/b.html": "1"}, "en is in the way")
	wantRefusal(t, dir, tree{"print": "1", "print/en.html": "1"}, "has a file print")
	if err := Write(filepath.Join(dir, "en", "dist"), nil); err == nil || !strings.Contains(err.Error(), "en is not a folder") {
		t.Errorf("got %v", err)
	}
}

func TestBuildsIntoOneFolderTakeTurns(t *testing.T) {
	dir := t.TempDir()
	book := func(version int) tree {
		files := tree{}
		for page := range 25 {
			files[fmt.Sprint("en/", page, ".html")] = fmt.Sprint(version)
		}
		return files
	}
	var builds sync.WaitGroup
	for version := range 8 {
		builds.Go(func() {
			if err := Write(dir, book(version).bytes()); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	last, _ := strconv.Atoi(snapshot(t, dir)["en/0.html"])
	wantFiles(t, dir, book(last))
}

func TestBuildAfterAKilledOne(t *testing.T) {
	dir := t.TempDir()
	first, second := tree{"a.html": "1", "b.html": "1"}, tree{"a.html": "2", "b.html": "2"}
	interim := encodeManifest(append(entriesOf(first.bytes()), entriesOf(second.bytes())...))
	put(t, dir, tree{"a.html": "2", "b.html": "1", manifestName: string(interim)})
	build(t, dir, tree{"a.html": "3"})
	wantFiles(t, dir, tree{"a.html": "3"})
}

func TestManifestIsNotTrusted(t *testing.T) {
	parent := t.TempDir()
	put(t, parent, tree{"outside.txt": "mine"})
	listing := func(name string) string { return string(encodeManifest([]entry{{name, digest([]byte("mine"))}})) }
	for manifest, cause := range map[string]string{
		listing("../outside.txt"):                     "not a file inside",
		listing(filepath.Join(parent, "outside.txt")): "not a file inside",
		`{"version": 2, "files": {}}`:                 "newer builder",
		`{"version": 1, "fil`:                         "damaged",
		`{}`:                                          "damaged",
	} {
		put(t, parent, tree{"dist/" + manifestName: manifest})
		wantRefusal(t, filepath.Join(parent, "dist"), tree{"a.html": "1"}, cause)
	}
}

func TestLinksOutOfTheFolderAreNotFollowed(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "dist")
	put(t, parent, tree{
		"outside/a.html":       "mine",
		"dist/" + manifestName: string(encodeManifest(entriesOf(tree{"ko/a.html": "mine"}.bytes()))),
	})
	if err := os.Symlink("../outside", filepath.Join(dir, "ko")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	wantRefusal(t, dir, tree{"ko/a.html": "1"}, "ko")
	wantRefusal(t, dir, tree{"../escape.html": "1"}, "escape.html")
	build(t, dir, tree{"index.html": "1"})
	wantFiles(t, filepath.Join(parent, "outside"), tree{"a.html": "mine"})
}
