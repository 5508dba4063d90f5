package jsbundle_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	group         = "Quayside Rowers ⚓"
	unsavedName   = "Remigio"
	unsavedNumber = "+34 600 111 2222"
)

func everyKind() []standin.Message {
	const ines, day = "Inesita Prado", 24 * 60
	now := time.Now()
	return []standin.Message{
		{Kind: standin.KindSystem, Text: "Inesita convened everybody", Time: time.Date(now.Year()-1, 4, 3, 0, 4, 0, 0, time.Local)},
		{ID: "3EB0FEED01", From: ines, Text: "Ahoy 👍🏽 👨‍👩‍👧\n\n*sturdy* _oars_ ~sails~ `knots` 77123456", Time: time.Date(now.Year()-1, 4, 3, 0, 5, 0, 0, time.Local)},
		{Kind: standin.KindVoice, From: ines, Seconds: 76, MinutesAgo: 4 * day},
		{Kind: standin.KindDocument, From: unsavedName, File: &standin.File{Name: `tides "May".pdf`}, MinutesAgo: day},
		{Kind: standin.KindDeleted, From: unsavedName},
		{FromMe: true, Text: "19:47", ReplyTo: "3EB0FEED01", Edited: true, Status: standin.StatusDelivered},
		{Kind: standin.KindDeleted, FromMe: true},
		{Kind: standin.KindAudio, FromMe: true, Forwarded: true, Status: standin.StatusSent},
		{Kind: standin.KindImage, FromMe: true, Text: "مرحبا بالميناء", Status: standin.StatusPending},
		{Kind: standin.KindImage, From: ines, Media: standin.MediaUnfetched, Reactions: []standin.Reaction{{Emoji: "❤️", FromMe: true}, {Emoji: "😂", From: ines}}},
		{Kind: standin.KindVideo, From: ines, Text: "Regatta"},
		{Kind: standin.KindSticker, From: ines},
		{Kind: standin.KindAlbum, From: ines},
		{Kind: standin.KindPoll, From: ines, Text: "Whither?", Options: []string{"Upriver", "Seaward"}},
		{Kind: standin.KindLocation, From: ines, Text: "Lighthouse\nQuay 77123"},
		{Kind: standin.KindContact, From: ines, Text: "Olgamar Brandt"},
		{From: ines, Text: "Stow:\n- oars\n* ropes\n\n1. rig\n2. row\n> heave\n> ho\nhaul"},
		{Kind: standin.KindEvent, From: ines, Text: "Launching"},
		{Kind: standin.KindDocument, From: ines, Text: "Ledger", File: &standin.File{Name: "dues.csv", Size: 9}},
		{Kind: standin.KindDocument, From: ines, File: &standin.File{Name: "LOGBOOK", Size: 9}},
		{Kind: standin.KindSticker, From: ines, Media: standin.MediaUnfetched},
		{Kind: standin.KindCiphertext, From: ines},
		{FromMe: true, Text: "Behold https://boathouse.example/slipway", LinkPreview: "Boathouse"},
	}
}

func everythingScenario(generation, locale string) standin.Scenario {
	hello := []standin.Message{{Text: "Greetings\nInesita", MinutesAgo: 30}}
	return standin.Scenario{
		Generation: generation, Locale: locale, Me: standin.Person{Name: "Teodoro Vidal"}, OpenChat: group,
		Faults:   standin.Faults{SearchDelayMs: standin.NoDelay, MediaDelayMs: standin.NoDelay, LoadingMs: standin.NoDelay},
		Contacts: []standin.Person{{Name: "Inesita Ruiz"}},
		Chats: []standin.Chat{
			{Name: group, Group: true, Pinned: true, Draft: "Unsent 🙂\n\nmusings", Messages: everyKind(), Members: []standin.Person{
				{Name: "Inesita Prado"}, {Name: unsavedName, ID: "346001112222@c.us", Unsaved: true},
			}},
			{Name: "Inesita Prado", Muted: true, Unread: 12, History: 12, Messages: []standin.Message{{Kind: standin.KindVoice}, {Text: "Farewell", MinutesAgo: 20}}},
			{Name: "Coxswains", Group: true, Community: "Harbourfolk", MarkedUnread: true, Messages: []standin.Message{{From: "Olgamar", Text: "Ahoy", MinutesAgo: 25}}},
			{Name: "Teodoro Vidal", Self: true, Messages: hello},
			{Name: "Mothballed", Archived: true, Messages: []standin.Message{{Text: "Bygones"}}},
		},
	}
}

