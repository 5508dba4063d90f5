package standin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chromium"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

// browser acts on the window as its user would. It has a CDP connection of its own
// that bypasses the proxy, because the product's client cannot reload or minimise.
type browser struct {
	process *chromium.Headless
	socket  *websocket.Conn
	calls   int
}

type params = map[string]any

// launch starts a browser in which WhatsApp's hosts are the server and no other name resolves.
func launch(ctx context.Context, path, server string) (*browser, error) {
	process, err := chromium.StartHeadless(ctx, path,
		fmt.Sprintf("--host-resolver-rules=MAP %s %s,MAP %s %s,MAP * ~NOTFOUND,EXCLUDE 127.0.0.1", pageHost, server, viewerHost, server),
		// Nobody sees the browser's own pop-ups, and preparing them costs a second of processor time.
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
		"--ignore-certificate-errors", "--site-per-process", "--window-size=1280,900", "about:blank")
	if err != nil {
		return nil, err
	}
	b := &browser{process: process}
	err = b.attach(ctx)
	if err == nil {
		// A download that the product fails to capture must not land in a real Downloads folder.
		err = b.call(ctx, nil, "Browser.setDownloadBehavior", params{"behavior": "deny"})
	}
	if err == nil {
		err = b.call(ctx, nil, "Page.navigate", params{"url": "https://" + pageHost + "/"})
	}
	if err != nil {
		return nil, errors.Join(err, b.close())
	}
	return b, nil
}

func (b *browser) attach(ctx context.Context) error {
	return wait.Until(ctx, pageTimeout, "the browser's first tab", func() (bool, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+loopback(b.process.Port)+"/json", nil)
		if err != nil {
			return false, err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return false, err
		}
		var targets []struct{ Type, URL, WebSocketDebuggerURL string }
		if err := errors.Join(json.NewDecoder(response.Body).Decode(&targets), response.Body.Close()); err != nil {
			return false, err
		}
		for _, target := range targets {
			if target.Type == "page" && !strings.HasPrefix(target.URL, "chrome") {
				b.socket, _, err = websocket.Dial(ctx, target.WebSocketDebuggerURL, nil) //nolint:bodyclose // Dial owns the body.
				return true, err
			}
		}
		return false, nil
	})
}

func (b *browser) call(ctx context.Context, result any, method string, arguments params) error {
	// Cancelling a read would close the socket for every later caller too.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), pageTimeout)
	defer cancel()
	b.calls++
	if err := wsjson.Write(ctx, b.socket, params{"id": b.calls, "method": method, "params": arguments}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	for {
		var reply struct {
			ID            int
			Result, Error json.RawMessage
		}
		switch err := wsjson.Read(ctx, b.socket, &reply); {
		case err != nil:
			return fmt.Errorf("%s: %w", method, err)
		case reply.ID != b.calls:
		case reply.Error != nil:
			return fmt.Errorf("%s: %s", method, reply.Error)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
}

func (b *browser) reload(ctx context.Context) error { return b.call(ctx, nil, "Page.reload", params{}) }

func (b *browser) insertText(ctx context.Context, text string) error {
	return b.call(ctx, nil, "Input.insertText", params{"text": text})
}

func (b *browser) press(ctx context.Context, character string) error {
	if err := b.call(ctx, nil, "Input.dispatchKeyEvent", params{"type": "keyDown", "key": character, "text": character}); err != nil {
		return err
	}
	return b.call(ctx, nil, "Input.dispatchKeyEvent", params{"type": "keyUp", "key": character})
}

func (b *browser) setHidden(ctx context.Context, hidden bool) error {
	var window struct{ WindowID int }
	if err := b.call(ctx, &window, "Browser.getWindowForTarget", params{}); err != nil {
		return err
	}
	state := "normal"
	if hidden {
		state = "minimized"
	}
	if err := b.call(ctx, nil, "Browser.setWindowBounds", params{"windowId": window.WindowID, "bounds": params{"windowState": state}}); err != nil {
		return err
	}
	return wait.Until(ctx, pageTimeout, "the window to be "+state, func() (bool, error) {
		var evaluated struct{ Result struct{ Value bool } }
		err := b.call(ctx, &evaluated, "Runtime.evaluate", params{"expression": "document.hidden"})
		return evaluated.Result.Value == hidden, err
	})
}

func (b *browser) close() error {
	var err error
	if b.socket != nil {
		err = b.socket.CloseNow()
	}
	return errors.Join(err, b.process.Close())
}
