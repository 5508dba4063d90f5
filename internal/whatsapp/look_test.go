package whatsapp_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

var accounts = flag.Int("accounts", 2, "how many seeded accounts the two sources are compared on")

func smallAccount() standin.Scenario {
	at := time.Unix(1_700_000_000, 0)
	said := func(ago int, from, text string) []standin.Message {
		return []standin.Message{{From: from, FromMe: from == "", Text: text, Time: at.Add(-time.Duration(ago) * time.Hour)}}
	}
	return standin.Scenario{
		Contacts: []standin.Person{{Name: "Ana", ID: anaPhone, LID: anaLID}, {Name: "Anabel"}},
		Chats: []standin.Chat{
			{Name: "Coro", ID: coroID, Pinned: true, Muted: true, Description: "Los lunes", Members: []standin.Person{{Name: "Eva", Admin: true}}, Messages: said(3, "Eva", "¿quién viene?")},
			{Name: "Ana", ID: anaLID, UsesLID: true, Unread: 1, Draft: "ahora voy", Messages: said(0, "Ana", "¿vienes?")},
			{Name: "Bea", ID: "34600000001@c.us", Messages: said(1, "", "hecho")},
			{Name: "Mariana", Locked: true, Unread: 1, Messages: said(2, "Mariana", "secreto")},
			{Name: "Yo", Self: true, Archived: true, Messages: said(4, "", "leche")},
		},
	}
}

func TestLookingTouchesNothing(t *testing.T) {
	scenario := smallAccount()
	scenario.OpenChat = "Bea"
	w := enter(t, scenario)
	w.must(w.UserType(w.ctx, "escribo"))
	hands := w.hands()
	w.must(hands.Evaluate(w.ctx, nil, `window.felt = []; for (const type of ["focusin", "scroll", "keydown", "pointerdown"]) addEventListener(type, () => felt.push(type), true); null`))
	w.must(w.Hide(w.ctx))
	unlock, err := session.Lock(w.ctx, w.variables["STATE_DIR"])
	w.must(err)
	defer func() { w.must(unlock()) }()
	before := w.truth()

	listed, source, err := w.client.Chats(w.ctx, whatsapp.ChatQuery{Limit: 2})
	w.must(err)
	w.equal(source, store.FromStore)
	w.equal(listed, []whatsapp.Chat{
		{Name: "Coro", LastMessage: new("¿quién viene?"), Time: listed[0].Time, ID: coroID, Kind: store.Group, LastFromMe: new(false), LastAuthor: "Eva", LastTS: 1_699_989_200, Muted: true, Pinned: true},
		{Name: "Ana", LastMessage: new("¿vienes?"), Time: listed[1].Time, Unread: 1, ID: anaPhone, Kind: store.Direct, Number: "+34600112233", LastFromMe: new(false), LastAuthor: "Ana", LastTS: 1_700_000_000, Draft: "ahora voy"},
	})
	for query, want := range map[whatsapp.ChatQuery][]string{
		{Unread: true}: {"Ana"}, {TheyWroteLast: true}: {"Coro", "Ana"}, {Kind: store.Direct}: {"Ana", "Bea"},
		{Kind: store.Direct, TheyWroteLast: true, Limit: 1}: {"Ana"}, {Kind: store.Self, Archived: true}: {"Yo"}, {Unread: true, Archived: true}: nil,
	} {
		listed, _, err := w.client.Chats(w.ctx, query)
		w.must(err)
		w.equal(namesOf(listed), want)
	}
	w.finds("ANÁ", "Ana", "Anabel")
	w.finds("600 11 22", "Ana")
	_, members, err := w.client.Group(w.ctx, to(coroID))
	w.must(err)
	w.equal(len(members), 2)

	w.equal(w.truth(), before)
	var felt []string
	w.must(hands.Evaluate(w.ctx, &felt, "felt"))
	w.equal(felt, []string{})
}

// shared keeps what both sources know. A row shows a draft in place of the last message.
func shared(chats []whatsapp.Chat) (lines []string) {
	for _, chat := range chats {
		if chat.Draft != "" && chat.Unread == 0 {
			chat.LastMessage = nil
		}
		lines = append(lines, fmt.Sprintf("%q %q %q %d %t %t", chat.Name, text(chat.LastMessage), text(chat.Time), chat.Unread, chat.Archived, chat.Ref != ""))
	}
	return lines
}

