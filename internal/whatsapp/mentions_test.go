package whatsapp_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func club() standin.Scenario {
	scenario := chats("Club", "Bea")
	scenario.Chats[0].Members = []standin.Person{
		{Name: "Ana", ID: "34600000001@c.us", LID: "91@lid"},
		{Name: "Teo Paz", ID: "34600000002@c.us", LID: "92@lid", Unsaved: true},
		{Name: "Luis", ID: "34600000003@c.us", LID: "93@lid"},
		{Name: "Luis", ID: "34600000004@c.us", LID: "94@lid"},
	}
	return scenario
}

func TestMentionsNotifyExactlyThoseNamed(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		scenario, want := club(), []string{"34600000002@c.us 34600000004@c.us", "34600000001@c.us"}
		if scenario.Generation = generation; generation == standin.Newer {
			scenario.Chats[0].UsesLID, want = true, []string{"92@lid 94@lid", "91@lid"}
		}
		path := filepath.Join(t.TempDir(), "a.txt")
		w := enter(t, scenario, "SEND_DIRS="+filepath.Dir(path))
		w.must(os.WriteFile(path, []byte("a"), 0o600))
		_, err := w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Club"), Text: "@teo paz, @Ana\n@+34 600 000 004!", Mentions: []string{"teo paz", "+34 600 000 004"}})
		w.must(err)
		_, err = w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Club"), File: path, Text: "de @Ana", Mentions: []string{"Ana"}})
		w.must(err)
		w.received("Club: @~Teo Paz, @Ana\n@Luis!", "Club: de @Ana")
		sent := w.truth().Sent
		w.equal([]string{sent[0].Mentions, sent[1].Mentions}, want)
	})
}

func TestAMentionThatIsNotCertainTypesNothing(t *testing.T) {
	const draft = "oye \u200b34600000001@c.us\u200b, ven"
	scenario := club()
	scenario.Chats[0].Draft, scenario.Faults.IgnoreSend = draft, true
	w := enter(t, scenario, "WAIT_CONFIRM_MS=500")
	mention := func(chat, name string) error {
		_, err := w.client.Send(w.ctx, whatsapp.Outgoing{To: to(chat), Text: "@" + name, Mentions: []string{name}, ClearDraft: true})
		w.equal(w.truth().Chat("Club").Draft, draft)
		return err
	}
	w.equal(detail(mention("Club", "Teo"), "near"), []string{"Teo Paz"})
	w.equal(detail(mention("Club", "Luis"), "candidates"), []string{"+34600000003", "+34600000004"})
	w.fails(mention("Bea", "Bea"), failure.InvalidArgument)

	// The user's draft is put back with its own mention, and is shown with the name.
	w.fails(mention("Club", "Teo Paz"), failure.SendNotConfirmed)
	cleared, err := w.client.ClearDraft(w.ctx, to("Club"))
	w.must(err)
	w.equal(cleared.Text, "oye @Ana, ven")
	w.received()
}
