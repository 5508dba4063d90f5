package standin

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

var (
	running *Standin
	shared  = sync.OnceValues(func() (_ *Standin, err error) {
		running, err = Start(context.Background(), Scenario{})
		return running, err
	})
)

func TestMain(m *testing.M) {
	code := m.Run()
	if running != nil {
		if err := running.Close(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.Exit(code)
}

// driver uses the page through the CDP port, as the product would.
type driver struct {
	*Standin
	t    *testing.T
	ctx  context.Context
	page *cdp.Conn
}

func drive(t *testing.T, scenario Scenario) *driver {
	t.Helper()
	s, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	d := &driver{Standin: s, t: t, ctx: t.Context()}
	d.must(s.Reset(d.ctx, scenario))
	d.connect()
	t.Cleanup(func() {
		d.ctx = context.Background()
		if thrown := d.truth().PageErrors; len(thrown) > 0 {
			t.Errorf("the page threw: %q", thrown)
		}
	})
	return d
}

func (d *driver) connect() {
	d.t.Helper()
	targets, err := cdp.Targets(d.ctx, d.Address())
	d.must(err)
	for _, target := range targets {
		if target.Type == "page" && target.URL == "https://web.whatsapp.com/" {
			d.page, err = cdp.Dial(d.ctx, d.Address(), target)
			d.must(err)
			d.t.Cleanup(d.page.Close)
			return
		}
	}
	d.t.Fatalf("no WhatsApp page among %v", targets)
}

func (d *driver) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *driver) equal(got, want any) {
	d.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		d.t.Fatalf("(-want +got):\n%s", diff)
	}
}

func (d *driver) truth() Truth {
	d.t.Helper()
	truth, err := d.Truth(d.ctx)
	d.must(err)
	return truth
}

// eval has $ and $$ for selectors, and gives the value as JSON.
func (d *driver) eval(expression string) string {
	d.t.Helper()
	var value json.RawMessage
	d.must(d.page.Evaluate(d.ctx, &value, `(async ($, $$) => JSON.stringify(await (`+expression+`) ?? null))`+
		`(s => document.querySelector(s), s => [...document.querySelectorAll(s)])`))
	var text string
	d.must(json.Unmarshal(value, &text))
	return text
}

func (d *driver) is(expression, wantJSON string) {
	d.t.Helper()
	d.equal(d.eval(expression), wantJSON)
}

func (d *driver) until(awaited string, done func() bool) {
	d.t.Helper()
	d.must(wait.Until(d.ctx, 30*time.Second, awaited, func() (bool, error) { return done(), nil }))
}

func (d *driver) await(expression string) {
	d.t.Helper()
	d.until(expression, func() bool { return d.eval("!!("+expression+")") == "true" })
}

func (d *driver) middle(selector string) (at cdp.Point) {
	d.t.Helper()
	d.await(fmt.Sprintf("$(%q)", selector))
	d.must(json.Unmarshal([]byte(d.eval(fmt.Sprintf(
		`(b => ({x: b.x + b.width / 2, y: b.y + b.height / 2}))($(%q).getBoundingClientRect())`, selector))), &at))
	return at
}

func (d *driver) click(selector string) {
	d.t.Helper()
	d.must(d.page.Click(d.ctx, d.middle(selector)))
}

func (d *driver) wheel(selector string, down int) {
	d.t.Helper()
	at := d.middle(selector)
	d.must(d.browser.call(d.ctx, nil, "Input.dispatchMouseEvent", params{"type": "mouseWheel", "x": at.X, "y": at.Y, "deltaX": 0, "deltaY": down}))
}

func (d *driver) insert(text string) {
	d.t.Helper()
	d.must(d.page.InsertText(d.ctx, text))
}

func (d *driver) paste(text string) {
	d.t.Helper()
	d.eval(fmt.Sprintf(`(data => (data.setData("text/plain", %q), document.activeElement.dispatchEvent(
		new ClipboardEvent("paste", {clipboardData: data, bubbles: true, cancelable: true}))))(new DataTransfer())`, text))
}

const shift = 8

func (d *driver) enter(modifiers int) {
	d.t.Helper()
	for _, event := range []params{{"type": "keyDown", "text": "\r"}, {"type": "keyUp"}} {
		event["key"], event["code"], event["windowsVirtualKeyCode"], event["modifiers"] = "Enter", "Enter", 13, modifiers
		d.must(d.browser.call(d.ctx, nil, "Input.dispatchKeyEvent", event))
	}
}

func (d *driver) escape() {
	d.t.Helper()
	d.must(d.page.Press(d.ctx, cdp.Escape))
}

// sent gives "chat: text" for each message sent.
func (d *driver) sent() []string {
	d.t.Helper()
	lines := []string{}
	for _, sent := range d.truth().Sent {
		lines = append(lines, sent.ChatName+": "+sent.Text)
	}
	return lines
}

func (d *driver) did(kind string) []string {
	d.t.Helper()
	values := []string{}
	for _, action := range d.truth().Did(kind) {
		values = append(values, action.ChatName+":"+action.MessageID+":"+action.Value)
	}
	return values
}

func bothGenerations(t *testing.T, test func(t *testing.T, generation string)) {
	for _, generation := range []string{Newer, Older} {
		t.Run(generation, func(t *testing.T) { test(t, generation) })
	}
}

const (
	editor   = `footer [contenteditable][data-tab="10"]`
	scroller = `[data-scrolltracepolicy]`
	title    = `$('div#main header span[dir=auto]')?.textContent`
)
