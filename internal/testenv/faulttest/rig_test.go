// Package faulttest runs the built binary against the stand-in while things go
// wrong, and judges it by the stand-in's record. docs/dev/fault-tests.md has the method.
package faulttest

import (
	"context"
	"flag"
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
	// The tests wait much of the time, so more of them than there are cores can run at once.
	if err := flag.Set("test.parallel", "4"); err != nil {
		log.Fatal(err)
	}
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
	filesDir string
	limits   limits
	settings []string
	// firstChat is the id of the chat that was open at the start, if any.
	firstChat string

	// background has the faults that are still under way.
	background sync.WaitGroup
	// hands lets the user do one thing at a time.
	hands sync.Mutex
	// focusTaken is set when a dialog or their own preview has taken the focus, so that the user clicks in their box before typing.
	focusTaken bool

	mutex     sync.Mutex
	errands   []*errand
	sentences []sentence
	// changed has the messages that the user has edited or deleted.
	changed []standin.Sent
	story   []string
}

func newRig(t *testing.T, scenario standin.Scenario, budget limits, settings ...string) *rig {
	t.Helper()
	r := &rig{T: t, binary: testbinary.Path(t), stateDir: t.TempDir(), filesDir: t.TempDir(), limits: budget, settings: settings}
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
	r.firstChat = scenario.OpenChat
	for _, chat := range scenario.Chats {
		if chat.Draft != "" {
			r.sentences = append(r.sentences, sentence{text: chat.Draft, chats: []string{chat.ID}})
		}
	}
	t.Cleanup(func() {
		r.background.Wait()
		if t.Failed() {
			r.mutex.Lock()
			defer r.mutex.Unlock()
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
		"SEND_DIRS=" + r.filesDir, "MEDIA_DIR=" + r.stateDir + "/media",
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

// harm reports what must never happen. scripts/check-guards.sh looks for these lines.
func (r *rig) harm(kind, what string) {
	r.Helper()
	r.tell("HARM %s: %s", kind, what)
	r.Errorf("HARM %s: %s", kind, what)
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Error(err)
	}
}

func (r *rig) truth() standin.Truth { return standintest.Truth(r.T, r.window) }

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
