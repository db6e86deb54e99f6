package main

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/site"
)

// grace is how long the runs under way may go on after SIGTERM.
const grace = time.Minute

func stopSignals() <-chan os.Signal {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, cli.StopSignals()...)
	return signals
}

// serveUntilSignal stops at once on Ctrl-C or when the terminal closes. On
// SIGTERM it first lets the runs under way finish, unless another signal follows.
func serveUntilSignal(signals <-chan os.Signal, listener net.Listener, handler *site.Handler, log *slog.Logger) error {
	requests, endRequests := context.WithCancel(context.Background())
	defer endRequests()
	server := &http.Server{
		Handler:     handler,
		BaseContext: func(net.Listener) context.Context { return requests },
		ErrorLog:    slog.NewLogLogger(log.Handler(), slog.LevelError),
		// The handler times its own writes: a WriteTimeout would count the run too.
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	log.Info("listening", "addr", listener.Addr().String())
	select {
	case err := <-failed:
		return err
	case received := <-signals:
		// On Windows SIGTERM means that the console is closing, which leaves five seconds.
		if received == syscall.SIGTERM && runtime.GOOS != "windows" {
			log.Info("stopping when the runs under way have ended")
			finishRuns(signals, server, handler, endRequests)
		}
	}
	endRequests()
	// Cancelled runs need a moment to answer. A connection that a browser opened
	// ahead of need would hold Shutdown for longer, so its error does not matter.
	moment, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = server.Shutdown(moment)
	log.Info("stopped")
	return nil
}

func finishRuns(signals <-chan os.Signal, server *http.Server, handler *site.Handler, endRequests func()) {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	go func() {
		select {
		case <-signals:
			cancel()
		case <-ctx.Done():
		}
	}()
	go func() {
		_ = handler.Drain(ctx) // after the grace, what is left is ended
		endRequests()          // what is still open runs no program
	}()
	_ = server.Shutdown(ctx)
}
