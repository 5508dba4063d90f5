package whatsapp_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/finder"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func onEachSource(t *testing.T, test func(t *testing.T, source string)) {
	t.Parallel()
	for _, source := range []string{onStore, onRows} {
		t.Run(source, func(t *testing.T) { test(t, source) })
	}
}

// everyKind has one message of each kind that a conversation can hold.
func everyKind() []standin.Message {
	return []standin.Message{
		{Text: "hola *a todos* 🎉\nsegunda línea"},
		{Text: "mira https://example.org/a", LinkPreview: "Ejemplo", Forwarded: true},
		{Text: "gracias @Teo", Edited: true, Reactions: []standin.Reaction{{Emoji: "👍"}, {Emoji: "❤️", FromMe: true}}},
		{Kind: standin.KindImage, Text: "la playa"},
		{Kind: standin.KindVideo, Text: "el gol"},
		{Kind: standin.KindVoice, Seconds: 42},
		{Kind: standin.KindDocument, Text: "el contrato", File: &standin.File{Name: "contrato.txt"}},
		{Kind: standin.KindAlbum, Album: make([]standin.Message, 6)},
		{Kind: standin.KindPoll, Text: "¿Cena?", Options: []string{"sí", "no"}, Votes: []standin.Vote{{Options: []int{1}}}},
		{Kind: standin.KindEvent, Text: "Fiesta"},
		{Kind: standin.KindLocation, Text: "Casa\nCalle Mayor 3"},
		{Kind: standin.KindContact, Text: "Dentista"},
		{Kind: standin.KindDeleted},
		{Kind: standin.KindSystem, Text: "Teo left"},
	}
}

var clubMembers = []standin.Person{{Name: "Teo", ID: "34600000001@c.us"}, {Name: "Eva"}, {Name: "Renzo", Unsaved: true}}

func randomChat(random *rand.Rand) standin.Chat {
	chat := standin.Chat{Name: "Club", UsesLID: random.IntN(2) == 0, Unread: random.IntN(4)}
	if random.IntN(3) > 0 {
		chat.Members = clubMembers
	}
	at, lastText := time.Now().Add(-90*time.Hour), ""
	for round := range 2 {
		kinds := everyKind()
		for i, pick := range random.Perm(len(kinds)) {
			m := kinds[pick]
			at = at.Add(time.Duration(601+random.IntN(9000)) * time.Second)
			m.ID, m.Time, m.From, m.FromMe = fmt.Sprint("M", round, "X", i), at, clubMembers[random.IntN(3)].Name, random.IntN(4) == 0
			if m.FromMe {
				m.Status = []string{standin.StatusPending, standin.StatusSent, standin.StatusDelivered, standin.StatusRead}[random.IntN(4)]
			}
			if m.Kind == "" && random.IntN(2) == 0 {
				m.ReplyTo = lastText
			}
			if m.Kind == "" && m.Edited {
				lastText = m.ID
			}
			chat.Messages = append(chat.Messages, m)
		}
	}
	return chat
}

func TestBothSourcesReadTheSame(t *testing.T) {
	t.Parallel()
	for seed := range max(*histories, 3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 2))
			chat := randomChat(random)
			w := enter(t, standin.Scenario{
				Generation: []string{standin.Newer, standin.Older}[seed%2], Locale: standin.Locales()[random.IntN(len(standin.Locales()))],
				Chats: []standin.Chat{chat}, Faults: standin.Faults{ChunkDelayMs: standin.NoDelay},
			}, onRows)
			var readings []whatsapp.Reading
			w.read("Club", 20+random.IntN(7), nil, func(read whatsapp.Reading) { readings = append(readings, read) })
			rows, stored := readings[0], readings[1]
			w.equal([]any{stored.StoppedBy, len(stored.Messages)}, []any{rows.StoppedBy, len(rows.Messages)})
			for i, row := range rows.Messages {
				if fields := history.Differences(row.Message, stored.Messages[i].Message); len(fields) > 0 || row.Handle != stored.Messages[i].Handle {
					t.Errorf("%s differs in %v", row.ID, fields)
					w.equal(stored.Messages[i], row)
				}
			}
			compared, err := w.compare("Club")
			w.must(err)
			w.equal([]any{compared.Rows > 0, compared.Differences}, []any{true, []history.Difference(nil)})
		})
	}
}