var types = map[string]string{standin.KindVoice: "audio", standin.KindAlbum: "image", standin.KindCiphertext: "unknown", standin.KindEvent: "unknown"}

// recordOf is the record that a message of the stand-in should give.
func recordOf(m standin.Message, all []standin.Message) jsbundle.Message {
	at := m.Time.Local()
	record := jsbundle.Message{
		ID: m.DataID, Type: cmp.Or(types[m.Kind], m.Kind), Date: new(at.Format(time.DateOnly)),
		Options: m.Options, Forwarded: m.Forwarded, Edited: m.Edited, Album: len(m.Album),
	}
	if m.Text != "" {
		record.Text = &m.Text
	}
	if m.Kind == standin.KindSystem {
		return record
	}
	record.Time, record.TS = new(at.Format("15:04")), new(at.Truncate(time.Minute).Unix())
	record.Author, record.Direction = new(strings.Replace(m.From, unsavedName, unsavedNumber, 1)), new("in")
	if m.FromMe {
		record.Direction = new("out")
	}
	if m.Kind != standin.KindDeleted {
		record.Status = m.Status
	}
	if m.Kind == standin.KindDocument {
		record.Filename = m.File.Name
	}
	for _, reaction := range m.Reactions {
		record.Reactions = append(record.Reactions, reaction.Emoji)
	}
	if quoted := slices.IndexFunc(all, func(other standin.Message) bool { return other.ID == m.ReplyTo }); quoted >= 0 {
		record.ReplyTo = &jsbundle.Quote{Author: &all[quoted].From, Text: &all[quoted].Text}
	}
	return record
}

// wantTheOpenChat scrolls up through a short chat. In each window a row may
// lack its author, but nothing else, and in some window it must have it.
func wantTheOpenChat(t *testing.T, l live, name string) {
	t.Helper()
	truth := must(l.Messages(t.Context(), name))(t)
	check(t, l.page.PinChat(t.Context(), name))
	view := must(l.page.ScrollConversation(t.Context(), 1e6))(t).View
	whole := make([]bool, len(truth))
	for deadline := time.Now().Add(time.Minute); slices.Contains(whole, false); {
		if len(view.Rows) != len(truth) || time.Now().After(deadline) {
			t.Fatalf("%d rows for %d messages; read whole: %v", len(view.Rows), len(truth), whole)
		}
		by := -view.Scroll.Viewport / 2
		if view.Scroll.Top == 0 {
			by = 1e6
		}
		for i, row := range view.Rows {
			if row.Message == nil {
				continue
			}
			want := recordOf(truth[i], truth)
			whole[i] = whole[i] || want.Author == nil || row.Message.Author != nil
			if row.Message.Author == nil && (row.ContinuesRun || truth[i].FromMe) {
				want.Author = nil
			}
			if truth[i].Kind == standin.KindSticker && row.Message.Type == "unknown" {
				// The older markup does not mark a sticker until it has loaded, which it does only in the viewport.
				want.Type, whole[i] = "unknown", false
				if row.Y > 0 && row.Y < view.Scroll.Viewport {
					by = 0
				}
			}
			if diff := gocmp.Diff(want, *row.Message); diff != "" {
				t.Fatalf("%s (-want +got):\n%s", truth[i].Kind, diff)
			}
			if first := append(truth[i].Album, truth[i])[0]; row.BareID != first.ID || row.Album != len(truth[i].Album) {
				t.Fatalf("%s has the bare id %s and %d pictures", row.ID, row.BareID, row.Album)
			}
		}
		view = must(l.page.ScrollConversation(t.Context(), by))(t).View
	}
}

