package tap_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/importer"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// crowded is a history with seven messages in each second, so that pages end within one.
func crowded(count int) (messages []standin.Message, texts []string) {
	start := time.Now().Add(-time.Hour)
	for i := range count {
		texts = append(texts, fmt.Sprint(i))
		messages = append(messages, standin.Message{Text: texts[i], Time: start.Add(time.Duration(i/7) * time.Second)})
	}
	return messages, texts
}

func TestTheFirstRunStoresAllThatTheDeviceHolds(t *testing.T) {
	long, texts := crowded(500)
	noon := archive.DayOf(time.Now()).Add(-3).Start(time.Local).Add(12 * time.Hour)
	two := []standin.Message{{Text: "dame los links"}, {Text: "held"}}
	r := newRig(t, standin.Scenario{Me: sam, Chats: []standin.Chat{
		{Name: "Long", Group: true, Messages: long},
		{Name: "Old", Group: true, OnPhone: 1, Top: standin.TopPhoneOffer, Messages: []standin.Message{{Text: "on the phone"}, {Text: "here", Time: noon}, {Text: "held"}}},
		{Name: "Denied", Group: true, Messages: two}, {Name: "Noise", Group: true, Messages: two},
		{Name: "Ana", UsesLID: true, Messages: two}, {Name: "Sam", Self: true, Messages: two},
		{Name: "Doctor", Messages: two}, {Name: "Secret", Locked: true, Messages: two},
	}}, archive.Selection{
		Direct: []string{archive.EveryDirectChat}, Exclude: []string{"Noise"},
		Denied: func(aliases ...string) bool {
			return slices.Contains(aliases, "Denied") || slices.Contains(aliases, "Doctor")
		},
	})
	var heardOld atomic.Bool
	r.Heard = func(_ jsbundle.TapChat, messages []jsbundle.TapMessage) {
		if slices.ContainsFunc(messages, func(message jsbundle.TapMessage) bool { return message.Body != "held" }) {
			heardOld.Store(true)
		}
	}
	r.start()
	r.expectFilled("long", strings.Join(texts, ", "))
	for slug, want := range map[string]string{
		"old": "here, held", "ana": "dame los links, held", "sam": "dame los links, held", "denied": "held", "noise": "", "doctor": "", "secret": "",
	} {
		r.awaitBodies(slug, want)
	}
	want := []coverage.Gap{{From: noon.Add(-12 * time.Hour), To: noon, Reason: coverage.NotOnDevice}}
	if diff := cmp.Diff(want, r.gaps("old")); diff != "" || heardOld.Load() {
		t.Errorf("the assistant heard history: %v; the gaps of a chat with more on the phone: %s", heardOld.Load(), diff)
	}
	if truth := standintest.Truth(t, browser); len(truth.Actions)+len(truth.PageErrors) > 0 {
		t.Errorf("the backfill did %v in the page, and caused %v", truth.Actions, truth.PageErrors)
	}

	// The phone sends the rest later, a chat loads late, and a removed chat stays out.
	must(t, r.stop())
	ana, err := r.Archive.Groups.Get("ana")
	must(t, err)
	must(t, errors.Join(coverage.RecordRemoval(t.Context(), r.Archive, ana), os.RemoveAll(r.Archive.Path("ana"))))
	must(t, browser.UpdateChat(t.Context(), "Old", func(chat *standin.Chat) { chat.OnPhone, chat.Top = 0, standin.TopStart }))
	r.start()
	_, err = browser.AddChat(t.Context(), standin.Chat{Name: "Late", Group: true, Messages: two})
	must(t, err)
	r.expectFilled("late", "dame los links, held")
	r.expectFilled("old", "on the phone, here, held")
	if _, err := r.Archive.Groups.Get("ana"); !errors.Is(err, archive.ErrNoGroup) {
		t.Errorf("the removed chat: %v", err)
	}
}

// WhatsApp dates a new chat's first notice by when this device made the chat, which can be long after its messages.
func TestANoticeDatedAfterTheFirstMessagesLeavesNoGap(t *testing.T) {
	r := newRig(t, standin.Scenario{Chats: []standin.Chat{{Name: "Club", Group: true, Messages: []standin.Message{
		{Kind: standin.KindSystem, Text: "Messages are end-to-end encrypted", Time: time.Now().Add(-2 * time.Second)},
		{Text: "sent before", MinutesAgo: twoDays}, {Text: "held"},
	}}}}, archive.Selection{})
	r.start()
	eventually(t, func() string { return cmp.Diff(3, len(r.records("club"))) })
	r.awaitBackfill()
	if gaps := r.gaps("club"); len(gaps) > 0 {
		t.Errorf("gaps after the backfill: %v", gaps)
	}
}