func TestAChangedStoreGivesTheRowsAnswerOrAnError(t *testing.T) {
	w := enter(t, standin.Scenario{OpenChat: "Club", Chats: []standin.Chat{{Name: "Club", Members: clubMembers, Messages: everyKind()[2:]}}})
	const count = 11
	want, err := w.client.Read(w.ctx, to("Club"), count, nil)
	w.must(err)
	for _, gone := range strings.Fields(`
		WAWebDBMessageFindLocal WAWebDBMessageFindLocal.msgFindBefore found.messages
		WAWebPollsVotesSchema WAWebPollsVotesSchema.getTable WAWebSchemaReactions WAWebSchemaReactions.getReactionsTable
		row.parentMsgKey row.sender row.selectedOptionLocalIds row.reactionText WAWebWidFactory.createWid
		WAWebFrontendContactGetters.getFormattedUser WAWebMsgModelFromData
		record.id record.id.id record.id.remote record.id.fromMe record.t record.type record.body record.caption
		record.pollName record.pollOptions record.eventName record.loc record.lat record.lng`) {
		w.must(w.SetFaults(w.ctx, standin.Faults{Missing: []string{gone}}))
		err := w.client.Find(w.ctx, whatsapp.Address{}, &finder.Search{}, 100, time.Minute)
		if failure.KeyOf(err) != failure.StoreUnavailable || !strings.Contains(err.Error(), "read_messages") {
			t.Errorf("without %s, a search gave %v", gone, err)
		}
		// Every gap reaches the rows by the same error, so a few are enough to go the whole way.
		if !slices.Contains([]string{"WAWebDBMessageFindLocal", "row.sender", "record.caption"}, gone) {
			continue
		}
		read, err := w.client.Read(w.ctx, to("Club"), count, nil)
		w.must(err)
		w.equal([]any{read.Source, textsOf(read.Messages)}, []any{store.FromRows, textsOf(want.Messages)})
	}

	// These serve only to go on from a message, to find one by its id, and to jump to it.
	for _, gone := range strings.Fields(`WAWebMsgKey WAWebDBMsgUtils.getMsgsByMsgIdsAndChatId WAWebDBMsgUtils.getMsgByMsgKey`) {
		w.must(w.SetFaults(w.ctx, standin.Faults{Missing: []string{gone}}))
		read, err := w.client.AwaitIn(w.ctx, to("Club"), want.Messages[count-3].ID, 0)
		w.must(err)
		w.equal([]any{gone, read.Source, len(read.Messages)}, []any{gone, store.FromRows, 1})
	}
}

func TestAnIdFromFarBackIsReachedWithoutScrolling(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		messages := standin.History(3000, time.Now().Add(-time.Hour))
		messages[40].ID, messages[2920].ID = "FAR", "NEAR"
		messages[900] = standin.Message{Kind: standin.KindAlbum, Time: messages[900].Time, Album: []standin.Message{{ID: "P1"}, {}, {}, {}, {}, {ID: "P6"}, {}}}
		// No older chunk ever loads, so only a jump gets there.
		faults := standin.Faults{SlowChunk: 1, SlowChunkMs: 600_000}
		w := enter(t, standin.Scenario{Generation: generation, Faults: faults, Chats: []standin.Chat{{Name: "Ana", Messages: messages}}})
		_, err := w.client.React(w.ctx, to("Ana"), "FAR", "👍")
		w.must(err)
		_, err = w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Ana"), Text: "eso", ReplyTo: w.original("Ana", "FAR").DataID})
		w.must(err)
		w.equal(w.truth().Sent[0].QuotedID, "FAR")
		for _, id := range []string{"P6", "P1"} {
			_, err = w.client.React(w.ctx, to("Ana"), id, "👍")
			w.must(err)
		}
		_, err = w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Ana"), Text: "esa", ReplyTo: "P6"})
		w.must(err)
		w.equal(w.truth().Sent[1].QuotedID, "P6")
		_, err = w.client.React(w.ctx, to("Ana"), "NOWHERE", "👍")
		w.fails(err, failure.MessageNotFound)

		w.must(w.SetFaults(w.ctx, standin.Faults{Missing: []string{"WAWebChatMessageSearch"}}))
		_, err = w.client.React(w.ctx, to("Ana"), "NEAR", "👍")
		w.must(err)
		var reacted []string
		for _, action := range w.truth().Did(standin.ActionReact) {
			reacted = append(reacted, action.MessageID)
		}
		w.equal(reacted, []string{"FAR", "P6", "P1", "NEAR"})
	})
}

func (w *world) compare(chat string) (compared history.Comparison, err error) {
	w.must(w.UserOpen(w.ctx, chat))
	err = w.client.Inspect(w.ctx, func(_ cdp.Session, page *jsbundle.Page) (err error) {
		compared, err = history.Compare(w.ctx, page, w.truth().OpenChat)
		return err
	})
	return compared, err
}
