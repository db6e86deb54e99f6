package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site"
)

const defaultAddr = "127.0.0.1:3999"

const serveUsage = `Usage: playground [-content DIR] [-addr HOST:PORT] [-engine E] [-watch]
       playground run [-engine E] FILE.go < input
       playground judge [-engine E] PROBLEM FILE.go

Playground serves the book and runs your edits to its cells. Open the address
that it prints; Ctrl-C stops it. To run one file, see playground run -help.
`

func serve(ctx context.Context, args []string) int {
	cmd := cli.NewCommand("playground", serveUsage)
	content := cmd.ContentFlag()
	addr := cmd.String("addr", defaultAddr, "listen on this `host:port`; port 0 takes any free one")
	maxRuns := cmd.Int("max-runs", 0, "run at most this `number` of programs at once (default the number of cores, at least 4)")
	allowUnconfined := cmd.Bool("allow-unconfined", false, "listen beyond loopback even where the sandbox is not whole")
	watch := cmd.Bool("watch", false, "reload the open pages whenever the -content folder changes")
	config := cmd.RunnerFlags()
	if operands := cmd.Operands(args); len(operands) > 0 {
		return cmd.Misuse("unexpected argument %q; to run a file, use: playground run [flags] FILE.go", operands[0])
	}
	if *maxRuns < 0 {
		return cmd.Misuse("-max-runs cannot be negative")
	}
	watched := ""
	if *watch {
		if watched = cli.FolderToEdit(content); watched == "" {
			return cmd.Misuse("-watch needs -content DIR: the embedded book cannot change")
		}
	}
	runner, err := run.NewRunner(*config)
	if err != nil {
		return cmd.Fail(err)
	}
	defer runner.Close()
	listener, err := listen(*addr)
	if err != nil {
		return cmd.Fail(err)
	}
	defer listener.Close()
	book, err := cli.LoadBook(*content)
	if err != nil {
		return cmd.Fail(err)
	}
	cli.PrintFaults(*content, book.Faults)

	bound := listener.Addr().(*net.TCPAddr)
	exposed := !bound.IP.IsLoopback()
	notice, err := confinementNotice(run.Unenforced(), exposed, *allowUnconfined)
	if err != nil {
		return cmd.Fail(err)
	}
	if notice != "" {
		cmd.Notice(notice)
	}
	if config.Engine != run.Yaegi {
		// The first compiled program takes longest, so let it not be a reader's.
		go runner.Run(ctx, run.Request{Engine: run.Go})
	}
	handler, err := site.NewHandler(book, runner, site.HandlerOptions{MaxRuns: *maxRuns, AnyHost: exposed, Watch: watched, Notice: cmd.Notice})
	if err != nil {
		return cmd.Fail(err)
	}
	defer handler.Close()
	if exposed {
		cmd.Notice(fmt.Sprintf("warning: %s is open to other machines, and anyone who reaches it can run programs here", *addr))
	}
	fmt.Printf("Open %s in your browser. Ctrl-C stops the playground.\n", browserURL(bound))
	if err := serveUntilDone(ctx, listener, handler); err != nil {
		return cmd.Fail(err)
	}
	return 0
}

func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler,
		// Every request's context ends with ctx, which ends its program.
		BaseContext: func(net.Listener) context.Context { return ctx },
		// There is no WriteTimeout: it would count the run and the wait for a turn.
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// Cancelled runs need a moment to answer. A connection that a browser opened
	// ahead of need would hold Shutdown for longer, so its error does not matter.
	grace, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = server.Shutdown(grace)
	return nil
}
