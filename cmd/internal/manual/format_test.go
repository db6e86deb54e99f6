package manual_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
)

// samples holds what releases stored. The browser tests open each file.
const samples = root + "/site/internal/browser/testdata/formats/"

// checkFormat compares an example's fields and their types with the samples'.
func checkFormat(name, shown string) error {
	stored, err := samplesOf(name)
	if err != nil {
		return err
	}
	want, err := fieldsOf(stored...)
	if err != nil {
		return err
	}
	got, err := fieldsOf(shown)
	if err == nil && !slices.Equal(got, want) {
		return fmt.Errorf("the example has %q, which differs from the sample's %q", got, want)
	}
	return err
}

func samplesOf(format string) (stored []string, err error) {
	switch format {
	case "Settings":
		data, err := os.ReadFile(samples + "settings-1-twin.json")
		return []string{string(data)}, err
	case "Export file":
		data, err := os.ReadFile(samples + "export-1.json")
		return []string{string(data)}, err
	case "Notebook record":
		data, err := os.ReadFile(samples + "export-1-notebooks.json")
		if err != nil {
			return nil, err
		}
		var file struct {
			Notebooks []struct{ Work json.RawMessage }
		}
		err = json.Unmarshal(data, &file)
		for _, notebook := range file.Notebooks {
			stored = append(stored, string(notebook.Work))
		}
		return stored, err
	case "Share link":
		link, err := os.ReadFile(samples + "link-1.txt")
		if err != nil {
			return nil, err
		}
		data, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, bytes.NewReader(bytes.TrimPrefix(link, []byte("#share=1.")))))
		if err != nil {
			return nil, err
		}
		text, err := io.ReadAll(data)
		return []string{string(text)}, err
	}
	prefix, ok := map[string]string{"Cell record": "mazebook:cell:", "Page record": "mazebook:page:"}[format]
	if !ok {
		return nil, fmt.Errorf("no sample is known for the format %q", format)
	}
	data, err := os.ReadFile(samples + "storage-1.json")
	if err != nil {
		return nil, err
	}
	var storage map[string]string
	err = json.Unmarshal(data, &storage)
	for key, value := range storage {
		if strings.HasPrefix(key, prefix) {
			stored = append(stored, value)
		}
	}
	return stored, err
}

// fieldsOf lists the paths in some JSON texts, each with its type.
func fieldsOf(texts ...string) ([]string, error) {
	fields := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		if path == ".entries[].cases" { // the sample's field of a later release
			return
		}
		fields[fmt.Sprintf("%s %T", path, value)] = true
		// An export's work is a record, and an earlier draft is a draft: each is compared there.
		if strings.HasSuffix(path, ".work") || path == ".earlier[].draft" {
			return
		}
		switch value := value.(type) {
		case map[string]any:
			for key, field := range value {
				walk(path+"."+key, field)
			}
		case []any:
			for _, element := range value {
				walk(path+"[]", element)
			}
		}
	}
	for _, text := range texts {
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			return nil, err
		}
		walk("", value)
	}
	return slices.Sorted(maps.Keys(fields)), nil
}
