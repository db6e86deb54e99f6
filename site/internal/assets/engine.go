package assets

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/engine"
)

const (
	enginePath         = "assets/engine.js"
	engineDir          = "assets/engine/"
	notesDir           = "assets/notes/"
	engineLicensesPath = engineDir + "licenses.txt"
	// enginePartSize is the step of the progress bar: a script reports none of its own.
	enginePartSize = 384 << 10
)

// A manifest is the Manifest of src/engine/browser/load.ts.
type manifest struct {
	Missing   string     `json:"missing,omitempty"`
	Parts     []string   `json:"parts"`
	NoteParts []string   `json:"noteParts"`
	Worker    string     `json:"worker"`
	Limits    run.Limits `json:"limits"`
}

func (m manifest) script() []byte {
	data, _ := json.Marshal(m) // strings and numbers always encode
	return fmt.Appendf(nil, "// Includes code from Go: see engine/licenses.txt.\nwindow.mazebookEngine = %s;\n", data)
}

// Engine returns the engine for the browser as scripts, which are all that a
// page may load from file://. The first call on a machine compiles it.
//
// An error is one line for the user and no reason to stop: the files then make
// the pages say why they cannot run code.
func Engine(ctx context.Context, limits run.Limits) (Files, error) {
	cache, _ := cacheDir() // without one it is built each time
	built, err := engine.Get(ctx, cache)
	if err != nil {
		return noEngine(err)
	}
	worker, err := bundle("src/engine/browser/worker.ts", "", built.Glue)
	if err != nil {
		return noEngine(err)
	}
	m := manifest{Worker: string(worker), Limits: limits}
	files := Files{engineLicensesPath: []byte(built.Licenses)}
	m.Parts, m.NoteParts = addParts(files, engineDir, built.Wasm), addParts(files, notesDir, built.Notes)
	files[enginePath] = m.script()
	return files, nil
}

// addParts puts a program in dir as scripts, and returns their paths.
func addParts(files Files, dir string, program []byte) (names []string) {
	// The hash in the names keeps a browser's cache from mixing two builds.
	hash := sha256.Sum256(program)
	for part := range slices.Chunk(program, enginePartSize) {
		name := fmt.Sprintf("%s%x-%02d.js", dir, hash[:4], len(names))
		names = append(names, name)
		files[name] = fmt.Appendf(nil, "(window.mazebookEngineParts ??= {})[%q] = \"%s\";\n", name, base64.StdEncoding.EncodeToString(part))
	}
	return names
}

func noEngine(cause error) (Files, error) {
	m := manifest{Missing: WhyNoEngine(cause)}
	return Files{enginePath: m.script()}, fmt.Errorf("the pages will show stored outputs but not run code: %w", cause)
}

// WhyNoEngine names the reader's message for an error of [Engine], or is empty for nil.
func WhyNoEngine(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, engine.ErrNoGo):
		return "noGo"
	}
	return "notBuilt"
}
