package whatsapp_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

const (
	anaPhone = "34600112233@c.us"
	anaLID   = "7001@lid"
	coroID   = "120363000000000077@g.us"
)

// identified has a person under her @lid, two namesakes, a stranger, a group, a locked chat, and a contact without a chat.
func identified() standin.Scenario {
	scenario := chats("Ana", "Luis", "Luis", "+34 600 99 88 77", "Coro", "Lena", "+34 600 11 22 33")
	scenario.Contacts = []standin.Person{{Name: "Ana", ID: anaPhone, LID: anaLID}, {Name: "Olga", ID: "34600555555@c.us"}}
	for i, id := range []string{anaLID, "34600000001@c.us", "34600000002@c.us", "34600998877@c.us", coroID, "34600000003@c.us", "120363000000000078@g.us"} {
		scenario.Chats[i].ID = id
	}
	scenario.Chats[0].UsesLID, scenario.Chats[5].Locked = true, true
	return scenario
}

// opens returns the id of the chat that an address opens, or the key of its failure.
func (w *world) opens(address whatsapp.Address) string {
	w.Helper()
	before := len(w.truth().Did(standin.ActionOpen))
	_, err := w.client.ReadDraft(w.ctx, address)
	opened := w.truth().Did(standin.ActionOpen)[before:]
	if err != nil {
		w.equal(len(opened), 0)
		return string(failure.KeyOf(err))
	}
	return opened[0].ChatID
}

func TestASendGivesTheIDThatTheListGives(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		scenario := identified()
		scenario.Generation = generation
		w := enter(t, scenario)
		sent, err := w.send("Ana", "hola")
		w.must(err)
		w.equal(text(sent.ChatID), anaPhone)
	})
}

func TestAChatIsNamedByItsIDOrItsNumber(t *testing.T) {
	w := enter(t, identified())
	for name, want := range map[string]string{
		// A group that is named like Ana's number does not get what is meant for her.
		"+34 600 11 22 33": anaLID, "0034600112233": anaLID, anaPhone: anaLID, anaLID: anaLID,
		"+34 (600) 000-002": "34600000002@c.us", coroID: coroID, "+34600555555": "34600555555@c.us",
		"600112233": "chat_not_found", "+3460011223": "chat_not_found", "9@g.us": "chat_not_found", "+34600000003": "chat_not_found",
	} {
		w.equal(name+": "+w.opens(to(name)), name+": "+want)
	}
	// The rows show a number only where it is the chat's title.
	w.client = w.newClient(onRows)
	w.equal(w.opens(to("+34600998877")), "34600998877@c.us")
	_, err := w.client.ReadDraft(w.ctx, to(coroID))
	w.fails(err, failure.StoreUnavailable)
	w.equal(strings.Contains(err.Error(), "Give the name"), true)
}

func TestAReferenceFromTheRowsWorksOnTheStore(t *testing.T) {
	scenario := chats("Luis", "Luis", "Luis")
	scenario.Chats[1].Draft, scenario.Chats[2].Community = "mío", "Barrio"
	w := enter(t, scenario)
	listed, err := w.newClient(onRows).ListChats(w.ctx, 3, false)
	w.must(err)
	for i, chat := range w.truth().Chats {
		w.equal(w.opens(whatsapp.Address{Name: "Luis", Ref: listed[i].Ref}), chat.ID)
	}
	w.equal(w.opens(whatsapp.Address{Name: "Luis", Ref: "0-00000000"}), "chat_ambiguous")
}

func TestTheListsTakeIDsAndNumbers(t *testing.T) {
	w := enter(t, identified())
	w.withEachSource(func(string) {
		w.lists(false, "Luis", "Luis", "+34 600 99 88 77")
		w.equal(w.opens(to(anaPhone)), "not_allowed")
	}, "DENY_CHATS=+34600112233,"+coroID)
	w.withEachSource(func(string) {
		w.lists(false, "Ana", "Coro")
		w.equal([]string{w.opens(to("Ana")), w.opens(to("Luis")), w.opens(to("Nadie"))}, []string{anaLID, "not_allowed", "not_allowed"})
		opened := len(w.truth().Did(standin.ActionOpen))
		_, err := w.send("Coro", "hola")
		w.fails(err, failure.NotAllowed)
		w.equal(len(w.truth().Did(standin.ActionOpen)), opened)
		_, err = w.send("Ana", "hola")
		w.must(err)
	}, "READ_CHATS=+34 600 112 233,Coro", "SEND_CHATS="+anaLID)
	w.received("Ana: hola", "Ana: hola")

	w.client = w.newClient("DENY_CHATS=" + anaLID + ",34600000001")
	w.equal([]string{w.opens(to("Ana")), w.opens(to("+34600112233")), w.opens(to("Luis"))}, []string{"not_allowed", "not_allowed", "34600000002@c.us"})
}

