package dashboard

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chromium"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

// A tab is a page of a real Chromium.
type tab struct {
	*cdp.Conn
	t *testing.T
	// extra carries the commands that the product has no use for: emulation, Tab and Enter.
	extra *websocket.Conn
}

func newTab(t *testing.T) *tab {
	t.Helper()
	path, err := chromium.Find(os.Getenv("WA_MCP_BROWSER"))
	must(t, err)
	browser, err := chromium.StartHeadless(t.Context(), path, "--hide-scrollbars", "--disable-lcd-text",
		"--host-resolver-rules=MAP * ~NOTFOUND,EXCLUDE 127.0.0.1,EXCLUDE localhost", "about:blank")
	must(t, err)
	t.Cleanup(func() { must(t, browser.Close()) })
	address := fmt.Sprint("127.0.0.1:", browser.Port)
	var target cdp.Target
	eventually(t, "a page", func() bool {
		targets, err := cdp.Targets(t.Context(), address)
		must(t, err)
		at := slices.IndexFunc(targets, func(target cdp.Target) bool { return target.Type == "page" })
		if at >= 0 {
			target = targets[at]
		}
		return at >= 0
	})
	b := &tab{t: t}
	b.Conn, err = cdp.Dial(t.Context(), address, target)
	must(t, err)
	t.Cleanup(b.Close)
	b.extra, _, err = websocket.Dial(t.Context(), "ws://"+address+"/devtools/page/"+target.ID, nil) //nolint:bodyclose // Dial closes it.
	must(t, err)
	t.Cleanup(func() { must(t, b.extra.CloseNow()) })
	b.command("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	return b
}

const deadline = time.Minute

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	must(t, wait.Until(t.Context(), deadline, what, func() (bool, error) { return holds(), nil }))
}

type object = map[string]any

func (b *tab) command(method string, params object) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), deadline)
	defer cancel()
	must(b.t, wsjson.Write(ctx, b.extra, object{"id": 1, "method": method, "params": params}))
	var reply struct {
		ID    int
		Error json.RawMessage
	}
	for reply.ID == 0 {
		must(b.t, wsjson.Read(ctx, b.extra, &reply))
	}
	equal(b.t, "", string(reply.Error))
}

func (b *tab) screen(width, height int, scheme string) {
	b.command("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
	b.command("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": scheme}}})
}

func (b *tab) pressTab() {
	b.command("Input.dispatchKeyEvent", object{"type": "rawKeyDown", "key": "Tab", "windowsVirtualKeyCode": 9})
}

func (b *tab) pressEnter() {
	b.command("Input.dispatchKeyEvent", object{"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 13, "text": "\r"})
}

func evaluate[T any](b *tab, expression string) (value T) {
	b.t.Helper()
	must(b.t, b.Evaluate(b.t.Context(), &value, expression))
	return value
}

// await waits for a loaded page in which an expression is true.
func (b *tab) await(condition string) {
	b.t.Helper()
	eventually(b.t, condition, func() (holds bool) {
		if err := b.Evaluate(b.t.Context(), &holds, `document.readyState === "complete" && Boolean(`+condition+`)`); !errors.Is(err, cdp.ErrContextGone) {
			must(b.t, err)
		}
		return holds
	})
}

// open goes to an address as if it were typed.
func (b *tab) open(url string) {
	b.t.Helper()
	evaluate[bool](b, `window.left = true`)
	b.command("Page.navigate", object{"url": url})
	b.await(`!window.left`)
}
