package assets

import (
	"context"
	"fmt"
)

const (
	editorPath   = "assets/editor.js"
	licensesPath = "assets/licenses.txt"
)

// EditorPaths lists the files that [Editor] returns.
var EditorPaths = []string{editorPath, licensesPath}

// Editor returns CodeMirror's bundle and its licence notices. The first call on
// a machine runs npm and may take a while.
//
// It always returns all of [EditorPaths]. An error is one line for the user and
// no reason to stop: the files then leave cells with the plain editor.
func Editor(ctx context.Context) (Files, error) {
	cache, err := cacheDir()
	if err != nil {
		return plainEditor(err)
	}
	return editorFrom(ctx, cache)
}

func editorFrom(ctx context.Context, cache string) (Files, error) {
	dir, err := install(ctx, cache)
	if err != nil {
		return plainEditor(err)
	}
	files, err := bundleEditor(dir)
	if err != nil {
		return plainEditor(fmt.Errorf("%w; delete %s to fetch it again", err, dir))
	}
	return files, nil
}

func bundleEditor(dir string) (Files, error) {
	notices, err := licenses(dir)
	if err != nil {
		return nil, err
	}
	script, err := bundle("src/editor/codemirror.ts", dir, "/* Includes CodeMirror: see licenses.txt beside this file. */")
	return Files{editorPath: script, licensesPath: notices}, err
}

func plainEditor(cause error) (Files, error) {
	return Files{
		editorPath:   []byte("// CodeMirror could not be fetched for this build, so cells use the plain editor.\n"),
		licensesPath: []byte("This build's editor holds no third-party code.\n"),
	}, fmt.Errorf("cells will use the plain editor: %w", cause)
}
