package tap_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/tap"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// browser is shared by the tests, each of which resets it.
var browser *standin.Standin

func TestMain(m *testing.M) {
	var err error
	if browser, err = standin.Start(context.Background(), standin.Scenario{}); err == nil {
		m.Run()
		err = browser.Close()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "the stand-in:", err)
		os.Exit(1)
	}
}

// rig is a world, an empty archive and a tap between them.
type rig struct {
	*testing.T
	tap.Tap
	stateDir string
	stop     func() error
}

func newRig(t *testing.T, scenario standin.Scenario, selection archive.Selection) *rig {
	t.Helper()
	must(t, browser.Reset(t.Context(), scenario))
	settings, err := config.Parse(map[string]string{"WA_MCP_CDP_PORT": strconv.Itoa(browser.Port()), "WA_MCP_STATE_DIR": t.TempDir()})
	must(t, err)
	window := whatsapp.New(settings)
	t.Cleanup(window.Close)
	return &rig{T: t, stateDir: string(settings.StateDir), Tap: tap.Tap{
		Window: window, Archive: archive.Open(archive.Options{Dir: t.TempDir(), Selection: selection}), DirectChats: len(selection.Direct) > 0,
		Limits: tap.Limits{CheckEvery: 100 * time.Millisecond, Retry: 100 * time.Millisecond},
	}}
}

const twoDays = 48 * 60

// club is a world with one group, which had a message two days ago.
func club(others ...standin.Chat) standin.Scenario {
	return standin.Scenario{Chats: append([]standin.Chat{{
		Name: "Club", Group: true, Messages: []standin.Message{{ID: "FIRST", From: "Eva", Text: "first", MinutesAgo: twoDays}},
	}}, others...)}
}

// launch returns a channel with the tap's result.
func (r *rig) launch() <-chan error {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	var running sync.WaitGroup
	var result error
	listener := r.Tap
	running.Go(func() {
		result = listener.Run(ctx)
		ended <- result
	})
	stop := func() error {
		cancel()
		running.Wait()
		return result
	}
	r.stop = stop
	r.Cleanup(func() { r.Log("the tap ended with:", stop()) })
	return ended
}

func (r *rig) start() <-chan error {
	r.Helper()
	ended := r.launch()
	r.awaitState(coverage.StateCapturing, "")
	return ended
}

func (r *rig) awaitState(state coverage.State, reason string) {
	r.Helper()
	awaitState(r.T, r.Archive, state, reason)
}

func awaitState(t *testing.T, source *archive.Archive, state coverage.State, reason string) {
	t.Helper()
	eventually(t, func() string {
		health, err := coverage.HealthOf(source)
		must(t, err)
		if health.State == state && strings.Contains(health.Reason, reason) {
			return ""
		}
		return fmt.Sprintf("health is %+v, want %s with %q", health, state, reason)
	})
}

func (r *rig) receive(chat string, messages ...standin.Message) {
	r.Helper()
	_, err := browser.Receive(r.Context(), chat, messages...)
	must(r.T, err)
}

func (r *rig) records(slug string) (records []archive.Record) {
	r.Helper()
	if _, err := r.Archive.Groups.Get(slug); err != nil {
		return nil
	}
	for record, err := range r.Archive.Read(slug, archive.Period{}) {
		must(r.T, err)
		records = append(records, record)
	}
	return records
}

// awaitBodies waits until a group has exactly these texts.
func (r *rig) awaitBodies(slug, want string) {
	r.Helper()
	eventually(r.T, func() string {
		var bodies []string
		for _, record := range r.records(slug) {
			bodies = append(bodies, record.Body)
		}
		if got := strings.Join(bodies, ", "); got != want {
			return fmt.Sprintf("%s has %q, want %q", slug, got, want)
		}
		return ""
	})
}

func (r *rig) gaps(slug string) []coverage.Gap {
	r.Helper()
	report, err := coverage.Of(r.Archive, archive.Period{Since: time.Unix(1, 0)}, archive.Group{Slug: slug})
	must(r.T, err)
	return report.Gaps
}

// setDelivering holds the backfill back, or lets it go.
func (r *rig) setDelivering(delivering bool) {
	r.Helper()
	must(r.T, browser.SetWindow(r.Context(), standin.Window{Delivering: delivering}))
}

// awaitBackfill waits until no history and no file is left to fetch.
func (r *rig) awaitBackfill() {
	r.Helper()
	eventually(r.T, func() string {
		if backlog := r.backlog(); backlog != (coverage.Backlog{}) {
			return fmt.Sprintf("left: %+v", backlog)
		}
		return ""
	})
}

func (r *rig) backlog() coverage.Backlog {
	r.Helper()
	backlog, err := coverage.BacklogOf(r.Archive)
	must(r.T, err)
	return backlog
}

// expectFilled lets the backfill go, after which a group has these texts and no gap.
func (r *rig) expectFilled(slug, want string) {
	r.Helper()
	r.setDelivering(false)
	r.awaitBodies(slug, want)
	r.awaitBackfill()
	if gaps := r.gaps(slug); len(gaps) > 0 {
		r.Errorf("gaps after the backfill: %v", gaps)
	}
}

// eventually waits until there is no complaint.
func eventually(t *testing.T, complaint func() string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(25 * time.Millisecond) {
		text := complaint()
		if text == "" {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(text)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
