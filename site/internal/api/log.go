package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"syscall"
	"time"
)

// An entry is a request's line in the log. Nothing that a reader wrote goes in
// it: no body, query, unknown path or message that may quote one.
type entry struct {
	http.ResponseWriter
	code  int
	level slog.Level
	notes []any
}

type entryKey struct{}

// Logged writes a line for each request: an error where the playground failed,
// a warning where it was too busy, and otherwise information.
func Logged(next http.Handler, log *slog.Logger) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, e := time.Now(), &entry{ResponseWriter: w, code: http.StatusOK}
		next.ServeHTTP(e, r.WithContext(context.WithValue(r.Context(), entryKey{}, e)))
		if e.code != http.StatusNotFound && e.code != http.StatusForbidden && e.code != http.StatusMethodNotAllowed {
			e.notes = append([]any{"path", r.URL.Path}, e.notes...)
		}
		if r.Context().Err() != nil {
			e.notes = append(e.notes, "abandoned", true)
		} else if w.Header().Get("Retry-After") != "" {
			e.level = slog.LevelWarn
		}
		log.Log(r.Context(), e.level, "request",
			append(e.notes, "code", e.code, "took", time.Since(began).Round(time.Millisecond), "from", clientOf(r).Address)...)
	})
}

func (e *entry) WriteHeader(code int) {
	e.code = code
	e.ResponseWriter.WriteHeader(code)
}

func (e *entry) Unwrap() http.ResponseWriter { return e.ResponseWriter }

// note adds keys and values to the request's line.
func note(r *http.Request, pairs ...any) {
	if e, ok := r.Context().Value(entryKey{}).(*entry); ok {
		e.notes = append(e.notes, pairs...)
	}
}

// noteFailure keeps only an error's opening words and its system error, as the
// rest may quote a compiler's or a worker's words about the program.
func noteFailure(r *http.Request, err error) {
	words, _, _ := strings.Cut(err.Error(), ":")
	words, _, _ = strings.Cut(words, " (")
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		words += ": " + errno.Error()
	}
	if e, ok := r.Context().Value(entryKey{}).(*entry); ok {
		e.level, e.notes = slog.LevelError, append(e.notes, "error", words)
	}
}
