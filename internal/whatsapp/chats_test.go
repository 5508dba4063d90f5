package whatsapp_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func TestListsFollowThePage(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		scenario := demo(generation)
		scenario.Window = standin.Window{Filter: "groups", Dialog: true}
		w := enter(t, scenario)
		var all, unread []string
		for _, chat := range w.truth().Chats {
			if !chat.Archived {
				all = append(all, chat.Name)
			}
			if chat.Unread > 0 || chat.MarkedUnread {
				unread = append(unread, chat.Name)
			}
		}

		w.withEachSource(func(string) {
			listed, err := w.client.ListChats(w.ctx, 1000, false)
			w.must(err)
			w.equal(namesOf(listed), all)
			listed, err = w.client.ListChats(w.ctx, 3, false)
			w.must(err)
			w.equal(namesOf(listed), all[:3])
			listed, err = w.client.Unread(w.ctx, false)
			w.must(err)
			w.equal(namesOf(listed), unread)
			listed, err = w.client.ListChats(w.ctx, 10, true)
			w.must(err)
			w.equal(namesOf(listed), []string{"Viaje a Oaxaca"})
			listed, err = w.client.Search(w.ctx, "ana")
			w.must(err)
			w.equal(namesOf(listed), []string{standin.DemoGroup, "Ana", "Mariana", "Ana María", "Anabel Soto"})
			listed, err = w.client.Search(w.ctx, "nadie")
			w.must(err)
			w.equal(len(listed), 0)
			w.equal(len(w.truth().Did(standin.ActionOpen)), 0)
		})
	})
}

func TestAChatThatJumpsToTheTopDuringAScanIsListedOnce(t *testing.T) {
	var names []string
	for i := range 150 {
		names = append(names, fmt.Sprint("Chat ", i))
	}
	w := enter(t, chats(names...), onRows)
	ctx := w.at("Reading the chat list", 40, func() {
		_, err := w.Receive(w.ctx, "Chat 140", standin.Message{Text: "nuevo"})
		w.must(err)
	})
	listed, err := w.client.ListChats(ctx, 1000, false)
	w.must(err)
	w.equal(namesOf(listed), append(append([]string{"Chat 140"}, names[:140]...), names[141:]...))
}

func TestAReloadIsNotAChangeOfMarkup(t *testing.T) {
	w := enter(t, demo(standin.Newer), "WAIT_PAGE_MS=3000", onRows)
	ctx := w.at("Reading the chat list", 1, func() {
		w.must(w.SetWindow(w.ctx, standin.Window{State: standin.StateLoading}))
		w.must(w.Reload(w.ctx))
	})
	_, err := w.client.Unread(ctx, false)
	w.fails(err, failure.Interrupted)
}

func TestWindowStates(t *testing.T) {
	w := enter(t, chats("Ana"))
	for _, state := range []string{standin.StateLogin, standin.StateLocked, standin.StateElsewhere} {
		w.must(w.SetWindow(w.ctx, standin.Window{State: state}))
		w.withEachSource(func(string) {
			_, err := w.client.ListChats(w.ctx, 5, false)
			w.fails(err, failure.NotLoggedIn)
		})
		status := w.client.Status(w.ctx)
		w.equal([]any{status.Running, status.LoggedIn, text(status.State)}, []any{true, false, state})
	}
}

func TestReconnects(t *testing.T) {
	w := enter(t, chats("Ana"))
	for _, upset := range []func() error{w.DropSockets, func() error { return w.Reload(w.ctx) }, func() error { return w.Relaunch(w.ctx) }} {
		clients := []*whatsapp.Client{w.newClient(onStore), w.newClient(onRows)}
		for _, client := range clients {
			_, err := client.ListChats(w.ctx, 5, false)
			w.must(err)
		}
		w.must(upset())
		for _, w.client = range clients {
			w.lists(false, "Ana")
		}
	}
}

