package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run/unconfined"
)

// isFolder reports whether PROBLEM is a path. An id wins over a folder of its name.
func isFolder(problem string, ids []string) bool {
	info, err := os.Stat(problem)
	return !slices.Contains(ids, problem) && (err == nil && info.IsDir() || strings.ContainsAny(problem, `/\`))
}

// loadFolder reads a problem's folder, and compiles those of its programs that are not Go.
func (g *judging) loadFolder(ctx context.Context) (judge.Request, error) {
	dir := g.problem
	entries, err := os.ReadDir(dir)
	if err != nil {
		return judge.Request{}, fmt.Errorf("cannot read the problem's folder %s: %w", dir, cli.Cause(err))
	}
	req, faults, warnings, err := lessons.LoadProblem(os.DirFS(dir))
	if err != nil {
		return req, err
	}
	for _, warning := range warnings {
		cli.PrintWarning(dir, warning)
	}
	if cli.PrintFaults(dir, faults); len(faults) > 0 {
		return req, errors.New("the problem's folder has faults, so nothing was judged")
	}
	for _, part := range []struct {
		name, goSource string
		program        *judge.Program
	}{
		{"reference", req.Reference, &req.Programs.Reference},
		{"generator", req.Generator, &req.Programs.Generator},
		{"checker", req.Checker, &req.Programs.Checker},
	} {
		var files []string
		for _, entry := range entries {
			// Java's files are named with a capital.
			if name := entry.Name(); unconfined.Knows(name) && strings.EqualFold(name, part.name+filepath.Ext(name)) {
				files = append(files, filepath.Join(dir, name))
			}
		}
		g.parts[part.name] = filepath.Join(dir, part.name+".go")
		if len(files) == 0 || part.goSource != "" {
			continue
		} else if len(files) > 1 {
			return req, fmt.Errorf("there is more than one %s, so keep one of %s", part.name, strings.Join(files, ", "))
		}
		program, err := g.compile(ctx, files[0])
		if refusal, ok := errors.AsType[*unconfined.CompileError](err); ok {
			return req, fmt.Errorf("the %s does not compile:\n%s", part.name, refusal.Output)
		} else if err != nil {
			return req, err
		}
		g.parts[part.name], *part.program = files[0], program.Run
	}
	return req, nil
}
