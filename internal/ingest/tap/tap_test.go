package tap_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/tap"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
)

var (
	sam = standin.Person{Name: "Sam", ID: "15550100@c.us"}
	eva = standin.Person{Name: "Eva", ID: "15550101@c.us"}
	teo = standin.Person{Name: "Teo", ID: "15550102@c.us", Unsaved: true}
)

func (r *rig) awaitRecords(slug string, want []archive.Record) {
	r.Helper()
	eventually(r.T, func() string {
		return cmp.Diff(want, r.records(slug), cmpopts.EquateEmpty(),
			cmpopts.IgnoreFields(archive.Record{}, "TS", "ChatID", "GroupName", "Rev", "Source", "FromMe", "Extra", "Before"),
			cmpopts.SortSlices(func(a, b archive.Record) bool { return a.MsgID < b.MsgID }))
	})
}

func by(sender standin.Person, id string, record archive.Record) archive.Record {
	record.MsgID, record.SenderID, record.SenderName = id, sender.ID, sender.Name
	return record
}

func TestEveryKindOfMessageAndChange(t *testing.T) {
	for _, generation := range []string{standin.Newer, standin.Older} {
		t.Run(generation, func(t *testing.T) {
			const name, slug = "IA LATAM | Canal general", "ia-latam-canal-general"
			r := newRig(t, standin.Scenario{Generation: generation, Me: sam, Chats: []standin.Chat{
				{Name: name, ID: "1203630001@g.us", Group: true, UsesLID: generation == standin.Newer, Members: []standin.Person{eva, teo}},
			}}, archive.Selection{})
			r.start()
			r.awaitBackfill() // It would store a message at once that is not decrypted yet.
			const text = "hola 👨‍👩‍👧\n\"dos\" \\ <b>مرحبا</b>"
			r.receive(name,
				standin.Message{ID: "A", From: "Eva", Text: text},
				standin.Message{ID: "B", FromMe: true, Text: "mine", ReplyTo: "A"},
				standin.Message{ID: "C", From: "Teo", Kind: standin.KindImage, Text: "caption", Forwarded: true},
				standin.Message{ID: "D", From: "Teo", Kind: standin.KindImage},
				standin.Message{ID: "E", From: "Eva", Kind: standin.KindVoice, ViaLID: true},
				standin.Message{ID: "F", From: "Eva", Kind: standin.KindDocument, File: &standin.File{Name: "plan.pdf", Data: []byte("%PDF-")}},
				standin.Message{ID: "G", From: "Eva", Kind: standin.KindPoll, Text: "when?", Options: []string{"now", "later"}},
				standin.Message{ID: "H", From: "Eva", Kind: standin.KindLocation, Text: "Zócalo"},
				standin.Message{ID: "I", From: "Eva", Kind: standin.KindContact, Text: "Dra. Paz"},
				standin.Message{ID: "J", From: "Eva", Kind: standin.KindSystem, Text: "Eva added Teo"},
				standin.Message{ID: "M", From: "Eva", Text: "hola @Teo, @15550199 y a@1"},
				standin.Message{ID: "N", From: "Teo", Kind: standin.KindEvent, Text: "Cena", ReplyTo: "M"},
				standin.Message{ID: "K", From: "Eva", Kind: standin.KindCiphertext},
				standin.Message{ID: "L", From: "Eva", Kind: standin.KindCiphertext, MinutesAgo: 2},
			)
			want := []archive.Record{
				by(eva, "A", archive.Record{Body: text}),
				by(sam, "B", archive.Record{Body: "mine", ReplyTo: &archive.Quote{MsgID: "A", SenderName: "Eva", Body: text}}),
				by(teo, "C", archive.Record{Body: "caption", Media: "image", Forwarded: true}),
				by(teo, "D", archive.Record{Media: "image"}),
				by(eva, "E", archive.Record{Media: "audio"}),
				by(eva, "F", archive.Record{Media: "document", Filename: "plan.pdf"}),
				by(eva, "G", archive.Record{Media: "poll", Body: "when?\n- now\n- later"}),
				by(eva, "H", archive.Record{Media: "location", Body: "Zócalo"}),
				by(eva, "I", archive.Record{Media: "contact", Body: "Dra. Paz"}),
				{MsgID: "J", System: true, Body: "Eva added Teo"},
				by(eva, "L", archive.Record{Media: archive.MediaUnknown}),
				by(eva, "M", archive.Record{Body: "hola @Teo, @15550199 y a@1"}),
				by(teo, "N", archive.Record{Media: "event", Body: "Cena", ReplyTo: &archive.Quote{MsgID: "M", SenderName: "Eva", Body: "hola @Teo, @15550199 y a@1"}}),
			}
			r.awaitRecords(slug, want)
			for _, record := range r.records(slug) {
				if record.ChatID != "1203630001@g.us" || record.GroupName != name || record.Source != archive.SourceTap || record.Mine() != (record.MsgID == "B") {
					t.Errorf("wrong chat, source or direction in %+v", record)
				}
			}

			ctx := t.Context()
			must(t, browser.Decrypt(ctx, name, "K", standin.Message{Text: "secret"}))
			must(t, browser.Decrypt(ctx, name, "L", standin.Message{Kind: standin.KindVideo, Text: "late"}))
			must(t, browser.Edit(ctx, name, "C", "better caption"))
			must(t, browser.Revoke(ctx, name, "G"))
			must(t, browser.React(ctx, name, "A", standin.Reaction{From: "Teo", Emoji: "👍"}))
			want[0].Reactions = []archive.Reaction{{Emoji: "👍", Count: 1}}
			want[2].Body, want[2].Edited = "better caption", true
			want[6].Deleted = true
			want[10].Media, want[10].Body = "video", "late"
			want = append(want, by(eva, "K", archive.Record{Body: "secret"}))
			r.awaitRecords(slug, want)

			// The collection of messages says nothing of a second reaction.
			must(t, browser.React(ctx, name, "A", standin.Reaction{FromMe: true, Emoji: "👍"}))
			want[0].Reactions[0].Count = 2
			r.awaitRecords(slug, want)
			must(t, browser.React(ctx, name, "A", standin.Reaction{FromMe: true}))
			must(t, browser.React(ctx, name, "A", standin.Reaction{From: "Teo"}))
			want[0].Reactions = nil
			r.awaitRecords(slug, want)

			if truth := standintest.Truth(t, browser); len(truth.Actions)+len(truth.PageErrors) > 0 {
				t.Errorf("the tap did %v in the page, and caused %v", truth.Actions, truth.PageErrors)
			}
		})
	}
}

