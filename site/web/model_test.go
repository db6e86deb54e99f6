package web_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

// TestModel runs the tests of src/model, which needs no browser, with node's own test runner.
func TestModel(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("the model's tests need node: install Node.js")
	} else if err != nil {
		t.Fatal(err)
	}
	tests, err := filepath.Glob("test/*.test.js")
	if err != nil || len(tests) == 0 {
		t.Fatalf("found %d files of tests: %v", len(tests), err)
	}
	for _, test := range tests {
		t.Run(filepath.Base(test), func(t *testing.T) {
			bundle := filepath.Join(t.TempDir(), "bundle.test.mjs")
			built := api.Build(api.BuildOptions{
				EntryPoints: []string{test},
				Outfile:     bundle,
				Bundle:      true,
				Write:       true,
				Platform:    api.PlatformNode,
				Format:      api.FormatESModule,
				Sourcemap:   api.SourceMapInline,
			})
			if len(built.Errors) > 0 {
				t.Fatal(api.FormatMessages(built.Errors, api.FormatMessagesOptions{}))
			}
			if out, err := exec.Command(node, "--enable-source-maps", "--test", bundle).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
