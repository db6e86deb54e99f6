package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience bounds each wait. It is long because only a failing test uses it up.
const patience = 40 * time.Second

// A Tab is one page in Chromium, 1280 by 900 pixels to begin with.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// NewTab opens a blank tab that lasts as long as the test.
func NewTab(t testing.TB) *Tab {
	t.Helper()
	return newTab(t, start(t), chromedp.WithNewBrowserContext())
}

// Beside opens a blank tab that shares this one's storage.
func (tab *Tab) Beside() *Tab {
	tab.t.Helper()
	return newTab(tab.t, tab.ctx)
}

func newTab(t testing.TB, parent context.Context, options ...chromedp.ContextOption) *Tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent, options...)
	messages := chromedp.Console(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			// A failed request is for the page to explain, and tests cause some.
			if m.IsException() || m.Type == "error" && m.Source != "network" {
				t.Errorf("in the page: %s", m)
			}
		}
	}()
	t.Cleanup(func() {
		cancel()
		<-done
	})
	tab := &Tab{t, ctx}
	tab.Resize(1280, 900)
	Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return tab
}

// Run runs any chromedp action in the tab.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// Call sends any DevTools command to the tab.
func Call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return Run(tab, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

// Eval returns the value of a JavaScript expression, awaiting a promise.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Element returns JavaScript for the first element that matches selector.
func Element(selector string) string {
	quoted, _ := json.Marshal(selector)
	return fmt.Sprintf("document.querySelector(%s)", quoted)
}

// Open loads a page.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	Run(tab, chromedp.Navigate(url))
}

// Resize sets the size of the viewport.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	Run(tab, chromedp.EmulateViewport(width, height))
}

// SystemTheme makes the system prefer "light" or "dark", with no animation.
func (tab *Tab) SystemTheme(theme string) {
	tab.t.Helper()
	Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: theme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}})
}

// Wait polls, across navigations, until a JavaScript expression gives want.
// Values are compared as JSON.
func (tab *Tab) Wait(expression string, want any) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	wanted, _ := json.Marshal(want)
	var last string
	for ctx.Err() == nil {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[any](expression))
		got, _ := json.Marshal(value)
		if err == nil && string(got) == string(wanted) {
			return
		} else if err == nil {
			last = string(got)
		} else if ctx.Err() == nil {
			last = err.Error()
		}
		time.Sleep(15 * time.Millisecond)
	}
	tab.t.Fatalf("%s\n got %s\nwant %s", expression, last, wanted)
}

// WaitFor waits until an element matches selector and is shown.
func (tab *Tab) WaitFor(selector string) {
	tab.t.Helper()
	tab.Wait(Element(selector)+"?.checkVisibility()", true)
}

// WaitGone waits until no element matches selector.
func (tab *Tab) WaitGone(selector string) {
	tab.t.Helper()
	tab.Wait(Element(selector)+" === null", true)
}

// WaitText waits until the element's text contains part.
func (tab *Tab) WaitText(selector, part string) {
	tab.t.Helper()
	quoted, _ := json.Marshal(part)
	tab.Wait(fmt.Sprintf("(text => text.includes(%s) || text)(%s.textContent)", quoted, Element(selector)), true)
}

// Click clicks the element with the mouse, scrolling only if something else is
// at its centre.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.WaitFor(selector)
	at := Eval[[2]float64](tab, `(target => {
		const centre = () => (r => [r.x + r.width / 2, r.y + r.height / 2])(target.getBoundingClientRect());
		if (!target.contains(document.elementFromPoint(...centre()))) target.scrollIntoView({block: "center"});
		return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(centre()))));
	})(`+Element(selector)+")")
	Run(tab, chromedp.MouseClickXY(at[0], at[1]))
}

// Press presses keys, named as in package kb. As on a real keyboard the character
// comes with the keydown, so a page that cancels a space is not scrolled by it.
func (tab *Tab) Press(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, char, up := events[0], events[1], events[len(events)-1]
		chromedp.KeyModifiers(modifiers...)(down)
		if up.Modifiers = down.Modifiers; down.Modifiers&^int64(chromedp.ModifierShift) == 0 {
			down.Text, down.UnmodifiedText = char.Text, char.UnmodifiedText
		}
		Call(tab, input.DispatchKeyEvent, *down)
		Call(tab, input.DispatchKeyEvent, *up)
	}
}

// Insert enters text at the cursor in one piece, as pasting or an IME does.
func (tab *Tab) Insert(text string) {
	tab.t.Helper()
	Call(tab, input.InsertText, input.InsertTextParams{Text: text})
}

// Replace clicks a field or an editor and enters text in place of its own.
func (tab *Tab) Replace(selector, text string) {
	tab.t.Helper()
	tab.Click(selector)
	tab.Shortcut("a", "selectAll")
	tab.Insert(text)
}

// Shortcut presses key with Ctrl, or with Cmd on macOS, where Chromium must also
// be told the editing command that it stands for.
func (tab *Tab) Shortcut(key, command string) {
	tab.t.Helper()
	if !Eval[bool](tab, `navigator.platform.startsWith("Mac")`) {
		tab.Press(key, chromedp.ModifierCtrl)
		return
	}
	Call(tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: "keyDown", Key: key, Modifiers: int64(chromedp.ModifierMeta), Commands: []string{command},
	})
}

// Screenshot returns the viewport as a PNG.
func (tab *Tab) Screenshot() []byte {
	tab.t.Helper()
	return Run(tab, chromedp.CaptureScreenshot())
}