func TestADeniedChatStaysDeniedWhenItIsRenamed(t *testing.T) {
	w := enter(t, chats("Ana", "Bea"), "DENY_CHATS=ana")
	w.lists(false, "Bea")
	hidden := func(name string) {
		w.lists(false, "Bea")
		_, err := w.client.ReadDraft(w.ctx, to(name))
		w.equal([]bool{err != nil, len(w.truth().Actions) == 0}, []bool{true, true})
	}
	for i, source := range []string{onStore, onRows} {
		name := fmt.Sprint("Otra ", i)
		w.must(w.UpdateChat(w.ctx, w.truth().Chats[0].ID, func(chat *standin.Chat) { chat.Name = name }))
		w.client = w.newClient("DENY_CHATS=ana", source)
		hidden(name)
	}
	w.must(w.SetFaults(w.ctx, standin.Faults{CollectionShape: standin.ShapeNoModule}))
	hidden("Otra 1")
	w.client = w.newClient("DENY_CHATS=Carlos")
	w.lists(false, "Otra 1", "Bea")
}

func TestASendChecksTheOpenChatsID(t *testing.T) {
	w := enter(t, identified())
	hands := w.hands()
	// For one look, the models have the namesake open, while the panel and its title stay.
	ctx := w.at("Typing", 2, func() {
		w.must(hands.Evaluate(w.ctx, nil, `{
			const { Chat } = require("WAWebCollections");
			Chat.getActive = () => delete Chat.getActive && Chat.get("34600000002@c.us");
			null;
		}`))
	})
	_, err := w.client.Send(ctx, whatsapp.Outgoing{To: to("34600000001@c.us"), Text: "hola"})
	w.fails(err, failure.Interrupted)
	w.received()
	w.equal(w.truth().Chat("34600000001@c.us").Draft, "")
}

func TestOneChatUnderSeveralNamesIsOneForTheLimiterAndTheOutbox(t *testing.T) {
	w := enter(t, identified(), "RATE_COOLDOWN_CHAT_MS=600000")
	send := func(ctx context.Context, chat, text, key string) (whatsapp.Sent, error) {
		return w.client.Send(ctx, whatsapp.Outgoing{To: to(chat), Text: text, Key: key})
	}
	_, err := send(w.ctx, "Ana", "uno", "k")
	w.must(err)
	opened := len(w.truth().Did(standin.ActionOpen))
	for _, name := range []string{anaLID, "+34600112233"} {
		_, err = send(w.ctx, name, "dos", "")
		w.fails(err, failure.RateLimited)
		sent, err := send(w.ctx, name, "uno", "k")
		w.must(err)
		w.equal(sent.Duplicate, true)
	}
	_, err = send(w.ctx, "Coro", "uno", "k")
	w.fails(err, failure.InvalidArgument)
	w.equal(len(w.truth().Did(standin.ActionOpen)), opened)

	// The answer is lost, and the repeat names the chat in another way. A namesake is another chat.
	lost, cancel := context.WithCancel(w.ctx)
	defer cancel()
	if _, err = send(w.within(lost).at(afterTheClick, 0, cancel), "+34600000001", "tres", ""); err != nil {
		w.fails(err, failure.SendNotConfirmed)
	}
	for _, chat := range []string{"34600000002@c.us", "34600000001@c.us"} {
		sent, err := send(w.ctx, chat, "tres", "")
		w.must(err)
		w.equal(sent.Duplicate, chat == "34600000001@c.us")
	}
	w.received("Ana: uno", "Luis: tres", "Luis: tres")
}

// The file is one that the first release wrote, which knew a chat only by its name.
func TestASendOfTheFirstReleaseIsFoundByTheChatsNumber(t *testing.T) {
	w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Alice Archer", ID: "15550100001@c.us", History: 1}}})
	w.must(os.CopyFS(w.variables["STATE_DIR"], os.DirFS("testdata/first-release")))
	sent, err := w.client.Send(w.ctx, whatsapp.Outgoing{To: to("+1 555 010 0001"), Text: "from the first release", Key: "k"})
	w.must(err)
	w.equal(sent.Duplicate, true)
	w.received()
}

func TestARowIsReachedByItsPlaceWithoutAScan(t *testing.T) {
	scenario := manyChats(200)
	// Nothing that the page draws tells these two apart.
	for _, i := range []int{150, 151} {
		scenario.Chats[i] = standin.Chat{Name: "Luis", ID: fmt.Sprintf("34600000%d@c.us", i), Draft: "igual", Messages: scenario.Chats[i].Messages}
	}
	for i := range 40 {
		scenario.Chats[i].Community = "Barrio"
	}
	scenario.OpenChat = "34600000150@c.us"
	w := enter(t, scenario)
	ctx := w.at("Reading the chat list", 0, func() { t.Error("the list was scanned") })
	_, err := w.client.MarkUnread(ctx, to("+34600000151"))
	w.must(err)
	_, err = w.client.Read(ctx, to("Chat 199"), 1, nil)
	w.must(err)
	// Without the page's function for it, a chat is opened by that row.
	w.must(w.SetFaults(w.ctx, standin.Faults{Missing: []string{"WAWebCmd"}}))
	_, err = w.client.Send(ctx, whatsapp.Outgoing{To: to("Chat 198"), Text: "hola"})
	w.must(err)
	w.received("Chat 198: hola")
	truth := w.truth()
	w.equal([]any{truth.Chat("34600000150@c.us").MarkedUnread, truth.Chat("34600000151@c.us").MarkedUnread, truth.OpenChat}, []any{false, true, "34600000150@c.us"})
}