func TestAChangedDatabaseLeavesTheGapAndIsReported(t *testing.T) {
	poll := standin.Message{Kind: standin.KindPoll, Text: "when?", Votes: []standin.Vote{{From: "Teo", Options: []int{0}}}, Options: []string{"now"}}
	r := newRig(t, standin.Scenario{
		Chats:  []standin.Chat{{Name: "Club", Group: true, Messages: []standin.Message{{Text: "not held"}, {Text: "held"}}}},
		Faults: standin.Faults{Missing: []string{"WAWebDBMessageFindLocal.msgFindBefore", "WAWebPollsVotesSchema"}},
	}, archive.Selection{})
	r.start()
	eventually(t, func() string { return cmp.Diff(true, strings.Contains(r.backlog().Problem, "msgFindBefore")) })
	r.receive("Club", poll)
	r.awaitBodies("club", "held, when?\n- now")
	r.awaitState(coverage.StateCapturing, "")
	if gaps, votes := r.gaps("club"), r.records("club")[1].Poll; len(gaps) != 1 || votes != nil {
		t.Errorf("want a gap and no count of votes, got %v and %+v", gaps, votes)
	}
	must(t, browser.SetFaults(t.Context(), standin.Faults{}))
	r.expectFilled("club", "not held, held, when?\n- now")
}

func TestAnExportThatEndsNowLeavesNoGap(t *testing.T) {
	now := time.Now()
	earlier := now.Add(-10 * time.Minute)
	r := newRig(t, standin.Scenario{Chats: []standin.Chat{{Name: "Club", Group: true, Top: standin.TopPhoneOffer, Messages: []standin.Message{
		{From: "Eva", Text: "exported", Time: earlier}, {From: "Eva", Text: "after the export", MinutesAgo: 5}, {From: "Eva", Text: "held"},
	}}}}, archive.Selection{})
	// The window has no chat called Choir. Its export ends in the minute in which the tap starts.
	r.Archive = archive.Open(archive.Options{Dir: r.Archive.Dir(), Now: func() time.Time { return now }})
	for name, end := range map[string]time.Time{"Club": earlier, "Choir": now} {
		path := filepath.Join(t.TempDir(), "WhatsApp Chat with "+name+".txt")
		must(t, os.WriteFile(path, []byte(end.Format("2006-01-02, 15:04")+" - Eva: exported\n"), 0o600))
		source, err := chatexport.Open(path)
		must(t, err)
		_, err = importer.Import(t.Context(), r.Archive, source, importer.Options{Kind: archive.KindGroup})
		must(t, err)
		must(t, source.Close())
	}
	r.start()
	r.expectFilled("club", "exported, after the export, held")
	r.expectFilled("choir", "exported")
}

func TestPollsEventsPlacesAndContactsAreData(t *testing.T) {
	kinds := func(prefix string) []standin.Message {
		return []standin.Message{
			{ID: prefix + "POLL", From: "Eva", Kind: standin.KindPoll, Text: "when?", Options: []string{"now", "later"}, Votes: []standin.Vote{{From: "Teo", Options: []int{0}}}},
			{From: "Eva", Kind: standin.KindEvent, Text: "Cena"},
			{From: "Eva", Kind: standin.KindLocation, Text: "Zócalo\nCentro"},
			{From: "Eva", Kind: standin.KindContact, Text: "Dra. Paz"},
			{From: "Eva", Kind: standin.KindVoice, Seconds: 12},
		}
	}
	r := newRig(t, standin.Scenario{Chats: []standin.Chat{{Name: "Club", Group: true, Members: []standin.Person{eva, teo}, Messages: kinds("OLD")}}}, archive.Selection{})
	r.start()
	r.awaitBackfill()
	r.receive("Club", kinds("NEW")...)
	expect := func(options ...archive.PollOption) {
		t.Helper()
		want := []archive.Extra{
			{Poll: &archive.Poll{Options: options}},
			{Event: &archive.Event{Name: "Cena", Place: "Plaza Mayor"}},
			{Location: &archive.Location{Latitude: 19.43, Longitude: -99.13, Name: "Zócalo", Address: "Centro"}},
			{Contacts: []archive.Contact{{Name: "Dra. Paz"}}},
			{Voice: true, Duration: 12},
		}
		eventually(t, func() string {
			var got []archive.Extra
			for _, record := range r.records("club") {
				got = append(got, record.Extra)
			}
			return cmp.Diff(slices.Concat(want, want), got, cmpopts.EquateEmpty(),
				cmpopts.IgnoreFields(archive.Extra{}, "Poll.Multiple", "Event.Start"), cmpopts.IgnoreFields(archive.Contact{}, "Numbers"))
		})
	}
	expect(archive.PollOption{Name: "now", Votes: 1, Voters: []string{"Teo"}}, archive.PollOption{Name: "later"})

	// The page has no model of the backfilled poll.
	for _, poll := range []string{"OLDPOLL", "NEWPOLL"} {
		for _, voter := range []string{"Teo", "Eva"} {
			must(t, browser.Vote(t.Context(), "Club", poll, standin.Vote{From: voter, Options: []int{1}}))
		}
	}
	expect(archive.PollOption{Name: "now"}, archive.PollOption{Name: "later", Votes: 2, Voters: []string{"Teo", "Eva"}})
}
