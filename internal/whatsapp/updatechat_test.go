package whatsapp_test

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

var yes, no = new(true), new(false)

// did lists every action as "kind value chat", and forgets none.
func (w *world) did() (actions []string) {
	for _, action := range w.truth().Actions {
		actions = append(actions, action.Kind+" "+action.Value+" "+action.ChatID)
	}
	return actions
}

func TestUpdateChatReachesTheWantedState(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		scenario := chats("Luis", "Bea", "Luis")
		scenario.Generation, scenario.Locale, scenario.Faults.Submenus = generation, "ar", generation == standin.Newer
		if generation == standin.Older {
			scenario.Locale = "de"
		}
		scenario.Chats[0].ID, scenario.Chats[2].ID, scenario.Chats[2].Unread = "1@c.us", "2@c.us", 1
		scenario.Chats[2].Messages = scenario.Chats[0].Messages
		w := enter(t, scenario)
		update := func(change whatsapp.ChatChange, changed ...string) {
			t.Helper()
			chat, err := w.client.UpdateChat(w.ctx, to("2@c.us"), change)
			w.must(err)
			truth := w.truth().Chat("2@c.us")
			w.equal(chat, whatsapp.UpdatedChat{
				Chat: "Luis", ChatID: "2@c.us", Pinned: truth.Pinned, Muted: truth.Muted, Archived: truth.Archived,
				Read: truth.Unread == 0 && !truth.MarkedUnread, Changed: append([]string{}, changed...),
			})
		}
		away := whatsapp.ChatChange{Muted: yes, Archived: yes, Read: yes}
		update(away, "muted", "read", "archived")
		update(away)
		_, err := w.client.UpdateChat(w.ctx, to("2@c.us"), whatsapp.ChatChange{Pinned: yes, Read: no})
		w.fails(err, failure.InvalidArgument)
		update(whatsapp.ChatChange{Pinned: yes, Muted: no, Archived: no, Read: no}, "archived", "pinned", "muted", "read")
		update(whatsapp.ChatChange{Pinned: no, Muted: no}, "pinned")
		w.equal(w.did(), []string{
			"mute on 2@c.us", "read  2@c.us", "archive on 2@c.us",
			"archive off 2@c.us", "pin on 2@c.us", "mute off 2@c.us", "mark-unread  2@c.us", "pin off 2@c.us",
		})
	})
}

func TestUpdateChatClicksNothingUncertain(t *testing.T) {
	scenario := chats("Ana", "Bea", "Eva", "Teo")
	scenario.Locale = "es"
	for i := range 3 {
		scenario.Chats[i].Pinned = true
	}
	w := enter(t, scenario)
	hasty := w.newClient("WAIT_PAGE_MS=1000")
	refuses := func(client *whatsapp.Client, change whatsapp.ChatChange, keys ...failure.Key) {
		t.Helper()
		_, err := client.UpdateChat(w.ctx, to("Teo"), change)
		if len(keys) == 1 || failure.KeyOf(err) != keys[1] {
			w.fails(err, keys[0])
		}
	}
	refuses(w.client, whatsapp.ChatChange{}, failure.InvalidArgument)
	refuses(w.client, whatsapp.ChatChange{Pinned: yes, Archived: yes}, failure.InvalidArgument)
	refuses(w.newClient("READ_ONLY=true"), whatsapp.ChatChange{Muted: yes}, failure.NotAllowed)
	refuses(w.newClient("DENY_CHATS=Teo"), whatsapp.ChatChange{Muted: yes}, failure.NotAllowed)
	refuses(w.client, whatsapp.ChatChange{Pinned: yes}, failure.PinLimit)
	// With a pinned chat out of sight, the dialog offers to unpin them all.
	w.must(w.UpdateChat(w.ctx, "Eva", func(chat *standin.Chat) { chat.Locked = true }))
	refuses(w.client, whatsapp.ChatChange{Pinned: yes}, failure.PinLimit)

	for _, icons := range []map[string]string{
		{"ic-favorite": "ic-archive"},
		{"ic-archive": "ic-inbox", "ic-do-not-disturb-on": "ic-archive"},
	} {
		w.must(w.SetFaults(w.ctx, standin.Faults{RowMenuIcons: icons}))
		// A busy machine is not taken for a change of markup.
		refuses(hasty, whatsapp.ChatChange{Archived: yes}, failure.SelectorsOutdated, failure.WindowBusy)
	}
	w.must(w.SetFaults(w.ctx, standin.Faults{IgnoreRowMenu: true}))
	refuses(hasty, whatsapp.ChatChange{Muted: yes}, failure.WindowBusy)
	w.equal(w.did(), []string(nil))
}
