package cdp_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chromium"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnotherServerIsNotAnEndpoint(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") }))
	defer other.Close()
	if _, err := cdp.Targets(t.Context(), other.Listener.Addr().String()); !errors.Is(err, cdp.ErrUnreachable) {
		t.Fatal(err)
	}
}

func TestCalls(t *testing.T) {
	ctx := t.Context()
	path, err := chromium.Find("")
	must(t, err)
	browser, err := chromium.StartHeadless(ctx, path, "--host-resolver-rules=MAP * ~NOTFOUND", "about:blank")
	must(t, err)
	defer func() { must(t, browser.Close()) }()
	address := fmt.Sprint("127.0.0.1:", browser.Port)
	var targets []cdp.Target
	for len(targets) == 0 {
		targets, err = cdp.Targets(ctx, address)
		must(t, err)
		targets = slices.DeleteFunc(targets, func(target cdp.Target) bool { return target.Type != "page" })
	}
	conn, err := cdp.Dial(ctx, address, targets[0])
	must(t, err)
	object, err := conn.Install(ctx, "test", `globalThis.mine = {echo: (a) => a, never: () => new Promise((r) => { globalThis.kept = r }), fail() { throw Error("no") }}`)
	must(t, err)

	const code = "'); throw 1 //\n\"`${x}\u2028"
	var echoed, leaked string
	must(t, object.Call(ctx, &echoed, "echo", code))
	must(t, conn.Evaluate(ctx, &leaked, "typeof mine"))
	var empty []int
	if must(t, object.Call(ctx, &empty, "echo", []int{})); empty == nil {
		t.Error("an empty list did not arrive")
	}
	if echoed != code || leaked != "undefined" {
		t.Errorf("echoed %q; the page sees a(n) %s", echoed, leaked)
	}
	if err := object.Call(ctx, nil, "fail"); !errors.Is(err, cdp.ErrScript) {
		t.Error(err)
	}

	pending := func(ctx context.Context, end func()) error {
		result := make(chan error)
		go func() { result <- object.Call(ctx, nil, "never") }()
		must(t, object.Call(t.Context(), nil, "echo"))
		end()
		return <-result
	}
	if err := pending(context.WithCancel(ctx)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call: %v", err)
	}
	if err := pending(ctx, conn.Close); !errors.Is(err, cdp.ErrClosed) {
		t.Errorf("a call on a lost connection: %v", err)
	}
}
