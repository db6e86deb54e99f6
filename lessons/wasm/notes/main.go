//go:build js

// Notes renders a reader's notes in the offline book. It speaks as the engine
// does, and is a program apart so that only a page with notes loads Markdown.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/mazebook/mazebook/lessons/internal/note"
)

//go:wasmimport mazebook send
func send(kind, data string)

func main() {
	js.Global().Set("mazebookObey", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if args[0].Get("kind").String() != "notes" {
			return nil
		}
		if answer, err := render(args[0].Get("request").String()); err != nil {
			send("refusal", err.Error())
		} else {
			send("answer", string(answer))
		}
		return nil
	}))
	select {}
}

func render(request string) ([]byte, error) {
	var req struct {
		Notes []string
		Lang  string
	}
	if err := json.Unmarshal([]byte(request), &req); err != nil {
		return nil, err
	}
	html, err := note.RenderAll(req.Notes, req.Lang)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string][]string{"html": html})
}
