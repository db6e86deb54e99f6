package pages

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/site/web"
)

// messages maps "feature.key" to its words in each language. The tables are
// embedded, so a bad one is a bug that any test of this package shows.
var messages = sync.OnceValue(func() map[string]map[language]string {
	all := map[string]map[language]string{}
	names, _ := fs.Glob(web.Files, "src/*/messages.json")
	for _, name := range names {
		var table map[string]map[language]string
		data, err := web.Files.ReadFile(name)
		if err == nil {
			err = json.Unmarshal(data, &table)
		}
		if err != nil {
			panic(fmt.Sprintf("%s: %v", name, err))
		}
		for key, words := range table {
			all[path.Base(path.Dir(name))+"."+key] = words
		}
	}
	return all
})

// A language is "ko" or "en". Views embed one to give their template T and Lang.
type language string

func (l language) Lang() string { return string(l) }

// T returns a message with its {holes} filled from pairs of name and value.
func (l language) T(key string, pairs ...any) string {
	words, ok := messages()[key][l]
	if !ok {
		panic(fmt.Sprintf("no message %s in %s", key, l))
	}
	var holes []string
	for i := 0; i+1 < len(pairs); i += 2 {
		holes = append(holes, fmt.Sprintf("{%v}", pairs[i]), fmt.Sprint(pairs[i+1]))
	}
	return strings.NewReplacer(holes...).Replace(words)
}
