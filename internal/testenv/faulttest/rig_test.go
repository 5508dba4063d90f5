// Package faulttest runs the built binary against the stand-in while things go
// wrong, and judges it by the stand-in's record. docs/dev/fault-tests.md has the method.
package faulttest

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/testbinary"
)

// idle has the browsers that no test is using. They are slow to start.
var idle = make(chan *standin.Standin, 64)

func TestMain(m *testing.M) {
	status := m.Run()
	close(idle)
	for browser := range idle {
		if err := browser.Close(); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(status)
}

// rig is one account, one state folder, and the story of what was done to them.
type rig struct {
	*testing.T
	window   *standin.Standin
	binary   string
	stateDir string
	limits   limits
	settings []string

	// background has the faults that are still under way.
	background sync.WaitGroup
	// hands lets the user do one thing at a time.
	hands sync.Mutex

	mutex   sync.Mutex
	errands []*errand
	words   []string
	story   []string
}

func newRig(t *testing.T, scenario standin.Scenario, budget limits, settings ...string) *rig {
	t.Helper()
	r := &rig{T: t, binary: testbinary.Path(t), stateDir: t.TempDir(), limits: budget, settings: settings}
	var err error
	select {
	case r.window = <-idle:
		err = r.window.Reset(t.Context(), scenario)
	default:
		r.window, err = standin.Start(t.Context(), scenario)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, chat := range scenario.Chats {
		if chat.Draft != "" {
			r.words = append(r.words, chat.Draft)
		}
	}
	t.Cleanup(func() {
		r.background.Wait()
		if t.Failed() {
			t.Log("what happened:\n" + strings.Join(r.story, "\n"))
		}
		idle <- r.window
	})
	return r
}

// environment takes nothing from the caller's own WA_MCP_ variables.
func (r *rig) environment(port int) []string {
	variables := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, config.Prefix) })
	for _, setting := range append([]string{
		fmt.Sprint("CDP_PORT=", port), "STATE_DIR=" + r.stateDir, "ARCHIVE_DIR=" + r.stateDir + "/archive",
		fmt.Sprint("RATE_MIN_INTERVAL_MS=", r.limits.interval.Milliseconds()),
		fmt.Sprint("RATE_COOLDOWN_CHAT_MS=", r.limits.cooldown.Milliseconds()),
		fmt.Sprint("RATE_MAX_PER_MINUTE=", r.limits.perMinute),
		"TYPING_MIN_DELAY_MS=0", "TYPING_MAX_DELAY_MS=5", "TYPING_PUNCTUATION_PAUSE_MS=0", "TYPING_THINK_BEFORE_SEND_MS=10",
		"WAIT_CONFIRM_MS=1500",
	}, r.settings...) {
		variables = append(variables, config.Prefix+setting)
	}
	return variables
}

func (r *rig) tell(format string, arguments ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.story = append(r.story, time.Now().Format("04:05.000 ")+fmt.Sprintf(format, arguments...))
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Error(err)
	}
}

func (r *rig) truth() standin.Truth { return standintest.Truth(r.T, r.window) }

func (r *rig) byHand(act func(context.Context) error) {
	r.hands.Lock()
	defer r.hands.Unlock()
	r.check(act(context.Background()))
}

func (r *rig) userOpens(chat string) {
	r.byHand(func(ctx context.Context) error { return r.window.UserOpen(ctx, chat) })
}

func (r *rig) reload() { r.byHand(r.window.Reload) }

// userTypes enters a word that occurs nowhere else. Once a box has shown it, it must never be lost.
func (r *rig) userTypes() {
	r.byHand(func(ctx context.Context) error {
		r.mutex.Lock()
		word := fmt.Sprintf("{u%d}", len(r.story))
		r.story = append(r.story, "the user types "+word)
		r.mutex.Unlock()
		if err := r.window.UserType(ctx, word); err != nil {
			r.tell("the user could not: %v", err)
			return nil
		}
		truth, err := r.window.Truth(ctx)
		if slices.ContainsFunc(truth.Chats, func(chat standin.ChatTruth) bool { return strings.Contains(chat.Draft, word) }) {
			r.mutex.Lock()
			defer r.mutex.Unlock()
			r.words = append(r.words, word)
		}
		return err
	})
}

func (r *rig) setWindow(window standin.Window) {
	r.byHand(func(ctx context.Context) error { return r.window.SetWindow(ctx, window) })
}

func (r *rig) setFaults(faults standin.Faults) {
	r.check(r.window.SetFaults(context.Background(), faults))
}

// after ends a fault that lasts.
func (r *rig) after(length time.Duration, end func()) {
	r.background.Go(func() {
		time.Sleep(length)
		end()
	})
}

// The chats. Only what its sender last wrote tells one Luis from the other.
const (
	ana, anaMaria, mariana = "1@c.us", "2@c.us", "3@c.us"
	luis, otherLuis        = "4@c.us", "5@c.us"
	club, carlos           = "6@g.us", "7@c.us"
)

var names = map[string]string{ana: "Ana", anaMaria: "Ana María", mariana: "Mariana", luis: "Luis", otherLuis: "Luis", club: "Club", carlos: "Carlos"}

var everyChat = []string{mariana, anaMaria, ana, luis, otherLuis, club, carlos}

// mark is in every message of a chat that has a namesake, as a subject would be.
func mark(chat string) string { return "n" + chat[:1] + "n" }

func account(generation string) standin.Scenario {
	scenario := standin.Scenario{Generation: generation}
	for _, id := range everyChat {
		chat := standin.Chat{Name: names[id], ID: id, Group: id == club, Messages: []standin.Message{{From: "Eva", Text: "hola " + mark(id)}}}
		switch id {
		case ana:
			chat.Messages = append(chat.Messages, standin.Message{FromMe: true, Text: "ok"})
		case club:
			chat.History = 40
		case carlos, otherLuis:
			chat.Draft = "{borrador" + id[:1] + "}"
		}
		scenario.Chats = append(scenario.Chats, chat)
	}
	return scenario
}
