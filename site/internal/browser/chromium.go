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

const advice = "no Chromium found: install Chromium or Chrome (on Debian, apt-get install chromium-headless-shell), or set CHROMIUM to its path"

// One Chromium serves the whole test binary, and starts only if a test needs it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
}

func findChromium() string {
	if path := os.Getenv("CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{
		// The headless shell draws no window around each tab, which is a third of a test's cost.
		"chromium-headless-shell", "chrome-headless-shell",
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
			// Or a key that scrolls would still be moving the page under the next click.
			chromedp.Flag("disable-smooth-scrolling", true),
			// Each window would load its address bar's pop-ups and a spare renderer, which cost more than most tests.
			chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"),
			// Chromium refuses to start its sandbox as root.
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		)
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stopBrowser := chromedp.NewContext(allocator)
		chromium.ctx, chromium.err = ctx, chromedp.Do(ctx)
		AtExit(stopAllocator)
		AtExit(stopBrowser)
	})
	if chromium.err != nil {
		t.Fatalf("starting %s: %v", path, chromium.err)
	}
	return chromium.ctx
}
