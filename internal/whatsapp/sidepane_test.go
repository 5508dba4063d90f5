package whatsapp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func (w *world) finds(query string, want ...string) {
	w.Helper()
	found, source, err := w.client.SearchChats(w.ctx, query)
	w.must(err)
	w.equal(source, w.client.ChosenSource())
	w.equal(namesOf(found), want)
}

func (w *world) lists(archived bool, want ...string) []whatsapp.Chat {
	w.Helper()
	listed, err := w.client.ListChats(w.ctx, 10, archived)
	w.must(err)
	w.equal(namesOf(listed), want)
	return listed
}

func TestASearchReadsNeitherTheListBeforeItNorLeavesItsResults(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		scenario := chats("Ana", "Anabel", "Dana")
		scenario.Generation = generation
		scenario.Contacts = []standin.Person{{Name: "Susana"}, {Name: "Renzo", ID: "15550109999@c.us", Unsaved: true}}
		w := enter(t, scenario)
		w.withEachSource(func(string) {
			for query, want := range map[string][]string{
				"sus": {"Susana"}, "ana": {"Ana", "Anabel", "Dana", "Susana"}, "hola": nil, "+1 555 010 9999": nil, "99999": nil,
			} {
				w.finds(query, want...)
				w.lists(false, "Ana", "Anabel", "Dana")
			}
		})
	})
}

func TestASlowSearchIsWaitedFor(t *testing.T) {
	var names []string
	for i := range 40 {
		names = append(names, fmt.Sprint("Chat ", i))
	}
	scenario := chats(names...)
	scenario.Faults.SearchDelayMs = 2600
	enter(t, scenario, onRows).finds("Chat 37", "Chat 37")
}

func TestArchivedChatsAreFoundWithoutARowAboveTheList(t *testing.T) {
	for name, scenario := range map[string]standin.Scenario{
		"in the menu":          {Generation: standin.Older, Window: standin.Window{ArchivedEntry: "menu"}},
		"without the store":    {Window: standin.Window{ArchivedEntry: "menu"}, Faults: standin.Faults{CollectionShape: standin.ShapeNoModule}},
		"in the rail":          {Generation: standin.Older, Window: standin.Window{ArchivedEntry: "rail"}},
		"in place of the list": {Generation: standin.Older, Chats: []standin.Chat{{Name: "Luis", Archived: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			want := []string{"Luis", "Luis"}
			if scenario.Chats == nil {
				scenario.Chats, want = chats("Luis").Chats, want[:1]
			}
			scenario.Chats = append(scenario.Chats, standin.Chat{Name: "Luis", Archived: true, Draft: "no preview"})
			w := enter(t, scenario)
			w.withEachSource(func(string) {
				w.lists(true, want...)
				_, err := w.send("Luis", "hola")
				w.fails(err, failure.ChatAmbiguous)
			})
		})
	}
}

func TestNoChatIsArchived(t *testing.T) {
	scenario := chats("Ana")
	scenario.Generation = standin.Older
	w := enter(t, scenario)
	w.lists(true)
	w.must(w.SetFaults(w.ctx, standin.Faults{CollectionShape: standin.ShapeNoModule}))
	for _, entry := range []string{"row", "menu"} {
		w.must(w.SetWindow(w.ctx, standin.Window{ArchivedEntry: entry}))
		w.lists(true)
		w.lists(false, "Ana")
	}
}

func TestADraftIsNoLastMessageAndStillTellsNamesakesApart(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		w := enter(t, standin.Scenario{Generation: generation, Chats: []standin.Chat{{Name: "Luis", Draft: "uno"}, {Name: "Luis", Draft: "dos 🙂"}}})
		w.withEachSource(func(string) {
			for i, chat := range w.lists(false, "Luis", "Luis") {
				w.equal(chat.LastMessage, (*string)(nil))
				draft, err := w.client.ReadDraft(w.ctx, whatsapp.Address{Name: "Luis", Ref: chat.Ref})
				w.must(err)
				w.equal(draft.Text, []string{"uno", "dos 🙂"}[i])
			}
		})
	})
}

func TestLockedChatsStayOutOfEveryResult(t *testing.T) {
	scenario := chats("Marta", "Bea", "Mariana")
	scenario.Generation, scenario.Chats[2].Locked = standin.Older, true
	w := enter(t, scenario)
	w.withEachSource(func(string) {
		w.lists(false, "Marta", "Bea")
		w.finds("Mar", "Marta")
		_, err := w.send("Mariana", "hola")
		w.fails(err, failure.ChatNotFound)
	})

	w.must(w.SetWindow(w.ctx, standin.Window{ChatsUnlocked: true}))
	w.withEachSource(func(string) {
		_, err := w.client.ListChats(w.ctx, 10, true)
		w.fails(err, failure.WindowBusy)
	})
	_, err := w.client.Screenshot(w.ctx)
	w.fails(err, failure.WindowBusy)
}

func TestStatusTellsOfACrashAndOfTheSocket(t *testing.T) {
	w := enter(t, chats("Ana"))
	w.must(w.SetWindow(w.ctx, standin.Window{State: standin.StateCrashed}))
	_, err := w.client.ListChats(w.ctx, 1, false)
	if status := w.client.Status(w.ctx); !strings.Contains(status.Message, "crashed") || err == nil || err.Error() != status.Message {
		t.Errorf("the status is %q, and a tool says %v", status.Message, err)
	}
	// Without the store, only the bar tells.
	for _, shape := range []string{"", standin.ShapeNoModule} {
		w.must(w.SetFaults(w.ctx, standin.Faults{CollectionShape: shape}))
		for _, window := range []standin.Window{{Offline: true}, {Restricted: true}} {
			w.must(w.SetWindow(w.ctx, window))
			w.equal(w.client.Status(w.ctx).Offline, window.Offline)
		}
	}
}
