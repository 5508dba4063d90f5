package whatsapp_test

import (
	"context"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func TestAnInterruptedSendLeavesOnlyTheUsersText(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault        func(w *world, cancel func()) error
		key          failure.Key
		draft, other string
		open         string
	}{
		"cancelled": {func(_ *world, cancel func()) error { cancel(); return nil }, failure.Cancelled, "mío", "", ""},
		"socket":    {func(w *world, _ func()) error { return w.DropSockets() }, failure.CDPError, "mío", "", ""},
		"reload":    {func(w *world, _ func()) error { return w.Reload(w.ctx) }, failure.Interrupted, "mío", "", ""},
		"dialog":    {func(w *world, _ func()) error { return w.SetWindow(w.ctx, standin.Window{Dialog: true}) }, failure.Interrupted, "mío", "", ""},
		"typing":    {func(w *world, _ func()) error { return w.UserType(w.ctx, "je") }, failure.Interrupted, "míoje", "", "Ana"},
		"switch": {func(w *world, _ func()) error {
			w.must(w.UserOpen(w.ctx, "Bea"))
			return w.UserType(w.ctx, "a Bea")
		}, failure.Interrupted, "mío", "a Bea", "Bea"},
	} {
		t.Run(name, func(t *testing.T) {
			scenario := chats("Ana", "Bea")
			scenario.Chats[0].Draft = "mío"
			w := enter(t, scenario)
			var cancel context.CancelFunc
			ctx, cancel := context.WithCancel(w.at("Typing", 5, func() { w.must(c.fault(w, cancel)) }))
			defer cancel()
			_, err := w.client.Send(ctx, whatsapp.Outgoing{To: to("Ana"), Text: "mensaje largo", ClearDraft: true})
			w.fails(err, c.key)
			w.received()
			truth := w.truth()
			ids := map[string]string{"Ana": truth.Chat("Ana").ID, "Bea": truth.Chat("Bea").ID}
			w.equal([]string{truth.Chat("Ana").Draft, truth.Chat("Bea").Draft, truth.OpenChat}, []string{c.draft, c.other, ids[c.open]})
		})
	}
}

func TestTheNextSendMendsWhatALostWindowLeft(t *testing.T) {
	scenario := chats("Ana")
	scenario.Chats[0].Draft = "mío"
	w := enter(t, scenario)
	ctx := w.at("Typing", 5, func() { w.must(w.Quit()) })
	_, err := w.client.Send(ctx, whatsapp.Outgoing{To: to("Ana"), Text: "mensaje largo", ClearDraft: true})
	w.fails(err, failure.CDPError)
	w.must(w.Relaunch(w.ctx))
	_, err = w.newClient().Send(w.ctx, whatsapp.Outgoing{To: to("Ana"), Text: "otro"})
	w.fails(err, failure.DraftConflict)
	w.equal(w.truth().Chat("Ana").Draft, "mío")
}

func TestASendDoesNotTakeTheWindowInMidSentence(t *testing.T) {
	onEachSource(t, func(t *testing.T, source string) {
		scenario := chats("Ana", "Bea")
		scenario.OpenChat = "Bea"
		w := enter(t, scenario, source)
		w.must(w.UserType(w.ctx, "a"))
		begun := time.Now()
		_, err := w.send("Ana", "hola")
		w.must(err)
		truth := w.truth()
		if waited := truth.Did(standin.ActionOpen)[0].Time.Sub(begun); waited < time.Second {
			t.Errorf("the chat was switched %s after the user's last key", waited)
		}
		w.equal(truth.Chat("Bea").Draft, "a")
	})
}

// The way back to a namesake leads through the other one, which must get nothing.
func TestAnInterruptedSendRestoresTheDraftToItsOwnNamesake(t *testing.T) {
	onEachSource(t, func(t *testing.T, source string) {
		scenario := chats("Luis", "Luis")
		scenario.Chats[0].ID, scenario.Chats[1].ID, scenario.Chats[1].Draft = "1@c.us", "2@c.us", "mío"
		w := enter(t, scenario, source)
		_, err := w.send("Luis", "hola")
		w.fails(err, failure.ChatAmbiguous)
		candidates := detail(err, "candidates").([]whatsapp.Chat)
		w.equal(candidates[1].LastMessage == nil, source == onRows)

		ctx := w.at("Typing", 2, func() { w.must(w.DropSockets()) })
		_, err = w.client.Send(ctx, whatsapp.Outgoing{To: whatsapp.Address{Name: "Luis", Ref: candidates[1].Ref}, Text: "hola", ClearDraft: true})
		w.fails(err, failure.CDPError)
		drafts := map[string]string{}
		for _, chat := range w.truth().Chats {
			drafts[chat.ID] = chat.Draft
		}
		w.equal(drafts, map[string]string{"1@c.us": "", "2@c.us": "mío"})
		w.received()
	})
}
