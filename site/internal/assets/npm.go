package assets

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mazebook/mazebook/site/web"
)

// npmTimeout ends an install that a dead network would keep waiting.
const npmTimeout = 2 * time.Minute

// install returns a folder in cache that holds the locked packages, named by a
// hash of the manifests. It is filled under another name and then renamed, so a
// folder that exists is whole, however many builds run or die at once.
func install(ctx context.Context, cache string) (string, error) {
	manifests := map[string][]byte{}
	hash := sha256.New()
	for _, name := range []string{"package.json", "package-lock.json"} {
		data, err := web.Files.ReadFile(name)
		if err != nil {
			return "", err
		}
		manifests[name] = data
		hash.Write(data)
	}
	dir, err := filepath.Abs(filepath.Join(cache, fmt.Sprintf("editor-%x", hash.Sum(nil)[:8])))
	if err != nil || isDir(dir) {
		return dir, err
	}

	npm, err := exec.LookPath("npm")
	if err != nil {
		return "", errors.New("npm is not on PATH (install Node.js for the highlighting editor)")
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	staging, err := os.MkdirTemp(cache, "installing-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	for name, data := range manifests {
		if err := os.WriteFile(filepath.Join(staging, name), data, 0o644); err != nil {
			return "", err
		}
	}
	if err := npmCI(ctx, npm, staging); err != nil {
		return "", err
	}
	// Losing the race to another build is as good as winning it.
	if err := os.Rename(staging, dir); err != nil && !isDir(dir) {
		return "", err
	}
	return dir, nil
}

func npmCI(ctx context.Context, npm, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, npmTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, npm, "ci", "--omit=dev", "--ignore-scripts",
		"--no-audit", "--no-fund", "--no-update-notifier", "--prefer-offline", "--fetch-retries=0", "--loglevel=error")
	cmd.Dir = dir
	cmd.WaitDelay = time.Second
	output, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return fmt.Errorf("npm ci did not finish: %w", ctx.Err())
	}
	if err != nil {
		firstLine, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
		return fmt.Errorf("npm ci failed (%w) %s", err, strings.TrimSpace(firstLine))
	}
	// npm can exit 0 with packages missing, and such a folder must not be kept.
	_, err = licenses(dir)
	return err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// licenses joins the licence of every package that install put in dir.
func licenses(dir string) ([]byte, error) {
	data, err := web.Files.ReadFile("package-lock.json")
	if err != nil {
		return nil, err
	}
	var lock struct {
		Packages map[string]struct {
			Version string
			Dev     bool
		}
	}
	if err := json.Unmarshal(data, &lock); err != nil {
		return nil, err
	}
	out := bytes.NewBufferString("editor.js, assist.js, typeset.js, math.css and Temml.woff2 come from these packages.\n")
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		pkg := lock.Packages[folder]
		if folder == "" || pkg.Dev {
			continue
		}
		name := strings.TrimPrefix(folder, "node_modules/")
		text, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(folder), "LICENSE"))
		if err != nil {
			return nil, fmt.Errorf("%s is not wholly installed: %w", name, err)
		}
		fmt.Fprintf(out, "\n== %s %s ==\n\n%s\n", name, pkg.Version, bytes.TrimSpace(text))
	}
	return out.Bytes(), nil
}