func randomAccount(seed uint64) standin.Scenario {
	random := rand.New(rand.NewPCG(seed, 14))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	sometimes := func() bool { return random.IntN(5) == 0 }
	scenario := standin.Scenario{Generation: []string{standin.Newer, standin.Older}[seed%2], Locale: pick(standin.Locales()...)}
	for i := range 30 {
		chat := standin.Chat{
			Name:  pick("Ana", "Luis", "Zoë 🌻", "José Luis", "مريم", "<b>x</b>", fmt.Sprint("Chat ", i), fmt.Sprint("Peña ", i)),
			Group: sometimes(), UsesLID: sometimes(), Pinned: i < 2, Muted: sometimes(), Archived: i > 2 && sometimes(), Locked: i == 9, MarkedUnread: sometimes(),
		}
		last := standin.Message{
			Kind: pick(standin.KindText, standin.KindText, standin.KindImage, standin.KindVoice, standin.KindDocument, standin.KindSticker, standin.KindDeleted),
			Time: time.Now().Add(-time.Duration(i*i*random.IntN(90)+i) * time.Minute), FromMe: sometimes(),
		}
		if last.Kind == standin.KindText {
			last.Text = pick("ok", "dos\nlíneas", "שלום 🙂", strings.Repeat("largo ", 90)+"fin")
		}
		if !chat.Group {
			chat.ID, chat.UsesLID = fmt.Sprintf("346000001%02d@c.us", i), false
		}
		if chat.Messages = []standin.Message{last}; !last.FromMe && sometimes() {
			chat.Unread = 1
		}
		if sometimes() {
			chat.Draft = "a medias"
		}
		scenario.Chats = append(scenario.Chats, chat)
	}
	return scenario
}

func TestBothSourcesListTheSameChats(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*accounts) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := enter(t, randomAccount(seed))
			var answers [][][]string
			w.withEachSource(func(source string) {
				var lists [][]string
				for _, query := range []whatsapp.ChatQuery{{}, {Archived: true}, {Unread: true}} {
					listed, served, err := w.client.Chats(w.ctx, query)
					w.must(err)
					w.equal(served == store.FromStore, source == onStore)
					// The rows give a reference to a chat whose namesake is not among the unread ones.
					for i := range listed {
						if query.Unread {
							listed[i].Ref = ""
						}
					}
					lists = append(lists, shared(listed))
				}
				answers = append(answers, lists)
			})
			w.equal(len(answers[0][0])+len(answers[0][1]), 29)
			w.equal(answers[0], answers[1])
			stored, drawn, err := w.client.ChatsFromBoth(w.ctx, 0, false)
			w.must(err)
			w.equal([][]string{shared(stored), shared(drawn)}, [][]string{answers[0][0], answers[0][0]})
		})
	}
}

// Each part is taken away from the tool that needs the most of them. The others go through the same shape check first.
func TestWithAPartOfTheStoreMissingTheRowsServe(t *testing.T) {
	scenario := smallAccount()
	scenario.Faults.SearchDelayMs = 1
	w := enter(t, scenario)
	listed := func() (any, store.Source, error) {
		chats, source, err := w.client.Chats(w.ctx, whatsapp.ChatQuery{})
		return shared(chats), source, err
	}
	found := func() (any, store.Source, error) {
		chats, source, err := w.client.SearchChats(w.ctx, "anabel")
		return namesOf(chats), source, err
	}
	group := func() (any, store.Source, error) {
		heading, members, err := w.client.Group(w.ctx, to("Coro"))
		for i := range members {
			members[i].Number = nil
		}
		return []any{heading.Description, members}, heading.Source, err
	}
	for _, c := range []struct {
		look    func() (any, store.Source, error)
		missing string
	}{
		{listed, `WAWebCollections WAWebCollections.Chat WAWebCollections.Contact WAWebCollections.Msg WAWebCollections.Chat.getActive
			WAWebCollections.Chat.getModelsArray WAWebCollections.Chat.get WAWebUserPrefsMeUser WAWebFormatMsgText WAWebClock WAWebClock.Clock
			WAWebFrontendChatGetters WAWebFrontendChatGetters.getShouldAppearInList WAWebFrontendChatGetters.getPreviewMessage
			WAWebApiContact WAWebApiContact.getPhoneNumber WAWebApiContact.getCurrentLid
			chat.id chat.formattedTitle chat.isLocked chat.t chat.unreadCount chat.archive chat.pin chat.muteExpiration chat.draftMessage`},
		{found, "WAWebCollections.Contact.getFilteredContacts contact.id contact.name"},
		{group, "WAWebFrontendContactGetters chat.groupMetadata group.desc group.participants member.id member.isAdmin contact.pushname"},
	} {
		w.must(w.SetFaults(w.ctx, scenario.Faults))
		want, source, err := c.look()
		w.must(err)
		w.equal(source, store.FromStore)
		for part := range strings.FieldsSeq(c.missing) {
			w.must(w.SetFaults(w.ctx, standin.Faults{SearchDelayMs: 1, Missing: []string{part}}))
			got, source, err := c.look()
			w.must(err)
			w.equal([]any{part, source, got}, []any{part, store.FromRows, want})
		}
	}
	for _, faults := range []standin.Faults{{Missing: []string{"chat.unreadCount"}}, {CollectionShape: standin.ShapeRenamedFields}} {
		w.must(w.SetFaults(w.ctx, faults))
		_, _, err := w.client.Chats(w.ctx, whatsapp.ChatQuery{TheyWroteLast: true})
		w.fails(err, failure.StoreUnavailable)
		w.equal(strings.Contains(err.Error(), "Call list_chats without"), true)
	}
	_, err := w.send("Bea", "por las filas")
	w.must(err)
	w.received("Bea: por las filas")
}
