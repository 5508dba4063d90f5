package whatsapp_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

func TestAnAnswerBetweenTwoCallsIsNotMissed(t *testing.T) {
	onEachSource(t, func(t *testing.T, source string) {
		w := enter(t, chats("Ana", "Bea"), source)
		_, err := w.send("Ana", "¿vienes?")
		w.must(err)
		w.arrive("Ana", "sí")
		risen, _, err := w.newClient(source).AwaitAny(w.ctx, 0)
		w.must(err)
		w.equal(namesOf(risen), []string{"Ana"})

		w.arrive("Bea", "hola")
		for _, want := range [][]string{{"Bea"}, nil} {
			risen, served, err := w.newClient(source).AwaitAny(w.ctx, 0)
			w.must(err)
			w.equal([]any{namesOf(risen), served == store.FromRows}, []any{want, source == onRows})
		}
		for _, want := range [][]string{{"sí"}, nil} {
			read, err := w.newClient(source).AwaitIn(w.ctx, to("Ana"), "", 0)
			w.must(err)
			w.equal([]any{textsOf(read.Messages), read.Source == store.FromRows}, []any{want, source == onRows})
		}
	})
}

func TestAWaitSeesEveryChatOfABurst(t *testing.T) {
	onEachSource(t, func(t *testing.T, source string) {
		w := enter(t, manyChats(40), source)
		risen, _, err := w.client.AwaitAny(w.at("Waiting for a message", 0, func() {
			for i := range 25 {
				w.arrive(fmt.Sprint("Chat ", 39-i), "nuevo")
			}
		}), time.Minute)
		w.must(err)
		w.equal(len(risen), 25)
	})
}

func TestAWaitOutlastsAReload(t *testing.T) {
	onEachSource(t, func(t *testing.T, source string) {
		w := enter(t, chats("Ana"), "WAIT_PAGE_MS=1000", source)
		risen, _, err := w.client.AwaitAny(w.at("Waiting for a message", 0, func() {
			w.must(w.SetWindow(w.ctx, standin.Window{State: standin.StateLoading}))
			w.must(w.Reload(w.ctx))
			w.arrive("Ana", "nuevo")
			time.AfterFunc(2*time.Second, func() {
				if err := w.SetWindow(w.ctx, standin.Window{}); err != nil {
					t.Error(err)
				}
			})
		}), time.Minute)
		w.must(err)
		w.equal(namesOf(risen), []string{"Ana"})
	})
}

func TestAWaitOnTheRowsLeavesTheUsersSearchAloneAndSaysThatItCouldNotSee(t *testing.T) {
	w := enter(t, chats("Ana", "Bea"), onRows)
	_, _, err := w.client.AwaitAny(w.at("Waiting for a message", 0, func() {
		w.userSearches("Be")
		w.must(w.hands().Evaluate(w.ctx, nil, searchBox+`.addEventListener("input", () => { throw new Error("the search was edited") })`))
		w.arrive("Ana", "nuevo")
	}), 2*time.Second)
	w.fails(err, failure.WindowBusy)
	w.equal(w.searchText(), "Be")

	w.must(w.Reload(w.ctx))
	risen, _, err := w.client.AwaitAny(w.ctx, time.Minute)
	w.must(err)
	w.equal(namesOf(risen), []string{"Ana"})
}

func TestAWaitInANamesakeGetsItsOwnMessage(t *testing.T) {
	onEachSource(t, func(t *testing.T, source string) {
		scenario := chats("Luis", "Luis")
		scenario.Chats[0].ID, scenario.Chats[1].ID = "1@c.us", "2@c.us"
		w := enter(t, scenario, source)
		listed, err := w.client.ListChats(w.ctx, 2, false)
		w.must(err)
		address := to("Luis")
		address.Ref = listed[1].Ref
		read, err := w.client.AwaitIn(w.at("Waiting for a message", 0, func() {
			w.arrive("1@c.us", "del otro")
			w.arrive("2@c.us", "suyo")
		}), address, "", time.Minute)
		w.must(err)
		w.equal(textsOf(read.Messages), []string{"suyo"})
	})
}