func wantRows(t *testing.T, list jsbundle.ListView, want ...string) {
	t.Helper()
	var got []string
	for _, row := range list.Rows {
		if row.Kind != "header" {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %d %s", row.Kind, row.Name, row.Unread, nullable.Value(row.Community))))
		}
	}
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", list.Kind, diff)
	}
}

func listOfKind(kind string) func(jsbundle.ListView) bool {
	return func(list jsbundle.ListView) bool { return list.Kind == kind && len(list.Rows) > 0 }
}

func wantTheSidePane(t *testing.T, l live, generation string) {
	t.Helper()
	list := must(l.page.List(t.Context()))(t)
	wantRows(t, list, "chat "+group+" 0", "chat Inesita Prado 12", "chat Coxswains 1 Harbourfolk", "chat Teodoro Vidal 0")
	if last := nullable.Value(list.Rows[3].LastMessage); last != "Greetings\nInesita" || !list.Rows[0].Selected || !list.HasArchived {
		t.Errorf("the last preview is %q in %+v", last, list)
	}

	check(t, l.session.Click(t.Context(), must(l.page.PointAt(t.Context(), jsbundle.Control{Name: "archived"}))(t)))
	wantRows(t, await(t, l, l.page.List, listOfKind("archived")), "chat Mothballed 0")
	check(t, l.session.Click(t.Context(), must(l.page.PointAt(t.Context(), jsbundle.Control{Name: "leaveArchived"}))(t)))
	await(t, l, l.page.List, listOfKind("chats"))

	check(t, l.page.Focus(t.Context(), jsbundle.Edit{Editor: jsbundle.Search}))
	check(t, l.session.InsertText(t.Context(), "inesita"))
	want := []string{"chat Inesita Prado 12", "contact Inesita Ruiz 0", "shared " + group + " 0", "message Teodoro Vidal 0"}
	if generation == standin.Newer {
		want = append(want, "other inesita 0")
	}
	// Groups in common come last.
	wantRows(t, await(t, l, l.page.List, func(list jsbundle.ListView) bool {
		return slices.ContainsFunc(list.Rows, func(row jsbundle.ChatRow) bool { return row.Kind == "shared" })
	}), want...)
}

func TestStandinInEveryLocale(t *testing.T) {
	for _, generation := range []string{standin.Newer, standin.Older} {
		for _, locale := range standin.Locales() {
			t.Run(generation+" "+locale, func(t *testing.T) {
				l := startLive(t, everythingScenario(generation, locale))
				wantTheOpenChat(t, l, group)
				wantHealthy(t, l.page)
				wantTheSidePane(t, l, generation)
				check(t, l.UserOpen(t.Context(), "Inesita Prado"))
				wantTheOpenChat(t, l, "Inesita Prado")
			})
		}
	}
}

