package assets

import (
	"fmt"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/mazebook/mazebook/site/web"
)

const embedded = "web"

var loaders = map[string]api.Loader{".ts": api.LoaderTS, ".css": api.LoaderCSS, ".json": api.LoaderJSON}

// browsers are the oldest that the manual promises.
var browsers = []api.Engine{
	{Name: api.EngineChrome, Version: "117"}, {Name: api.EngineEdge, Version: "117"}, {Name: api.EngineFirefox, Version: "121"},
	{Name: api.EngineSafari, Version: "16.5"}, {Name: api.EngineIOS, Version: "16.5"},
}

// bundle makes one style sheet or classic script (modules do not load from
// file://) from an embedded entry. Packages come from npmDir/node_modules, if
// npmDir is set. Minifying also keeps that folder's path out of the result.
func bundle(entry, npmDir, banner string, plugins ...api.Plugin) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{entry},
		AbsWorkingDir:     npmDir,
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2022,
		Engines:           browsers,
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		LegalComments:     api.LegalCommentsNone,
		Banner:            map[string]string{"js": banner},
		TsconfigRaw:       "{}",
		Plugins:           append(plugins, embeddedSources(npmDir)),
	})
	if len(result.Errors) > 0 {
		first := result.Errors[0]
		if at := first.Location; at != nil {
			return nil, fmt.Errorf("%s:%d: %s", at.File, at.Line, first.Text)
		}
		return nil, fmt.Errorf("%s: %s", entry, first.Text)
	}
	return result.OutputFiles[0].Contents, nil
}

// embeddedSources lets esbuild read package web's files from the binary.
func embeddedSources(npmDir string) api.Plugin {
	resolve := func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name := args.Path
		if args.Kind != api.ResolveEntryPoint {
			if args.Namespace != embedded || !strings.HasPrefix(name, ".") {
				return api.OnResolveResult{}, nil // a package: esbuild finds it on disk
			}
			name = path.Join(path.Dir(args.Importer), name)
		}
		if path.Ext(name) == "" {
			name += ".ts"
		}
		return api.OnResolveResult{Path: path.Clean(name), Namespace: embedded}, nil
	}
	load := func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		data, err := web.Files.ReadFile(args.Path)
		text := string(data)
		return api.OnLoadResult{Contents: &text, Loader: loaders[path.Ext(args.Path)], ResolveDir: npmDir}, err
	}
	return api.Plugin{Name: embedded, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: embedded}, load)
	}}
}
