// Package engine builds cmd/wasm, the engine that the offline book runs in a
// browser. It needs the go command and the module cache, but no clone: this
// binary carries the source.
package engine

import (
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

	"github.com/rogpeppe/go-internal/lockedfile"
)

// ErrNoGo is returned when there is no go command to build with.
var ErrNoGo = errors.New("go is not on PATH (install it from https://go.dev/dl/)")

// An Engine is the same bytes for the same source and version of Go.
type Engine struct {
	// Wasm is gzipped.
	Wasm []byte
	// Notes is the program that renders notes, also gzipped.
	Notes []byte
	// Glue is the toolchain's wasm_exec.js.
	Glue string
	// Licenses has the notices of all third-party code in these.
	Licenses string
}

// Get returns the engine from the folder cache, building it on first use. It
// builds anew if cache is empty, damaged or cannot be written.
func Get(ctx context.Context, cache string) (*Engine, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, ErrNoGo
	}
	files, err := moduleFiles()
	if err != nil {
		return nil, err
	}
	key, err := keyOf(ctx, files)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return build(ctx, files)
	}
	// While one process builds, the others wait for its result.
	entry, err := lockedfile.Edit(filepath.Join(cache, "engine-"+key+".json"))
	if err != nil {
		return build(ctx, files)
	}
	defer entry.Close()
	var engine *Engine
	if json.NewDecoder(entry).Decode(&engine) == nil && engine != nil {
		return engine, nil
	}
	if engine, err = build(ctx, files); err != nil {
		return nil, err
	}
	if data, err := json.Marshal(engine); err == nil && entry.Truncate(0) == nil {
		_, _ = entry.WriteAt(data, 0) // half an entry does not decode
	}
	return engine, nil
}

// keyOf hashes all that the engine is made from.
func keyOf(ctx context.Context, files map[string][]byte) (string, error) {
	version, err := goCommand(ctx, os.TempDir(), "env", "GOVERSION", "GOEXPERIMENT")
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q\n", version, buildFlags)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%s %d\n%s", name, len(files[name]), files[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8]), nil
}
