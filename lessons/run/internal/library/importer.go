package library

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"
)

//go:embed api/*.txt source/*.txt
var files embed.FS

// A Source is the interpreted part of a library package.
type Source struct {
	Files []*ast.File
	Info  *types.Info
}

// loaded holds each package once, since types are equal only by identity.
var loaded = struct {
	sync.Mutex
	fset     *token.FileSet
	packages map[string]*types.Package
	sources  map[*types.Package]Source
}{fset: token.NewFileSet(), packages: map[string]*types.Package{}, sources: map[*types.Package]Source{}}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// Importer returns an importer of the allowed packages, safe for concurrent use.
func Importer() types.Importer {
	return importerFunc(func(path string) (*types.Package, error) {
		if !slices.Contains(allowed, path) && path != Harness {
			return nil, fmt.Errorf("package %s is not in the playground's library", path)
		}
		loaded.Lock()
		defer loaded.Unlock()
		return load(path)
	})
}

// SourceOf returns the interpreted part of an imported package, if it has one.
func SourceOf(pkg *types.Package) Source {
	loaded.Lock()
	defer loaded.Unlock()
	return loaded.sources[pkg]
}

// NewInfo returns a types.Info that records all that the interpreter needs.
func NewInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}

func load(path string) (*types.Package, error) {
	if pkg, ok := loaded.packages[path]; ok {
		return pkg, nil
	}
	var all []*ast.File
	var source Source
	for _, folder := range []string{"api/", "source/"} {
		name := folder + strings.ReplaceAll(path, "/", "_") + ".txt"
		text, err := files.ReadFile(name)
		if err != nil {
			continue // most packages have only one of the two
		}
		file, err := parser.ParseFile(loaded.fset, name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		all = append(all, file)
		if folder == "source/" {
			source = Source{Files: all, Info: NewInfo()}
		}
	}
	config := types.Config{Importer: importerFunc(load), Sizes: types.SizesFor("gc", "amd64")}
	pkg, err := config.Check(path, loaded.fset, all, source.Info)
	if err != nil {
		return nil, err
	}
	loaded.packages[path], loaded.sources[pkg] = pkg, source
	return pkg, nil
}
