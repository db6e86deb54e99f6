package api

import (
	"net/http"
	"time"
)

// LimitWriteTime cuts off a client that keeps the writes of one response waiting for
// longer than limit in all. Unlike a server's WriteTimeout it does not count
// the time between writes, so a run may wait its turn and a stream may idle.
func LimitWriteTime(next http.Handler, limit time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		timed := &timedWriter{w, limit}
		next.ServeHTTP(timed, r)
		timed.wait() // for what the server still has to flush
	})
}

type timedWriter struct {
	http.ResponseWriter
	left time.Duration
}

func (w *timedWriter) wait() (done func()) {
	began := time.Now()
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(began.Add(w.left)) // fails only for a writer that is no connection
	return func() { w.left -= time.Since(began) }
}

func (w *timedWriter) Write(p []byte) (int, error) {
	defer w.wait()()
	return w.ResponseWriter.Write(p)
}

func (w *timedWriter) FlushError() error {
	defer w.wait()()
	return http.NewResponseController(w.ResponseWriter).Flush()
}

func (w *timedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
