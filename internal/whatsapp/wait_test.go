package whatsapp_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

func TestAnAnswerBetweenTwoCallsIsNotMissed(t *testing.T) {
	w := enter(t, chats("Ana", "Bea"))
	_, err := w.send("Ana", "¿vienes?")
	w.must(err)
	w.arrive("Ana", "sí")
	risen, err := w.newClient().AwaitAny(w.ctx, 0)
	w.must(err)
	w.equal(namesOf(risen), []string{"Ana"})

	w.arrive("Bea", "hola")
	for _, want := range [][]string{{"Bea"}, nil} {
		risen, err = w.newClient().AwaitAny(w.ctx, 0)
		w.must(err)
		w.equal(namesOf(risen), want)
	}
	for _, want := range [][]string{{"sí"}, nil} {
		messages, err := w.newClient().AwaitIn(w.ctx, to("Ana"), "", 0)
		w.must(err)
		w.equal(textsOf(messages), want)
	}
}

func TestAWaitSeesEveryChatOfABurst(t *testing.T) {
	w := enter(t, manyChats(40))
	risen, err := w.client.AwaitAny(w.at("Waiting for a message", 0, func() {
		for i := range 25 {
			w.arrive(fmt.Sprint("Chat ", 39-i), "nuevo")
		}
	}), time.Minute)
	w.must(err)
	w.equal(len(risen), 25)
}

func TestAWaitOutlastsAReload(t *testing.T) {
	w := enter(t, chats("Ana"), "WAIT_PAGE_MS=1000")
	risen, err := w.client.AwaitAny(w.at("Waiting for a message", 0, func() {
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
}

func TestAWaitLeavesTheUsersSearchAloneAndSaysThatItCouldNotSee(t *testing.T) {
	w := enter(t, chats("Ana", "Bea"))
	_, err := w.client.AwaitAny(w.at("Waiting for a message", 0, func() {
		w.userSearches("Be")
		w.must(w.hands().Evaluate(w.ctx, nil, searchBox+`.addEventListener("input", () => { throw new Error("the search was edited") })`))
		w.arrive("Ana", "nuevo")
	}), 2*time.Second)
	w.fails(err, failure.WindowBusy)
	w.equal(w.searchText(), "Be")

	w.must(w.Reload(w.ctx))
	risen, err := w.client.AwaitAny(w.ctx, time.Minute)
	w.must(err)
	w.equal(namesOf(risen), []string{"Ana"})
}

func TestAWaitInANamesakeGetsItsOwnMessage(t *testing.T) {
	scenario := chats("Luis", "Luis")
	scenario.Chats[0].ID, scenario.Chats[1].ID = "1@c.us", "2@c.us"
	w := enter(t, scenario)
	listed, err := w.client.ListChats(w.ctx, 2, false)
	w.must(err)
	address := to("Luis")
	address.Ref = listed[1].Ref
	messages, err := w.client.AwaitIn(w.at("Waiting for a message", 0, func() {
		w.arrive("1@c.us", "del otro")
		w.arrive("2@c.us", "suyo")
	}), address, "", time.Minute)
	w.must(err)
	w.equal(textsOf(messages), []string{"suyo"})
}
