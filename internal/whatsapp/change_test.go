package whatsapp_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

const firstLuis, secondLuis = "34600000001@c.us", "346000000012@c.us"

// alike has two people of one name, and messages of one text and minute.
func alike(generation string) standin.Scenario {
	now := time.Now().Truncate(time.Minute)
	own := func(id string) standin.Message { return standin.Message{ID: id, FromMe: true, Text: "ok", Time: now} }
	return standin.Scenario{Generation: generation, OpenChat: "Club", Contacts: []standin.Person{{Name: "Nora"}}, Chats: []standin.Chat{
		{Name: "Luis", ID: firstLuis, Messages: []standin.Message{own("L1")}},
		{Name: "Luis", ID: secondLuis, Messages: []standin.Message{own("L2")}},
		{Name: "Club", Group: true, Draft: "a medias", Members: []standin.Person{{Name: "Eva", ID: "34611111111@c.us"}}, Messages: []standin.Message{
			{ID: "OLD", FromMe: true, Text: "viejo", MinutesAgo: 61 * 60},
			{ID: "HOUR", FromMe: true, Kind: standin.KindImage, Text: "foto", MinutesAgo: 60},
			{ID: "POLL", From: "Eva", Kind: standin.KindPoll, Text: "¿Cena?", Options: []string{"sí", "no"}, MinutesAgo: 9},
			{ID: "DOC", From: "Eva", Kind: standin.KindDocument, MinutesAgo: 8},
			{Kind: standin.KindAlbum, FromMe: true, MinutesAgo: 7, Album: []standin.Message{{ID: "P1"}, {ID: "P2"}, {}, {}}},
			{ID: "AT", FromMe: true, Text: "hola @Eva", MinutesAgo: 5},
			own("A"), own("B"), own("C"),
		}},
		{Name: "Yo", Self: true, Messages: []standin.Message{own("SELF")}},
	}}
}

// changes lists the edits, deletions and forwards.
func (w *world) changes() (all []string) {
	truth := w.truth()
	for _, action := range truth.Actions {
		if action.Kind == standin.ActionEdit || action.Kind == standin.ActionRevoke {
			all = append(all, strings.TrimSpace(action.Kind+" "+action.MessageID+" "+action.Value))
		}
	}
	for _, sent := range truth.Sent {
		all = append(all, "forward "+sent.ForwardedID+" "+sent.ChatID)
	}
	return all
}

func (w *world) leftAsFound() {
	w.Helper()
	truth, dialogs := w.truth(), 0
	w.must(w.hands().Evaluate(w.ctx, &dialogs, `document.querySelectorAll('[role=dialog], [role=menu], #main > span > *').length`))
	w.equal([]any{truth.OpenChat, truth.Chat("Club").Draft, dialogs}, []any{truth.Chat("Club").ID, "a medias", 0})
}

func TestEditAndDelete(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		w := enter(t, alike(generation))
		edit := func(id, text string) func() (whatsapp.Change, error) {
			return func() (whatsapp.Change, error) { return w.client.Edit(w.ctx, to("Club"), id, text) }
		}
		remove := func(chat, id string) func() (whatsapp.Change, error) {
			return func() (whatsapp.Change, error) { return w.client.Delete(w.ctx, to(chat), id) }
		}
		for _, step := range []struct {
			act      func() (whatsapp.Change, error)
			previous string
			refusal  failure.Key
		}{
			{edit("B", "vale :)\n- sí"), "ok", ""}, {edit("B", "vale :)\n- sí"), "", ""}, {edit("AT", "@Eva, adiós"), "hola @Eva", ""},
			{remove("Club", "A"), "ok", ""}, {remove("Club", "A"), "", ""}, {remove("Club", "HOUR"), "foto", ""},
			{edit("A", "x"), "", failure.InvalidArgument}, {edit("DOC", "x"), "", failure.InvalidArgument}, {edit("OLD", "x"), "", failure.TooLate},
			{remove("Club", "OLD"), "", failure.TooLate}, {remove("Club", "P1"), "", failure.InvalidArgument}, {remove("Yo", "SELF"), "", failure.InvalidArgument},
			{remove("Luis", "L1"), "", failure.ChatAmbiguous}, {remove(secondLuis, "L1"), "", failure.MessageNotFound},
		} {
			change, err := step.act()
			if step.refusal != "" {
				w.fails(err, step.refusal)
			} else {
				w.must(err)
				w.equal(change, whatsapp.Change{Changed: step.previous != "", PreviousText: step.previous})
			}
		}
		w.equal(w.changes(), []string{"edit B vale :)\n- sí", "edit AT @Eva, adiós", "revoke A", "revoke HOUR"})
		w.leftAsFound()
		messages, err := w.Messages(w.ctx, "Club")
		w.must(err)
		w.equal(messages[5].Mentions, []string{"34611111111@c.us"})
		entries, _, err := audit.New(w.variables["STATE_DIR"]).Latest(0, func(entry audit.Entry) bool { return entry.Outcome == audit.Attempt })
		w.must(err)
		w.equal([]string{entries[0].Removed, entries[3].Removed}, []string{"ok", "foto"})
	})
}

func TestADialogIsNotClickedBeforeItShows(t *testing.T) {
	scenario := alike(standin.Older)
	scenario.Faults.DialogsGrow = true
	w := enter(t, scenario)
	for _, id := range []string{"A", "B"} {
		_, err := w.client.Delete(w.ctx, to("Club"), id)
		w.must(err)
	}
	w.equal(w.changes(), []string{"revoke A", "revoke B"})
	w.leftAsFound()
}

