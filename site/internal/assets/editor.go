package assets

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

const (
	editorPath   = "assets/editor.js"
	assistPath   = "assets/assist.js"
	licensesPath = "assets/licenses.txt"
	// TypesetPath is the script that sets formulas and listings, and MathStylePath what its MathML needs.
	TypesetPath   = "assets/typeset.js"
	MathStylePath = "assets/math.css"
	mathFontPath  = "assets/Temml.woff2" // as that style sheet names it
)

// EditorPaths lists the files that [Editor] returns.
var EditorPaths = []string{editorPath, assistPath, licensesPath, TypesetPath, MathStylePath, mathFontPath}

// Editor returns what comes from npm: CodeMirror, the typesetter and their licence
// notices. The first call on a machine runs npm and may take a while.
//
// It always returns all of [EditorPaths]. An error is one line for the user and
// no reason to stop: the files then leave cells with the plain editor, formulas
// as TeX and listings other than Go without colour.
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
	if err != nil {
		return nil, err
	}
	files := Files{editorPath: script, licensesPath: notices}
	if files[assistPath], err = bundle("src/editor/assist.ts", dir, "/* Includes CodeMirror: see licenses.txt beside this file. */", fromEditor); err != nil {
		return nil, err
	}
	for path, name := range map[string]string{MathStylePath: "Temml-Local.css", mathFontPath: "Temml.woff2"} {
		if files[path], err = os.ReadFile(filepath.Join(dir, "node_modules", "temml", "dist", name)); err != nil {
			return nil, err
		}
	}
	files[TypesetPath], err = bundle("src/typeset/libraries.ts", dir, "/* Includes Temml and highlight.js: see licenses.txt beside this file. */")
	return files, err
}

// fromEditor takes CodeMirror's core from editor.js, since two copies of it cannot work together.
var fromEditor = api.Plugin{Name: "editor", Setup: func(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: `^@codemirror/(state|view|language)$`}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{Path: "core", Namespace: "editor"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "editor"}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
		return api.OnLoadResult{Contents: new("module.exports = window.mazebookCodeMirror")}, nil
	})
}}

func plainEditor(cause error) (Files, error) {
	return Files{
		editorPath:    []byte("// CodeMirror could not be fetched for this build, so cells use the plain editor.\n"),
		assistPath:    []byte("// The plain editor has no completion.\n"),
		licensesPath:  []byte("This build's editor holds no third-party code.\n"),
		TypesetPath:   []byte("// Temml and highlight.js could not be fetched for this build.\n"),
		MathStylePath: []byte("/* This build has no MathML. */\n"),
		mathFontPath:  []byte("\n"),
	}, fmt.Errorf("cells will use the plain editor, and formulas show as TeX: %w", cause)
}