func TestTheSelectionAndARename(t *testing.T) {
	r := newRig(t, club(standin.Chat{Name: "Noise", Group: true}, standin.Chat{Name: "Ana", UsesLID: true}, standin.Chat{Name: "Bea"}),
		archive.Selection{Exclude: []string{"noise"}, Direct: []string{"Ana"}})
	r.start()
	for _, chat := range []string{"Noise", "Bea", "Ana"} {
		r.receive(chat, standin.Message{Text: "to " + chat})
	}
	must(t, browser.UpdateChat(t.Context(), "Club", func(chat *standin.Chat) { chat.Name = "Book club" }))
	r.awaitBodies("ana", "to Ana")
	r.awaitBodies("club", `first, Eva changed the group name to "Book club"`)
	groups, err := r.Archive.Groups.List()
	must(t, err)
	if len(groups) != 2 || !groups[0].Direct || groups[1].Name != "Book club" {
		t.Errorf("the archive has %+v, want the chat with Ana and the renamed club", groups)
	}
}

func TestComesBackAndLeavesNoGapWhereThePageHoldsEverything(t *testing.T) {
	scenario := club()
	scenario.Faults.HeldAtStart = 20
	r := newRig(t, scenario, archive.Selection{})
	r.start()
	ctx, want := t.Context(), "first"
	window := func(window standin.Window) func() error {
		return func() error { return browser.SetWindow(ctx, window) }
	}
	for _, outage := range []struct {
		name, reason string
		begin, end   func() error
	}{
		{name: "reload", begin: func() error { return browser.Reload(ctx) }},
		{name: "socket", begin: browser.DropSockets},
		{name: "locked", begin: window(standin.Window{State: standin.StateLocked})},
		{"offline", "no connection", window(standin.Window{Offline: true}), window(standin.Window{})},
		{"crashed", "has crashed", window(standin.Window{State: standin.StateCrashed}), window(standin.Window{})},
		{name: "restricted", begin: window(standin.Window{Restricted: true})},
		{"login", "QR code", window(standin.Window{State: standin.StateLogin}), window(standin.Window{})},
		{"closed", "not running", browser.Quit, func() error { return browser.Relaunch(ctx) }},
		{name: "hidden", begin: func() error { return browser.Hide(ctx) }},
	} {
		must(t, outage.begin())
		if outage.end != nil {
			r.awaitState(coverage.StateBroken, outage.reason)
		}
		r.receive("Club", standin.Message{Text: outage.name})
		if outage.end != nil {
			must(t, outage.end())
		}
		want += ", " + outage.name
		r.awaitBodies("club", want)
		r.awaitState(coverage.StateCapturing, "")
	}
	must(t, browser.Show(ctx))
	if gaps := r.gaps("club"); len(gaps) > 0 {
		t.Errorf("gaps: %v", gaps)
	}
}

