package whatsapp_test

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestThePagerGivesEachMessageOnce(t *testing.T) {
	const id = "1@g.us"
	w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Club", ID: id, History: 30, OnPhone: 4, Top: standin.TopPhoneOffer, Messages: []standin.Message{
		{Kind: standin.KindAlbum, Album: make([]standin.Message, 9)},
		{Kind: standin.KindPoll, Text: "¿Cena?", Options: []string{"sí", "no"}, Votes: []standin.Vote{{From: "Teo", Options: []int{1}}}, ID: "POLL"},
	}}}})
	all, err := w.Messages(w.ctx, id)
	w.must(err)
	var want []string
	for _, message := range all[4:] {
		for _, picture := range message.Album {
			want = append([]string{picture.ID}, want...)
		}
		if message.Album == nil {
			want = append([]string{message.ID}, want...)
		}
	}
	w.must(w.client.Inspect(w.ctx, func(_ cdp.Session, page *jsbundle.Page) error {
		read := func(from store.Position) (messages []store.Message, ids []string) {
			pager := store.NewPager(page, id, from)
			for !pager.Done() {
				next, err := pager.Next(w.ctx, 4)
				w.must(err)
				for _, message := range next {
					messages, ids = append(messages, message), append(ids, message.ID)
				}
			}
			w.equal(pager.MoreOnPhone(), true)
			return messages, ids
		}
		messages, ids := read(store.Position{})
		w.equal(ids, want)
		_, ids = read(messages[3].Position())
		w.equal(ids, want[4:])
		_, ids = read(store.Position{Key: "false_1@g.us_DELETED", TS: messages[20].TS - 1})
		w.equal(ids, want[21:])

		for _, given := range []string{"POLL", messages[0].Key} {
			poll, err := store.FindMessage(w.ctx, page, id, given)
			w.must(err)
			w.equal(poll.Poll.Options[1].Voters, []string{"Teo"})
		}
		missing, err := store.FindMessage(w.ctx, page, id, "POL")
		w.equal(missing == nil, true)
		return err
	}))
	w.equal(w.truth().Actions, []standin.Action{})
}