func TestHiddenWindow(t *testing.T) {
	w := enter(t, standin.Demo(), onRows)
	_, err := w.client.Read(w.at("Reading messages", 30, func() { w.must(w.Hide(w.ctx)) }), to("Ana"), 300, nil)
	w.fails(err, failure.WindowHidden)
	_, err = w.client.ListChats(w.ctx, 100, false)
	w.fails(err, failure.WindowHidden)

	read, err := w.newClient("WAKE_HIDDEN=true").Read(w.ctx, to("Ana"), 80, nil)
	w.must(err)
	w.equal(len(read.Messages), 80)
}

func TestHiddenChatsDoNotLeak(t *testing.T) {
	w := enter(t, chats("Mariana", "Ana María", "Ana"))
	w.withEachSource(func(string) {
		listed, err := w.client.ListChats(w.ctx, 2, false)
		w.must(err)
		w.equal(namesOf(listed), []string{"Mariana", "Ana"})
		listed, err = w.client.Search(w.ctx, "mar")
		w.must(err)
		w.equal(namesOf(listed), []string{"Mariana"})
		_, err = w.client.Read(w.ctx, to("Ana Mari"), 5, nil)
		w.fails(err, failure.ChatNotFound)
		w.equal(detail(err, "near"), []string{"Ana"})
		_, err = w.client.Read(w.ctx, to("ANA  MARÍA 🙂"), 5, nil)
		w.fails(err, failure.NotAllowed)
		_, err = w.client.Screenshot(w.ctx)
		w.fails(err, failure.NotAllowed)
		_, err = w.send("Mariana", "hola")
		w.fails(err, failure.NotAllowed)
		w.equal(len(w.truth().Did(standin.ActionOpen)), 0)
	}, "DENY_CHATS=ana maría", "SEND_CHATS=Ana")
}

func detail(err error, name string) any {
	failed, _ := errors.AsType[*failure.Error](err)
	return failed.Detail[name]
}

func TestMarkUnread(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		w := enter(t, demo(generation))
		w.withEachSource(func(string) {
			_, err := w.client.Read(w.ctx, to("Zoe"), 1, nil)
			w.must(err)
			for range 2 {
				_, err = w.client.MarkUnread(w.ctx, to("Zoe"))
				w.must(err)
				w.equal(w.truth().Chat("Zoe").MarkedUnread, true)
			}
		})
	})
}

func TestGroup(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		scenario := chats("Ana")
		scenario.Generation = generation
		group := standin.Chat{Name: "Coro", Group: true, Messages: []standin.Message{{From: "Voz 1", Text: "hola"}}}
		for range 80 {
			group.Description += "Ensayo el lunes 🎶 "
		}
		group.Description += "Fin."
		want := []whatsapp.Member{{Name: "You"}}
		for i := range 60 {
			group.Members = append(group.Members, standin.Person{Name: fmt.Sprint("Voz ", i), Admin: i == 30})
			want = append(want, whatsapp.Member{Name: fmt.Sprint("Voz ", i), Admin: i == 30})
		}
		stranger := standin.Person{Name: "Remigio", ID: "346001112222@c.us", Unsaved: true}
		scenario.Chats = append(scenario.Chats, group, standin.Chat{Name: "Dúo", Group: true, Members: []standin.Person{stranger}, Messages: []standin.Message{{FromMe: true, Text: "hola"}}})
		w := enter(t, scenario)
		w.withEachSource(func(source string) {
			heading, members, err := w.client.Group(w.ctx, to("Coro"))
			w.must(err)
			w.equal(text(heading.Description), group.Description)
			for i := range members {
				w.equal(members[i].Number != nil, source == onStore)
				members[i].Number = nil
			}
			w.equal(members, want)
			heading, members, err = w.client.Group(w.ctx, to("Dúo"))
			w.must(err)
			w.equal(heading.Description, (*string)(nil))
			shown := map[string]string{standin.Newer: "~\u202fRemigio", standin.Older: "Remigio"}[generation]
			unsaved := whatsapp.Member{Name: shown, Number: new("+34 600 111 2222")}
			if source == onStore {
				unsaved = whatsapp.Member{Name: "~\u202fRemigio", Number: new("+346001112222")}
			}
			w.equal(members[1:], []whatsapp.Member{unsaved})
			_, _, err = w.client.Group(w.ctx, to("Ana"))
			w.fails(err, failure.InvalidArgument)
		})
	})
}
