package sweep_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/sweep"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/tap"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

type rig struct {
	*testing.T
	sweep.Sweeper
	browser *standin.Standin
	// ago sets the archive's clock back, for a tap that ran in the past.
	ago time.Duration
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func newRig(t *testing.T, browser *standin.Standin, scenario standin.Scenario) *rig {
	r := &rig{T: t, browser: browser}
	scenario.Faults.ChunkDelayMs, scenario.Faults.OpenDelayMs = standin.NoDelay, standin.NoDelay
	// A sweep is for when the backfill cannot read the page's database, or has to wait.
	if !scenario.Window.Delivering {
		scenario.Faults.Missing = []string{"WAWebDBMessageFindLocal"}
	}
	r.must(browser.Reset(t.Context(), scenario))
	settings, err := config.Parse(map[string]string{"WA_MCP_CDP_PORT": strconv.Itoa(browser.Port()), "WA_MCP_STATE_DIR": t.TempDir()})
	r.must(err)
	now := func() time.Time { return time.Now().Add(-r.ago) }
	r.Sweeper = sweep.Sweeper{Window: whatsapp.New(settings), Archive: archive.Open(archive.Options{Dir: t.TempDir(), Now: now}), Limit: 1000}
	t.Cleanup(r.Window.Close)
	return r
}

// tapOnce runs the tap until it has caught up.
func (r *rig) tapOnce() {
	ctx, cancel := context.WithTimeout(r.Context(), time.Minute)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	running.Go(func() {
		if err := (tap.Tap{Window: r.Window, Archive: r.Archive}).Run(ctx); err != nil {
			r.Error(err)
		}
	})
	for health := (coverage.Health{}); health.State != coverage.StateCapturing; time.Sleep(20 * time.Millisecond) {
		var err error
		health, err = coverage.HealthOf(r.Archive)
		r.must(err)
		r.must(ctx.Err())
	}
}

// store archives a message as the tap would.
func (r *rig) store(chat archive.Chat, id string) {
	records := []archive.Record{{TS: time.Now().Unix(), MsgID: id, Body: "stored"}}
	_, err := r.Archive.NewWriter().Append(r.Context(), archive.Batch{Chat: chat, Source: archive.SourceTap, Records: records})
	r.must(err)
}

func (r *rig) sweep(name string) (sweep.Report, error) {
	groups, err := r.Named([]string{name})
	r.must(err)
	return r.Sweep(r.Context(), groups[0])
}

func (r *rig) mustSweep(name string) sweep.Report {
	r.Helper()
	report, err := r.sweep(name)
	r.must(err)
	return report
}

// expectWhole compares a folder with the truth about a chat.
func (r *rig) expectWhole(slug, chat string) {
	r.Helper()
	messages, err := r.browser.Messages(r.Context(), chat)
	r.must(err)
	want, got := map[string]int{}, map[string]int{}
	for _, message := range messages {
		want[fmt.Sprint(message.Time.Unix()/60, message.FromMe, " ", message.Text)] += max(1, len(message.Album))
	}
	for record, err := range r.Archive.Read(slug, archive.Period{}) {
		r.must(err)
		got[fmt.Sprint(record.TS/60, record.Mine(), " ", record.Body)]++
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("%s (-want +got):\n%s", slug, diff)
	}
}

func (r *rig) closedGaps(slug string) (closed []coverage.Gap) {
	report, err := coverage.Of(r.Archive, archive.Period{}, archive.Group{Slug: slug})
	r.must(err)
	for _, gap := range report.Gaps {
		if !gap.Open {
			closed = append(closed, gap)
		}
	}
	return closed
}

// chatter is three equal messages in each of some recent minutes, and then other kinds.
func chatter(minutes int) (messages []standin.Message) {
	now := time.Now()
	at := func(ago int) time.Time { return now.Add(-time.Duration(ago+2) * time.Minute) }
	for ago := minutes; ago > 0; ago-- {
		for range 3 {
			messages = append(messages, standin.Message{From: "Eva", Text: "sí", Time: at(ago)})
		}
	}
	return append(messages,
		standin.Message{From: "Teo", Kind: standin.KindAlbum, Time: at(0)},
		standin.Message{From: "Teo", Kind: standin.KindImage, Text: "mira", Time: at(0)},
		standin.Message{FromMe: true, Text: strings.Repeat("largo ", 200) + "fin", Time: at(0)},
		standin.Message{From: "Eva", Kind: standin.KindVoice, Time: at(0)})
}

func TestSweep(t *testing.T) {
	browser := standintest.Start(t, standin.Scenario{})
	club := func(id string, messages ...standin.Message) standin.Chat {
		return standin.Chat{Name: "Club", ID: id, Group: true, Messages: messages}
	}
	first := standin.Message{From: "Eva", Text: "first", MinutesAgo: 48 * 60}

	for name, scenario := range map[string]standin.Scenario{
		"recycled ids": {Faults: standin.Faults{RecycleIDs: true}}, "older markup": {Generation: standin.Older}, "the store": {Window: standin.Window{Delivering: true}},
	} {
		t.Run("fills the tap's gap with "+name, func(t *testing.T) {
			scenario.Chats, scenario.Faults.CollectionDepth = []standin.Chat{club("", first)}, 5
			r := newRig(t, browser, scenario)
			r.ago = 90 * time.Minute
			r.tapOnce()
			r.ago = 0
			_, err := browser.Receive(t.Context(), "Club", chatter(12)...)
			r.must(err)
			r.tapOnce()
			if len(r.closedGaps("club")) != 1 {
				t.Fatalf("the tap left the gaps %v, want one", r.closedGaps("club"))
			}

			r.Limit = 12 // It ends within a minute.
			if report := r.mustSweep("club"); report.GapsLeft != 1 || report.Added != 5 {
				t.Errorf("a short sweep: %+v, want 5 added and the gap left", report)
			}
			r.Limit = 1000
			if report := r.mustSweep("Club"); report.GapsLeft != 0 {
				t.Errorf("a whole sweep: %+v", report)
			}
			r.expectWhole("club", "Club")
		})
	}

	t.Run("carries on while the tap is away", func(t *testing.T) {
		r := newRig(t, browser, standin.Scenario{Chats: []standin.Chat{club("", first)}, Faults: standin.Faults{CollectionDepth: 1}})
		r.ago = 90 * time.Minute
		r.tapOnce()
		r.ago = 0
		_, err := browser.Receive(t.Context(), "Club", chatter(1)...)
		r.must(err)
		groups, err := r.Lacking()
		if err != nil || len(groups) != 1 {
			t.Fatalf("lacking: %v, %v", groups, err)
		}
		r.mustSweep(groups[0].Slug)
		r.must(browser.Reload(t.Context()))
		r.tapOnce()
		r.expectWhole("club", "Club")
		if gaps := r.closedGaps("club"); len(gaps) > 0 {
			t.Errorf("the tap doubts what was swept: %v", gaps)
		}
	})

	t.Run("keeps a chat out of the group that had its name", func(t *testing.T) {
		r := newRig(t, browser, standin.Scenario{Chats: []standin.Chat{club("2@g.us", first)}})
		for _, name := range []string{"Club", "Peña"} {
			r.store(archive.Chat{ID: "1@g.us", Name: name}, "another chat's")
		}
		if _, err := r.sweep("Club"); failure.KeyOf(err) != failure.ChatAmbiguous {
			t.Errorf("without a message in common: %v", err)
		}
		messages, err := browser.Messages(t.Context(), "Club")
		r.must(err)
		r.store(archive.Chat{ID: "1@g.us", Name: "Peña"}, messages[0].ID)
		if report := r.mustSweep("Club"); report.Slug != "club" {
			t.Errorf("a group that has its old name again: %+v", report)
		}
	})

	t.Run("leaves a group a group when a direct chat of its name is listed", func(t *testing.T) {
		r := newRig(t, browser, standin.Scenario{Chats: []standin.Chat{club("1@g.us", first)}})
		r.Archive = archive.Open(archive.Options{Dir: t.TempDir(), Selection: archive.Selection{Direct: []string{"Club"}}})
		r.tapOnce()
		group, err := r.Archive.Groups.Get(r.mustSweep("Club").Slug)
		if err != nil || group.Direct {
			t.Errorf("got %+v, %v", group, err)
		}
	})

	t.Run("takes a direct chat only if it is listed", func(t *testing.T) {
		person := func(name string) standin.Chat {
			return standin.Chat{Name: name, Messages: []standin.Message{{From: name, Text: "private", MinutesAgo: 5}}}
		}
		r := newRig(t, browser, standin.Scenario{Chats: []standin.Chat{person("Ana"), person("Bea"), person("Club")}})
		r.Archive = archive.Open(archive.Options{Dir: t.TempDir(), Selection: archive.Selection{Direct: []string{"Bea"}}})
		r.store(archive.Chat{ID: "1@g.us", Name: "Club"}, "of a group that the user has left")
		for name, want := range map[string]failure.Key{"Ana": failure.NotAllowed, "Club": failure.ChatNotFound} {
			if report, err := r.sweep(name); failure.KeyOf(err) != want || report.Added > 0 {
				t.Errorf("%s: got %+v, %v, want %s", name, report, err, want)
			}
		}
		r.mustSweep("Bea")
		groups, err := r.Archive.Groups.List()
		if err != nil || len(groups) != 2 || groups[0].Slug != "bea" || !groups[0].Direct {
			t.Errorf("got %+v, %v", groups, err)
		}
		// Having a folder does not make a later sweep take it.
		r.Archive = archive.Open(archive.Options{Dir: r.Archive.Dir()})
		if groups, err := r.Lacking(); err != nil || len(groups) != 1 || groups[0].Slug != "club" {
			t.Errorf("lacking: %v, %v", groups, err)
		}
	})

	t.Run("leaves a gap around a row that the page cannot draw", func(t *testing.T) {
		odd, after := standin.Message{From: "Eva", Text: "odd", MinutesAgo: 100, Undrawable: true}, standin.Message{From: "Teo", Text: "after", MinutesAgo: 90}
		r := newRig(t, browser, standin.Scenario{Chats: []standin.Chat{club("", first, odd, after, standin.Message{From: "Eva", Text: "last", MinutesAgo: 5})}})
		report := r.mustSweep("Club")
		if gaps := r.closedGaps("club"); report.Added != 3 || len(gaps) != 1 || gaps[0].To.Sub(gaps[0].From) != 46*time.Hour+31*time.Minute {
			t.Errorf("got %+v with the gaps %v", report, gaps)
		}
	})

	t.Run("keeps namesakes apart", func(t *testing.T) {
		r := newRig(t, browser, standin.Scenario{Chats: []standin.Chat{club("1@g.us", first), club("2@g.us", first)}})
		if _, err := r.sweep("Club"); failure.KeyOf(err) != failure.ChatAmbiguous {
			t.Errorf("with nothing to tell them by: %v", err)
		}
		r.tapOnce()
		for _, id := range []string{"1@g.us", "2@g.us"} {
			_, err := browser.Receive(t.Context(), id, standin.Message{From: "Eva", Text: "in " + id})
			r.must(err)
		}
		groups, err := r.Lacking()
		if err != nil || len(groups) != 2 {
			t.Fatalf("lacking: %v, %v", groups, err)
		}
		for _, group := range groups {
			_, err := r.Sweep(t.Context(), group)
			r.must(err)
			r.expectWhole(group.Slug, group.ChatIDs[0])
		}
	})
}
