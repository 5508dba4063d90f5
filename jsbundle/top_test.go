package jsbundle_test

import (
	"fmt"
	"testing"
)

// The notices have the shapes that WhatsApp's client gives them.
func TestOnlyProofEndsAHistory(t *testing.T) {
	const (
		day     = `<div><span dir="auto">3/14/2026</span></div>`
		message = `<div role="row"><div data-id="A1"><div data-testid="msg-container"><div data-pre-plain-text="[10:00, 3/14/2026] Ana: ">` +
			`<span data-testid="selectable-text">hola</span></div><div data-testid="msg-meta"><span>10:00</span></div></div></div></div>`
		rows    = day + message
		warning = `<svg><title>ic-error-filled</title></svg>`
		preview = `<div data-testid="cell-frame-primary-detail">10:00</div><span data-testid="last-msg-status" title="hola"></span>`
	)
	pill := func(tag, icon, text string) string {
		return fmt.Sprintf(`<div><%s><div>%s<div>%s</div></div></%[1]s></div>`, tag, icon, text)
	}
	for _, c := range []struct{ name, above, list, listed, draft, want string }{
		{name: "nothing", above: `<div></div><div><div></div></div>`, list: rows, want: "start"},
		{name: "unread from the first", list: day + `<div><span aria-live="polite">1 unread message</span></div>` + message, want: "start"},
		{name: "offer", above: pill("button", "", "Hae vanhemmat viestit puhelimesta."), list: rows, want: "fetch"},
		{name: "phone", above: pill("div", "", "Katso vanhemmat viestit WhatsAppissa."), list: rows, want: "phone"},
		{name: "syncing", above: pill("button", `<svg><title>ic-sync</title></svg>`, "Senkronize ediliyor."), list: rows, want: "syncing"},
		{name: "syncing paused", above: pill("button", warning, "Eşitleme duraklatıldı."), list: rows, want: "unknown"},
		{name: "bare words", above: `<div>Ladataan viestejä</div>`, list: rows, want: "unknown"},
		{name: "words in no element", above: `Loading`, list: rows, want: "unknown"},
		{name: "words in a pill", above: pill("div", "", "Ladataan viestejä"), list: rows, want: "unknown"},
		{name: "unfinished words", above: pill("div", "", "WhatsApp is loading messages…"), list: rows, want: "unknown"},
		{name: "unfinished button", above: pill("button", "", "Load earlier messages..."), list: rows, want: "unknown"},
		{name: "another button", above: `<div><button>Load more</button></div>`, list: rows, want: "unknown"},
		{name: "nameless icon", above: `<div><svg></svg></div>`, list: rows, want: "unknown"},
		{name: "words and an offer", above: `<div>Loading</div>` + pill("button", "", "Get older messages."), list: rows, want: "unknown"},
		{name: "words in the list", list: `<div>メッセージを読み込み中…</div>` + rows, want: "unknown"},
		{name: "button in the list", list: `<div><div role="button">Load more</div></div>` + rows, want: "unknown"},
		{name: "spinner in the list", list: `<div><svg role="status"></svg></div>` + rows, want: "loading"},

		{name: "empty chat", want: "start"},
		{name: "empty chat with a draft", listed: preview, draft: "hola", want: "start"},
		{name: "no rows, but a last message", listed: preview, want: "loading"},
		{name: "no rows, but more to load", above: `<div><div title="Load"><svg><title>ic-refresh</title></svg></div></div>`, want: "loading"},
		{name: "no rows, but words", list: `<div>Loading messages…</div>`, want: "loading"},
	} {
		t.Run(c.name, func(t *testing.T) {
			page := show(t, `<div id="side"><div id="pane-side"><div role="grid"><div role="row"><div aria-selected="true">`+
				`<div data-testid="cell-frame-title"><span dir="auto" title="Ana">Ana</span></div>`+c.listed+`</div></div></div></div></div>`+
				`<div id="main"><header><span dir="auto">Ana</span></header><div>`+c.above+`<div data-tab="8">`+c.list+`</div></div>`+
				`<footer><div contenteditable data-tab="10"><p>`+c.draft+`</p></div></footer></div>`)
			if got := must(page.Conversation(t.Context()))(t).Top; got != c.want {
				t.Errorf("the top is %s, want %s", got, c.want)
			}
		})
	}
}
