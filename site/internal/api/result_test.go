package api

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/queue"
)

func TestStepsSentEarlyMakeTheSameReply(t *testing.T) {
	runner, err := run.NewRunner(run.Config{Engine: run.Yaegi, Limits: run.Limits{Time: time.Minute}})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	var steps []run.Steps
	result, err := runner.Run(t.Context(), run.Request{
		Source: "a := make([]int, 20000)\nfor i := range a { a[i] = i }", Trace: true,
		OnSteps: func(given run.Steps) { steps = append(steps, given) },
	})
	if err != nil || len(steps) != 1 {
		t.Fatalf("the steps came ahead %d times (%v)", len(steps), err)
	}
	reply := func(early bool) []byte {
		w, r := httptest.NewRecorder(), post("/api/v1/run", `{"source":"","trace":true}`)
		r.Header.Set("Accept", compactType)
		r.Header.Set("Accept-Encoding", "gzip")
		runProgram := func(_ context.Context, req run.Request) (run.Result, error) {
			if early {
				req.OnSteps(steps[0])
			}
			return result, nil
		}
		Handler(queue.New(runProgram, 4, 256), judge.Judge{}, run.DefaultLimits(), http.NotFoundHandler()).ServeHTTP(w, r)
		body, err := gzip.NewReader(w.Body)
		if err != nil {
			t.Fatal(err)
		}
		data, err := io.ReadAll(body)
		if err != nil || len(data) < smallMessage {
			t.Fatalf("%d bytes, %v", len(data), err)
		}
		return data
	}
	if !bytes.Equal(reply(true), reply(false)) {
		t.Error("the replies differ")
	}
}