// missed has messages arrive a few seconds after the tap's start, without waiting for that.
func missed(texts ...string) (messages []standin.Message) {
	for i, text := range texts {
		messages = append(messages, standin.Message{Text: text, Time: time.Now().Add(time.Duration(i+2) * time.Second)})
	}
	return messages
}

func TestWhatThePageNoLongerHoldsIsAGapUntilItIsBackfilled(t *testing.T) {
	scenario := club(standin.Chat{Name: "Quiet", Group: true, History: 1, Messages: []standin.Message{{Text: "old", MinutesAgo: twoDays}}})
	scenario.Faults.CollectionDepth = 2
	r := newRig(t, scenario, archive.Selection{})
	r.start()
	r.awaitBackfill()
	must(t, r.stop())
	r.setDelivering(true)
	away := missed("lost", "held", "also held")
	r.receive("Club", away...)
	r.start()
	r.awaitBodies("club", "first, held, also held")
	gaps := r.gaps("club")
	if len(gaps) != 1 || gaps[0].From.After(away[0].Time) || gaps[0].To.Before(away[0].Time) || gaps[0].Reason != "the tap was not running" {
		t.Errorf("gaps are %v, want one around %v", gaps, away[0].Time)
	}
	if gaps := r.gaps("quiet"); len(gaps) > 0 {
		t.Errorf("a group without news has gaps: %v", gaps)
	}
	r.expectFilled("club", "first, lost, held, also held")
}

func TestAfterAStartOfWhatsAppAllButTheNewestMessageIsAGap(t *testing.T) {
	r := newRig(t, club(standin.Chat{Name: "Quiet", Group: true, History: 1, Messages: []standin.Message{{Text: "old", MinutesAgo: twoDays}}}), archive.Selection{})
	r.start()
	must(t, browser.SetWindow(t.Context(), standin.Window{State: standin.StateElsewhere}))
	r.awaitState(coverage.StateBroken, "another window")
	away := missed("lost", "also lost", "held")
	r.receive("Club", away...)
	must(t, browser.Reload(t.Context()))
	r.setDelivering(true)
	r.awaitBodies("club", "first, held")
	r.awaitState(coverage.StateCapturing, "")
	if gaps := r.gaps("club"); len(gaps) != 1 || gaps[0].From.After(away[0].Time) || gaps[0].To.Before(away[1].Time) {
		t.Errorf("gaps are %v, want one around %v", gaps, away[:2])
	}
	if gaps := r.gaps("quiet"); len(gaps) > 0 {
		t.Errorf("a group without news has gaps: %v", gaps)
	}
	r.expectFilled("club", "first, lost, also lost, held")
}

func TestAMessageThatCameLateHidesNoGap(t *testing.T) {
	lost, newest := standin.Message{Text: "lost", MinutesAgo: 2}, standin.Message{Text: "newest"}
	late := standin.Message{Text: "late", MinutesAgo: 2 * twoDays}
	for name, test := range map[string]struct {
		arrived []standin.Message
		held    int
		want    string
	}{
		"it is held alone":         {[]standin.Message{lost, newest, late}, 1, "late, first, lost, newest"},
		"a newer one is before it": {[]standin.Message{lost, newest, late}, 2, "late, first, lost, newest"},
		"a newer one is after it":  {[]standin.Message{lost, late, newest}, 2, "late, first, lost, newest"},
		"only late ones have come": {[]standin.Message{{Text: "lost", MinutesAgo: 3 * twoDays}, late}, 1, "lost, late, first"},
	} {
		t.Run(name, func(t *testing.T) {
			scenario := club()
			scenario.Faults.HeldAtStart = test.held
			r := newRig(t, scenario, archive.Selection{})
			r.start()
			r.awaitBackfill()
			must(t, r.stop())
			r.receive("Club", test.arrived...)
			must(t, browser.Reload(t.Context()))
			r.start()
			r.expectFilled("club", test.want)
		})
	}
}

