package engine

import (
	"bytes"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const root = "../../.."

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryFileOfTheEngineIsEmbedded(t *testing.T) {
	files, err := moduleFiles()
	if err != nil {
		t.Fatal(err)
	}
	const each = `{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}{{range .EmbedFiles}}{{$.ImportPath}}/{{.}} {{end}}`
	needed, err := goCommand(t.Context(), root, append([]string{"list", "-deps", "-f", "{{if .Module}}{{if .Module.Main}}" + each + "{{end}}{{end}}"}, programs...)...)
	if err != nil || needed == "" {
		t.Fatalf("listing the engine's files: %v", err)
	}
	for name := range strings.FieldsSeq(needed) {
		if name = strings.TrimPrefix(name, module+"/"); files[name] == nil {
			t.Errorf("%s needs a pattern in lessons/enginesource.go", name)
		}
	}
	for name := range files {
		if strings.Contains(name, "testdata") {
			t.Errorf("%s is embedded", name)
		}
	}
}

func TestModulesAreTheProjectsOwn(t *testing.T) {
	goMod, projectSum := read(t, "go.mod"), read(t, "go.sum")
	for line := range strings.Lines(goSum) {
		fields := strings.Fields(line)
		if !strings.Contains(projectSum, line) || !strings.Contains(goMod, fields[0]+" "+strings.TrimSuffix(fields[1], "/go.mod")) {
			t.Errorf("modules.sum needs go.sum's lines for the version of %s in go.mod", fields[0])
		}
	}
}

func TestMainFileIsCmdWasm(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", read(t, "cmd/wasm/main.go"), 0)
	var bare bytes.Buffer
	if err != nil || format.Node(&bare, fset, file) != nil || bare.String() != mainFile {
		t.Errorf("mainFile should be:\n%s%v", &bare, err)
	}
}
