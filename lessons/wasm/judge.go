//go:build js

package wasm

import (
	"context"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

// slowdown is how many times slower yaegi is in a browser than natively.
const slowdown = 6

// replies has a place for the page's reply to each case, by id.
var replies []chan order

func submit(o order) (judge.Result, error) {
	var req struct {
		judge.Request
		// Book has a named problem that is not built in.
		Book struct {
			Pairs []judge.Pair
			Rules judge.Rules
		}
	}
	o.decode("request", &req)
	j := judge.Judge{Run: runElsewhere, Engine: run.Yaegi, Slowdown: slowdown, Parallel: 2}
	if len(req.Book.Pairs) > 0 {
		j.Pairs, j.Rules = map[string][]judge.Pair{req.Problem: req.Book.Pairs}, map[string]judge.Rules{req.Problem: req.Book.Rules}
	}
	return j.Submit(context.Background(), req.Request, func(p judge.Progress) { sendJSON("progress", p) })
}

func previewShape(o order) judge.Preview {
	var req judge.PreviewRequest
	o.decode("request", &req)
	return judge.PreviewShape(req)
}

// runElsewhere has the page run a case in another worker, which it can end.
func runElsewhere(ctx context.Context, req run.Request) (result run.Result, err error) {
	id, reply := len(replies), make(chan order, 1)
	replies = append(replies, reply)
	sendJSON("case", map[string]any{"id": id, "request": req})
	select {
	case <-ctx.Done():
		sendJSON("cancel", id)
		return result, ctx.Err()
	case o := <-reply:
		o.decode("result", &result)
		return result, nil
	}
}

func deliver(o order) { replies[o.Get("id").Int()] <- o }