func TestAChatToForwardToIsNotClickedWhileItSlides(t *testing.T) {
	scenario := alike(standin.Older)
	scenario.Faults.DialogsGrow = true
	w := enter(t, scenario, "WAIT_PAGE_MS=6000")
	for _, id := range []string{"A", "AT"} {
		_, err := w.client.Forward(w.ctx, to("Club"), id, to("Yo"), "")
		w.must(err)
	}
	w.equal(len(w.changes()), 2)
}

// WhatsApp's server can shorten the limits, and then the buttons stand elsewhere.
func TestWhatThePageDoesNotOfferIsNotDoneAnotherWay(t *testing.T) {
	scenario := alike(standin.Older)
	scenario.Faults = standin.Faults{EditMinutes: 2, RevokeMinutes: 2}
	w := enter(t, scenario)
	_, err := w.client.Edit(w.ctx, to("Club"), "AT", "x")
	w.fails(err, failure.InvalidArgument)
	_, err = w.client.Delete(w.ctx, to("Club"), "AT")
	w.fails(err, failure.InvalidArgument)
	w.equal(len(w.changes()), 0)
	w.leftAsFound()
}

func TestForward(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		w := enter(t, alike(generation), "WAIT_PAGE_MS=6000")
		forward := func(id, target, key string) (whatsapp.Sent, error) {
			return w.client.Forward(w.ctx, to("Club"), id, to(target), key)
		}
		// The chat ends in the same text already, which is no proof.
		first, err := forward("B", secondLuis, "k")
		w.must(err)
		again, err := forward("B", secondLuis, "k")
		w.must(err)
		w.equal([]any{first.MessageID, again.MessageID, again.Duplicate}, []any{w.truth().Sent[0].MessageID, first.MessageID, true})
		for id, refusal := range map[[2]string]failure.Key{{"B", "Luis"}: failure.ChatAmbiguous, {"POLL", "Yo"}: failure.InvalidArgument} {
			_, err = forward(id[0], id[1], "")
			w.fails(err, refusal)
		}
		_, err = forward("HOUR", "Nora", "")
		w.must(err)
		_, err = forward("DOC", "Club", "")
		w.must(err)
		truth := w.truth()
		w.equal(w.changes(), []string{"forward B " + secondLuis, "forward HOUR " + truth.Chat("Nora").ID, "forward DOC " + truth.Chat("Club").ID})
		w.leftAsFound()
	})
}

func TestAForwardNeedsOneRowAndBothPermissions(t *testing.T) {
	scenario := alike(standin.Newer)
	scenario.Chats = append(scenario.Chats, standin.Chat{Name: "Nora", ID: "9@g.us", Group: true}, standin.Chat{Name: "+34 600 111 333", Group: true})
	w := enter(t, scenario)
	for _, c := range []struct {
		setting, target string
		refusal         failure.Key
	}{
		// The other one's number holds this one's.
		{"WAIT_PAGE_MS=3000", firstLuis, failure.InputNotFound},
		{onStore, "9@g.us", failure.InvalidArgument},
		{onStore, "+34 600 111 333", failure.ChatAmbiguous},
		{"SEND_CHATS=Club", secondLuis, failure.NotAllowed},
		{"DENY_CHATS=Club", secondLuis, failure.NotAllowed},
		{"READ_ONLY=true", secondLuis, failure.NotAllowed},
		{onRows, "Yo", failure.StoreUnavailable},
	} {
		_, err := w.newClient(c.setting).Forward(w.ctx, to("Club"), "B", to(c.target), "")
		w.fails(err, c.refusal)
	}
	client := w.newClient("SEND_CHATS=Yo", "RATE_MIN_INTERVAL_MS=600000")
	_, err := client.Forward(w.ctx, to("Club"), "B", to("Yo"), "")
	w.must(err)
	_, err = client.Forward(w.ctx, to("Club"), "C", to("Yo"), "")
	w.fails(err, failure.RateLimited)
	w.equal(len(w.changes()), 1)
	w.leftAsFound()
}

func TestAnActThatShowsNoEffectIsNotOK(t *testing.T) {
	scenario := alike(standin.Newer)
	scenario.Faults.IgnoreSend = true
	w := enter(t, scenario, "WAIT_CONFIRM_MS=500")
	_, err := w.client.Edit(w.ctx, to("Club"), "B", "x")
	w.fails(err, failure.SendNotConfirmed)
	_, err = w.client.Delete(w.ctx, to("Club"), "B")
	w.fails(err, failure.SendNotConfirmed)
	for range 2 {
		_, err = w.client.Forward(w.ctx, to("Club"), "B", to("Yo"), "")
		w.fails(err, failure.SendNotConfirmed)
		w.must(w.SetFaults(w.ctx, standin.Faults{}))
	}
	w.equal(len(w.changes()), 0)
	w.must(w.SetFaults(w.ctx, standin.Faults{StayPending: true}))
	change, err := w.client.Edit(w.ctx, to("Club"), "B", "x")
	w.must(err)
	w.equal(change, whatsapp.Change{Changed: true, PreviousText: "ok", Pending: true})
}

func TestAmongEqualTextsWithRecycledIDsTheRightOneIsChanged(t *testing.T) {
	chat := standin.Chat{Name: "Ana"}
	for i := range 160 {
		chat.Messages = append(chat.Messages, standin.Message{ID: fmt.Sprint("M", i), FromMe: true, Text: "ok", Time: time.Now().Truncate(time.Minute)})
	}
	w := enter(t, standin.Scenario{Chats: []standin.Chat{chat}, Faults: standin.Faults{RecycleIDs: true}})
	_, err := w.client.Edit(w.ctx, to("Ana"), "M140", "vale")
	w.must(err)
	_, err = w.client.Delete(w.ctx, to("Ana"), "M7")
	w.must(err)
	w.equal(w.changes(), []string{"edit M140 vale", "revoke M7"})
}