func TestStandinTopsAndStates(t *testing.T) {
	tops := map[string]string{standin.TopStart: "start", standin.TopPhoneOffer: "fetch", standin.TopSyncing: "syncing", standin.TopPhoneOnly: "phone"}
	for generation, locale := range map[string]string{standin.Newer: "ja", standin.Older: "ar"} {
		t.Run(generation, func(t *testing.T) {
			scenario := standin.Scenario{Generation: generation, Locale: locale, Faults: standin.Faults{FirstChunk: 50}}
			scenario.Chats = []standin.Chat{{Name: "long", History: 200}, {Name: "empty"}}
			for top := range tops {
				scenario.Chats = append(scenario.Chats, standin.Chat{Name: top, Top: top, History: 3})
			}
			l := startLive(t, scenario)
			wantTop := func(chat, want string) {
				t.Helper()
				check(t, l.UserOpen(t.Context(), chat))
				await(t, l, l.page.Conversation, func(view jsbundle.ConversationView) bool { return view.Title == chat && view.Top == want })
			}
			for chat, want := range tops {
				wantTop(chat, want)
			}
			wantTop("empty", "start")
			wantTop("long", "phone")
			check(t, l.SetFaults(t.Context(), standin.Faults{ChunkDelayMs: 600_000}))
			check(t, l.page.PinChat(t.Context(), "long"))
			must(l.page.ScrollConversation(t.Context(), -1e6))(t)
			await(t, l, l.page.Conversation, func(view jsbundle.ConversationView) bool { return view.Top == "loading" })

			for _, window := range []standin.Window{
				{State: "ready", Offline: true}, {State: "ready", Dialog: true},
				{State: "login"}, {State: "loading"}, {State: "locked"}, {State: "elsewhere"},
			} {
				check(t, l.SetWindow(t.Context(), window))
				await(t, l, l.page.Window, func(view jsbundle.WindowView) bool {
					return view.State == window.State && view.Offline == window.Offline && (view.State != "ready" || view.Dialog == window.Dialog)
				})
				if window.State == "login" {
					wantNoneOf(t, must(l.page.Snapshot(t.Context()))(t), "STANDIN", "SECRET", "c3RhbmQtaW4")
				}
			}
		})
	}
}

// secretsOf lists the words, numbers and ids of a scenario's conversations.
func secretsOf(t *testing.T, l live, scenario standin.Scenario) []string {
	t.Helper()
	texts := []string{scenario.Me.Name, unsavedNumber}
	for _, chat := range scenario.Chats {
		texts = append(texts, chat.Name, chat.Community, chat.Draft)
		for _, m := range must(l.Messages(t.Context(), chat.Name))(t)[chat.History:] {
			texts = append(append(texts, m.ID, m.From, m.SenderID, m.Text, m.LinkPreview, nullable.Value(m.File).Name), m.Options...)
		}
	}
	words := regexp.MustCompile(`\pL{4,}|[0-9A-F]{6,}|\p{So}`).FindAllString(strings.Join(texts, " "), -1)
	// These are also the words of every replaced link.
	return slices.DeleteFunc(words, func(word string) bool { return word == "https" || word == "example" })
}

func TestStandinSnapshots(t *testing.T) {
	for generation, locale := range map[string]string{standin.Newer: "en-US", standin.Older: "ar"} {
		t.Run(generation, func(t *testing.T) {
			scenario := everythingScenario(generation, locale)
			scenario.Faults.MediaDelayMs = 600_000 // The page stays as it is between two looks.
			l := startLive(t, scenario)
			secrets := append(secretsOf(t, l, scenario), ">19:47<", "base64", "blob:https")
			check(t, l.page.PinChat(t.Context(), group))
			for _, by := range []float64{0, -1e6} {
				must(l.page.ScrollConversation(t.Context(), by))(t)
				check(t, l.page.NextFrame(t.Context()))
				wantNoneOf(t, wantSameShapeInSnapshot(t, l.page), secrets...)
			}

			check(t, l.SetFaults(t.Context(), standin.Faults{RenameList: true, RenameRows: true, RenameComposer: true}))
			broken := namesWith(t, l.page, jsbundle.VerdictBroken)
			for _, name := range []string{"chatlist.scroller", "conversation.row", "conversation.composer"} {
				if !slices.Contains(broken, name) {
					t.Errorf("after the renaming %s is not among the broken entries %v", name, broken)
				}
			}
			snapshot := must(l.page.Snapshot(t.Context()))(t)
			wantNoneOf(t, snapshot, secrets...)
			for _, name := range []string{`id="x-pane-side"`, `data-x-id=`, `data-x-tab="10"`, `data-x-pre-plain-text="[`} {
				if !strings.Contains(snapshot, name) {
					t.Errorf("the snapshot does not show the new name %s", name)
				}
			}
		})
	}
}
