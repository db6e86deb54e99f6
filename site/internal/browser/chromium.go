// Package browser tests the book in a real Chromium.
//
// A test gets a site from [Serve] or [Build] and opens it with [NewTab]. Each
// tab has its own storage. Its methods wait for what they need and fail the
// test themselves, as does any script error or policy violation in the page.
package browser

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

const advice = "no Chromium found: install Chromium or Chrome (on Debian, apt-get install chromium), or set CHROMIUM to its path"

// One Chromium serves the whole test binary, and starts only if a test needs it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

// Main runs a package's tests and then ends Chromium. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func findChromium() string {
	if path := os.Getenv("CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		filepath.Join(os.Getenv("ProgramFiles"), `Google\Chrome\Application\chrome.exe`),
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Need skips the test for want of a tool, or fails it in CI, where it must run.
func Need(t testing.TB, found bool, advice string) {
	t.Helper()
	if !found && os.Getenv("CI") != "" {
		t.Fatal(advice)
	} else if !found {
		t.Skip(advice)
	}
}

func start(t testing.TB) context.Context {
	t.Helper()
	path := findChromium()
	Need(t, path != "", advice)
	chromium.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path),
			chromedp.StartTimeout(patience),
			chromedp.DisableGPU,
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("disable-quic", true),
			// Chromium refuses to start its sandbox as root.
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		)
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stopBrowser := chromedp.NewContext(allocator)
		chromium.ctx, chromium.err = ctx, chromedp.Do(ctx)
		chromium.stop = func() {
			stopBrowser()
			stopAllocator()
		}
	})
	if chromium.err != nil {
		t.Fatalf("starting %s: %v", path, chromium.err)
	}
	return chromium.ctx
}
