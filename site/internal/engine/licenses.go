package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// licenses joins the licences of Go and of every module that the build in dir imports.
func licenses(ctx context.Context, dir, goroot string) (string, error) {
	const each = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	list, err := goCommand(ctx, dir, append([]string{"list", "-deps", "-f", each}, programs...)...)
	if err != nil {
		return "", err
	}
	// Some distributions move GOROOT's licence; the vendored packages have the same one.
	if _, err := os.Stat(filepath.Join(goroot, "LICENSE")); err != nil {
		goroot = filepath.Join(goroot, "src", "vendor", "golang.org", "x", "text")
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq(list, "\n")))
	notices := "The engine includes code from Go and from these modules.\n"
	for _, line := range append([]string{"Go\t" + goroot}, modules...) {
		name, folder, _ := strings.Cut(line, "\t")
		text, err := os.ReadFile(filepath.Join(folder, "LICENSE"))
		if err != nil {
			return "", fmt.Errorf("the licence of %s: %w", name, err)
		}
		notices += fmt.Sprintf("\n== %s ==\n\n%s\n", name, strings.TrimSpace(string(text)))
	}
	return notices, nil
}