func TestAWaitInTheStoreHearsEveryChatAndTouchesNothing(t *testing.T) {
	scenario := chats("Ana", "Bea", "Eva", "Secreto", "Médico")
	scenario.OpenChat, scenario.Chats[1].Archived, scenario.Chats[3].Locked = "Ana", true, true
	w := enter(t, scenario, "DENY_CHATS=Médico")
	w.userSearches("Be")
	w.evaluate(`addEventListener("focusin", () => { throw new Error("the focus moved") })`)
	before := w.truth().Actions
	risen, _, err := w.client.AwaitAny(w.at("Waiting for a message", 0, func() {
		for _, chat := range []string{"Secreto", "Médico", "Bea", "Ana"} {
			w.arrive(chat, "nuevo")
		}
	}), time.Minute)
	w.must(err)
	w.equal(namesOf(risen), []string{"Ana", "Bea"})

	read, err := w.client.AwaitIn(w.at("Waiting for a message", 0, func() {
		w.must(w.UpdateChat(w.ctx, "Eva", func(chat *standin.Chat) { chat.Name = "Eva María" }))
		_, err := w.Receive(w.ctx, "Eva María", standin.Message{Text: "mío", FromMe: true}, standin.Message{Text: "con retraso", MinutesAgo: 30}, standin.Message{Kind: standin.KindAlbum})
		w.must(err)
	}), to("Eva"), "", time.Minute)
	w.must(err)
	w.equal([]any{textsOf(read.Messages), read.Messages[1].Album}, []any{[]string{"con retraso", ""}, 4})
	for _, after := range []string{"", read.Messages[1].ID, read.Messages[1].Handle} {
		again, err := w.client.AwaitIn(w.ctx, to("Eva María"), after, 0)
		w.must(err)
		w.equal(len(again.Messages), 0)
	}
	// A count that rises late, for messages that have been told of, is no news.
	for _, chat := range []string{"Bea", "Eva María"} {
		w.must(w.UpdateChat(w.ctx, chat, func(chat *standin.Chat) { chat.Unread++ }))
	}
	risen, _, err = w.client.AwaitAny(w.ctx, 0)
	w.must(err)
	w.equal([]any{len(risen), w.truth().Actions, w.truth().Chat("Eva María").Unread, w.searchText()}, []any{0, before, 3, "Be"})

	// Without events, the next look finds it.
	w.must(w.SetFaults(w.ctx, standin.Faults{CollectionShape: standin.ShapeSilent}))
	risen, _, err = w.client.AwaitAny(w.at("Waiting for a message", 0, func() { w.arrive("Bea", "callado") }), time.Minute)
	w.must(err)
	w.equal(namesOf(risen), []string{"Bea"})
}

func TestAwait(t *testing.T) {
	onEachSource(t, func(t *testing.T, source string) {
		w := enter(t, chats("Ana", "Bea"), source)
		arrive := func(chat, text string) func() {
			return func() {
				_, err := w.Receive(w.ctx, chat, standin.Message{Text: text})
				w.must(err)
			}
		}
		risen, _, err := w.client.AwaitAny(w.at("Waiting for a message", 0, arrive("Bea", "¿estás?")), time.Minute)
		w.must(err)
		w.equal(namesOf(risen), []string{"Bea"})
		w.equal(len(w.truth().Did(standin.ActionOpen)), 0)

		none, err := w.client.AwaitIn(w.ctx, to("Ana"), "", time.Second)
		w.must(err)
		w.equal(len(none.Messages), 0)

		sent, err := w.send("Ana", "¿vienes?")
		w.must(err)
		arrive("Ana", "sí")()
		read, err := w.client.AwaitIn(w.ctx, to("Ana"), sent.MessageID, time.Minute)
		w.must(err)
		w.equal(textsOf(read.Messages), []string{"sí"})

		// The same word again, while the user is in another chat.
		read, err = w.client.AwaitIn(w.at("Waiting for a message", 0, func() {
			w.must(w.UserOpen(w.ctx, "Bea"))
			arrive("Ana", "sí")()
		}), to("Ana"), "", time.Minute)
		w.must(err)
		w.equal(textsOf(read.Messages), []string{"sí"})
	})
}