func TestTheFirstDayOfAGroupIsNotTakenForComplete(t *testing.T) {
	r := newRig(t, standin.Scenario{Chats: []standin.Chat{{Name: "Busy", Group: true, Messages: []standin.Message{{Text: "not held"}, {Text: "held"}}}}}, archive.Selection{})
	r.setDelivering(true)
	r.start()
	r.awaitBodies("busy", "held")
	if gaps := r.gaps("busy"); len(gaps) != 1 || !gaps[0].From.Equal(r.Archive.Today().Start(r.Archive.Zone())) || gaps[0].To.Unix() < r.records("busy")[0].TS {
		t.Errorf("gaps are %v, want one from midnight to the message held", gaps)
	}
	r.expectFilled("busy", "not held, held")
}

func TestLockedChatsStayOutUnlessNamed(t *testing.T) {
	r := newRig(t, club(
		standin.Chat{Name: "Secret", Group: true, Locked: true, History: 1},
		standin.Chat{Name: "Named", Group: true, Locked: true},
	), archive.Selection{Locked: []string{"Named"}})
	awaitShown := func(want string) {
		t.Helper()
		eventually(t, func() string {
			groups, err := r.Archive.Groups.List()
			must(t, err)
			var slugs []string
			for _, group := range groups {
				slugs = append(slugs, group.Slug)
			}
			return cmp.Diff(want, strings.Join(slugs, " "))
		})
	}
	lockClub := func(locked bool) {
		must(t, browser.UpdateChat(t.Context(), "Club", func(chat *standin.Chat) { chat.Locked = locked }))
	}
	r.start()
	r.receive("Secret", standin.Message{Text: "private"})
	r.receive("Named", standin.Message{Text: "wanted"})
	awaitShown("club named")

	lockClub(true)
	awaitShown("named")
	r.receive("Club", standin.Message{Text: "private"})
	r.receive("Named", standin.Message{Text: "later"})
	r.awaitBodies("named", "wanted, later")
	r.awaitBodies("club", "first")
	r.awaitBackfill()
	r.awaitBodies("secret", "")

	r.setDelivering(true)
	lockClub(false)
	awaitShown("club named")
	if gaps := r.gaps("club"); len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "Chat Lock") {
		t.Errorf("gaps are %v, want one for the time under Chat Lock", gaps)
	}
	r.expectFilled("club", "first, private")
}

func TestAnOverflowIsAGap(t *testing.T) {
	scenario := club()
	scenario.Faults.CollectionDepth = 2
	r := newRig(t, scenario, archive.Selection{})
	r.Limits.Capacity = 3
	r.setDelivering(true)
	r.start()
	browser.Stall(true)
	// One batch may already have been asked for.
	r.receive("Club", missed(strings.Fields("1 2 3 4 5 6 7 8 9")...)...)
	browser.Stall(false)
	eventually(t, func() string {
		if !slices.ContainsFunc(r.gaps("club"), func(gap coverage.Gap) bool { return !gap.Open && strings.Contains(gap.Reason, "faster") }) {
			return "no gap names the overflow"
		}
		return ""
	})
	r.awaitBodies("club", "first, 8, 9")
	r.expectFilled("club", "first, 1, 2, 3, 4, 5, 6, 7, 8, 9")
}

func TestAChangedCollectionEndsTheTap(t *testing.T) {
	for shape, detail := range map[string]string{
		standin.ShapeNoModule: "WAWebCollections", standin.ShapeNoMsg: "no Msg",
		standin.ShapeRenamedFields: `no field "id"`, standin.ShapeSilent: `fire no "add" event`,
	} {
		t.Run(shape, func(t *testing.T) {
			r := newRig(t, club(), archive.Selection{})
			r.Limits.Grace = 100 * time.Millisecond
			ended := r.start()
			if size, err := tap.Check(t.Context(), r.Window); err != nil || size.Messages != 1 {
				t.Errorf("Check of a good page: %+v, %v", size, err)
			}
			must(t, browser.SetFaults(t.Context(), standin.Faults{CollectionShape: shape}))
			r.receive("Club", standin.Message{Text: "after"})
			r.awaitState(coverage.StateStopped, detail)
			if err := <-ended; err == nil || !strings.Contains(err.Error(), "collection has changed") {
				t.Errorf("the tap ended with %v", err)
			}
			if _, err := tap.Check(t.Context(), r.Window); shape == standin.ShapeSilent {
				r.awaitBodies("club", "first, after")
			} else if err == nil || !strings.Contains(err.Error(), detail) {
				t.Errorf("Check: %v, want %s", err, detail)
			}
		})
	}
}
