package whatsapp_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/finder"
)

func (w *world) search(address whatsapp.Address, filter finder.Filter) finder.Search {
	w.Helper()
	search := finder.Search{Filter: filter}
	w.must(w.client.Find(w.ctx, address, &search, 1000, time.Minute))
	w.equal(search.Ended, true)
	return search
}

func hitsOf(hits []finder.Hit) (lines []string) {
	for _, hit := range hits {
		lines = append(lines, hit.Chat+": "+text(hit.Text))
	}
	return lines
}

func TestFindingTouchesNothingAndShowsNoHiddenChat(t *testing.T) {
	says := func(text string, minutesAgo int) standin.Message {
		return standin.Message{Text: text, MinutesAgo: minutesAgo}
	}
	w := enter(t, standin.Scenario{OpenChat: "Mariana", Chats: []standin.Chat{
		{Name: "Ana", ID: "34600112233@c.us", Unread: 2, Messages: []standin.Message{
			says("mi calle vieja", 9000), says("mi calle nueva", 50), {Text: "¿qué calle?", FromMe: true, MinutesAgo: 40}, says("ven", 30),
		}},
		{Name: "Mariana", Messages: []standin.Message{says("otra calle", 45)}},
		{Name: "Club", Members: clubMembers, UsesLID: true, Archived: true, Top: standin.TopPhoneOffer, Messages: everyKind()},
		{Name: "Secreto", Locked: true, Unread: 1, Messages: []standin.Message{says("calle secreta", 1)}},
		{Name: "Médico", Unread: 1, Messages: []standin.Message{says("calle privada", 1)}},
	}}, "DENY_CHATS=Médico")
	w.evaluate(`addEventListener("focusin", () => { throw new Error("the focus moved") })`)
	w.must(w.Hide(w.ctx))
	before := w.truth()
	street := func(message *record.Record) bool { return strings.Contains(message.Body, "calle") }
	hourAgo := time.Now().Add(-time.Hour).Unix()
	for _, c := range []struct {
		chat   string
		filter finder.Filter
		want   []string
	}{
		{"", finder.Filter{HasWords: street}, []string{"Ana: ¿qué calle?", "Mariana: otra calle", "Ana: mi calle nueva", "Ana: mi calle vieja"}},
		{"", finder.Filter{HasWords: street, Sender: "ana", Since: hourAgo}, []string{"Ana: mi calle nueva"}},
		{"+34 600 11 22 33", finder.Filter{Until: hourAgo}, []string{"Ana: mi calle vieja"}},
		{"Ana", finder.Filter{Sender: "me"}, []string{"Ana: ¿qué calle?"}},
		{"", finder.Filter{Sender: "600 000 001", Type: "poll"}, []string{"Club: ¿Cena?"}},
		{"", finder.Filter{Unread: true}, []string{"Ana: ven", "Ana: mi calle nueva"}},
		{"Club", finder.Filter{Type: "image"}, append(slices.Repeat([]string{"Club: "}, 6), "Club: la playa")},
	} {
		w.equal(hitsOf(w.search(to(c.chat), c.filter).Hits), c.want)
	}
	w.fails(w.client.Find(w.ctx, to("Secreto"), &finder.Search{}, 1, time.Minute), failure.ChatNotFound)
	w.fails(w.client.Find(w.ctx, to("Médico"), &finder.Search{}, 1, time.Minute), failure.NotAllowed)
	w.fails(w.newClient(onRows).Find(w.ctx, to("Ana"), &finder.Search{}, 1, time.Minute), failure.StoreUnavailable)

	club := w.search(to("Club"), finder.Filter{})
	w.equal([]any{club.AtStart, club.MoreOnPhone(), club.Oldest}, []any{true, 1, text(club.Hits[len(club.Hits)-1].Date) + " " + text(club.Hits[len(club.Hits)-1].Time)})
	of := map[string]finder.Hit{}
	for _, hit := range club.Hits {
		if hit.Mentions != nil {
			w.equal(text(hit.Text), "gracias @Teo")
			hit.Type = "mention"
		}
		of[hit.Type] = hit
	}
	teo := record.Person{ID: "34600000001@c.us", Name: "Teo"}
	w.equal(of["mention"].Mentions, []record.Person{teo})
	w.equal(of["audio"].Extra, record.Extra{Duration: 42, Voice: true})
	w.equal(of["poll"].Poll.Options, []record.PollOption{{Name: "sí", Voters: []string{}}, {Name: "no", Votes: 1, Voters: []string{"Teo"}}})
	w.equal(of["location"].Location, &record.Location{Latitude: 19.43, Longitude: -99.13, Name: "Casa", Address: "Calle Mayor 3"})
	w.equal(of["contact"].Contacts, []record.Contact{{Name: "Dentista", Numbers: []string{"+34 600 11 22 33"}}})
	w.equal(of["event"].Event, &record.Event{Name: "Fiesta", Start: *of["event"].TS + 86_400, Place: "Plaza Mayor"})
	w.equal([]any{of["system"].Notice.Kind, of["system"].Notice.People}, []any{record.NoticeLeft, []record.Person{teo}})
	w.equal(w.truth(), before)
}

func TestAMessageThatCameLateEndsNoSearchOrReading(t *testing.T) {
	// With a limit of 1 the first page has two messages.
	w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Club", Group: true, Messages: []standin.Message{
		{Text: "a", MinutesAgo: 9}, {Text: "b", MinutesAgo: 8}, {Text: "written offline", MinutesAgo: 600}, {Text: "c", MinutesAgo: 7},
	}}}})
	search := finder.Search{Filter: finder.Filter{Since: time.Now().Add(-time.Hour).Unix()}}
	for limit := 1; !search.Ended; limit++ {
		w.must(w.client.Find(w.ctx, to("Club"), &search, limit, time.Minute))
	}
	w.equal(hitsOf(search.Hits), []string{"Club: c", "Club: b", "Club: a"})

	search = finder.Search{Filter: search.Filter}
	search.Filter.HasWords = func(message *record.Record) bool { return message.Body == "a" }
	w.must(w.client.Find(w.ctx, to("Club"), &search, 1, time.Minute))
	w.equal(hitsOf(search.Hits), []string{"Club: a"})

	for _, source := range []string{onStore, onRows} {
		read, err := w.newClient(source).Read(w.ctx, to("Club"), 100, &search.Filter.Since)
		w.must(err)
		w.equal(source+" "+text(read.Messages[0].Text), source+" a")
	}
}

func TestAMessageThatCameLateHoldsBackNoNewerOne(t *testing.T) {
	w := enter(t, standin.Scenario{Chats: []standin.Chat{
		{Name: "Bea", Messages: []standin.Message{{Text: "older", MinutesAgo: 30}}},
		{Name: "Club", Group: true, Messages: []standin.Message{{Text: "fresh", MinutesAgo: 5}, {Text: "written offline", MinutesAgo: 600}}},
		// A chat's first notice has the time at which this device made the chat.
		{Name: "New", Messages: []standin.Message{{Kind: standin.KindSystem, Text: "notice", MinutesAgo: 1}, {Text: "oldest", MinutesAgo: 900}}},
	}})
	found := w.search(whatsapp.Address{}, finder.Filter{Type: "text"})
	w.equal(hitsOf(found.Hits), []string{"Club: written offline", "Club: fresh", "Bea: older", "New: oldest"})
	oldest := found.Hits[len(found.Hits)-1]
	w.equal(found.Oldest, text(oldest.Date)+" "+text(oldest.Time))
}

func TestAChatWhoseLastMessageCameLateIsSearched(t *testing.T) {
	w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Bea", History: 1}, {Name: "Club", Group: true, History: 1}}})
	_, err := w.Receive(w.ctx, "Club", standin.Message{Text: "fresh"}, standin.Message{Text: "written offline", MinutesAgo: 600})
	w.must(err)
	found := w.search(whatsapp.Address{}, finder.Filter{
		Since: time.Now().Add(-time.Hour).Unix(), HasWords: func(message *record.Record) bool { return message.Body == "fresh" },
	})
	w.equal(hitsOf(found.Hits), []string{"Club: fresh"})
}

func TestASearchThatPausesGoesOnWithoutAHole(t *testing.T) {
	var scenario standin.Scenario
	for i, length := range []int{150, 0, 3, 60} {
		scenario.Chats = append(scenario.Chats, standin.Chat{Name: fmt.Sprint("Chat ", i), Messages: standin.History(length, time.Now().Add(-time.Duration(i)*time.Minute))})
	}
	w := enter(t, scenario)
	whole := w.search(whatsapp.Address{}, finder.Filter{})
	w.equal(len(whole.Hits), 213)
	w.equal(slices.IsSortedFunc(whole.Hits, func(a, b finder.Hit) int { return int(*b.TS - *a.TS) }), true)

	var (
		found  []finder.Hit
		saved  = []byte("{}")
		search finder.Search
		calls  int
	)
	for ; !search.Ended; calls++ {
		search = finder.Search{}
		w.must(json.Unmarshal(saved, &search))
		w.must(w.client.Find(w.ctx, whatsapp.Address{}, &search, 1000, 0))
		found, search.Hits = append(found, search.Hits...), nil
		var err error
		saved, err = json.Marshal(search)
		w.must(err)
	}
	w.equal(slices.Sorted(slices.Values(hitsOf(found))), slices.Sorted(slices.Values(hitsOf(whole.Hits))))
	w.equal([]any{calls > 3, search.AtStart, search.Oldest}, []any{true, true, whole.Oldest})

	// What was found and not handed out yet is not shown once its chat is locked.
	w.must(w.UpdateChat(w.ctx, "Chat 0", func(chat *standin.Chat) { chat.Locked = true }))
	w.must(w.client.Find(w.ctx, whatsapp.Address{}, &whole, 1000, time.Minute))
	w.equal(len(whole.Hits), 63)
}
