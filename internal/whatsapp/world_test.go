package whatsapp_test

import (
	"context"
	"log"
	"maps"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// Tests take turns with a few browsers, which are slow to start. nil is one not started yet.
var browsers = make(chan *standin.Standin, 3)

func TestMain(m *testing.M) {
	for range cap(browsers) {
		browsers <- nil
	}
	status := m.Run()
	for range cap(browsers) {
		if browser := <-browsers; browser != nil {
			if err := browser.Close(); err != nil {
				log.Fatal(err)
			}
		}
	}
	os.Exit(status)
}

// world is a stand-in and a client of it.
type world struct {
	*standin.Standin
	*testing.T
	client    *whatsapp.Client
	ctx       context.Context
	variables map[string]string
}

// The limiter and the typist's pauses have tests of their own.
var unhurried = map[string]string{
	"RATE_MIN_INTERVAL_MS": "0", "RATE_COOLDOWN_CHAT_MS": "0", "RATE_MAX_PER_MINUTE": "1000",
	"TYPING_MIN_DELAY_MS": "0", "TYPING_MAX_DELAY_MS": "0", "TYPING_PUNCTUATION_PAUSE_MS": "0", "TYPING_THINK_BEFORE_SEND_MS": "0",
	"WAIT_PAGE_MS": "30000",
}

// enter runs the test in parallel, in a scenario. settings are NAME=value, without the prefix.
func enter(t *testing.T, scenario standin.Scenario, settings ...string) *world {
	t.Helper()
	t.Parallel()
	w := &world{Standin: <-browsers, T: t, ctx: t.Context(), variables: maps.Clone(unhurried)}
	t.Cleanup(func() { browsers <- w.Standin })
	var err error
	if w.Standin == nil {
		w.Standin, err = standin.Start(w.ctx, scenario)
	} else {
		err = w.Reset(w.ctx, scenario)
	}
	w.must(err)
	w.variables["CDP_PORT"], w.variables["STATE_DIR"] = strconv.Itoa(w.Port()), t.TempDir()
	w.client = w.newClient(settings...)
	t.Cleanup(func() {
		truth, err := w.Truth(context.Background())
		w.must(err)
		for _, kind := range []string{standin.ActionDangerous, standin.ActionMicrophone, standin.ActionPlay, standin.ActionVote, standin.ActionFetchPhone} {
			if did := truth.Did(kind); len(did) > 0 {
				t.Errorf("something was clicked that never should be: %+v", did)
			}
		}
		if len(truth.PageErrors) > 0 {
			t.Errorf("the page threw: %q", truth.PageErrors)
		}
	})
	return w
}

// newClient is another process of the same user.
func (w *world) newClient(settings ...string) *whatsapp.Client {
	variables := map[string]string{}
	for name, value := range w.variables {
		variables[config.Prefix+name] = value
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		variables[config.Prefix+name] = value
	}
	parsed, err := config.Parse(variables)
	w.must(err)
	client := whatsapp.New(parsed)
	w.Cleanup(client.Close)
	return client
}

func inBothGenerations(t *testing.T, test func(t *testing.T, generation string)) {
	t.Parallel()
	for _, generation := range []string{standin.Newer, standin.Older} {
		t.Run(generation, func(t *testing.T) { test(t, generation) })
	}
}

// The settings that choose a source.
const (
	onStore = "SOURCE=auto"
	onRows  = "SOURCE=rows"
)

// withEachSource runs a test twice in this world, with a client of each source. The store comes first.
func (w *world) withEachSource(test func(source string), settings ...string) {
	w.Helper()
	for _, source := range []string{onStore, onRows} {
		w.Log(source)
		w.client = w.newClient(append(settings, source)...)
		test(source)
	}
}

func demo(generation string) standin.Scenario {
	scenario := standin.Demo()
	scenario.Generation = generation
	return scenario
}

// chats is a scenario of chats that each have one message.
func chats(names ...string) standin.Scenario {
	var scenario standin.Scenario
	for i, name := range names {
		scenario.Chats = append(scenario.Chats, standin.Chat{Name: name, Messages: []standin.Message{{Text: "hola " + strconv.Itoa(i)}}})
	}
	return scenario
}

func to(name string) whatsapp.Address { return whatsapp.Address{Name: name} }

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatalf("%s: %v", failure.KeyOf(err), err)
	}
}

func (w *world) fails(err error, key failure.Key) {
	w.Helper()
	if failure.KeyOf(err) != key {
		w.Fatalf("got %q (%v), want %s", failure.KeyOf(err), err, key)
	}
}

func (w *world) equal(got, want any) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Fatalf("(-want +got):\n%s", diff)
	}
}

func (w *world) truth() standin.Truth { return standintest.Truth(w.T, w.Standin) }

func (w *world) send(chat, text string) (whatsapp.Sent, error) {
	return w.client.Send(w.ctx, whatsapp.Outgoing{To: to(chat), Text: text})
}

// received checks everything that was sent, each as "chat: text".
func (w *world) received(want ...string) {
	w.Helper()
	var got []string
	for _, sent := range w.truth().Sent {
		got = append(got, sent.ChatName+": "+sent.Text)
	}
	w.equal(got, want)
}

// at returns a context that runs act once, when an operation reports this much progress.
func (w *world) at(message string, done int64, act func()) context.Context {
	var once sync.Once
	return progress.Listen(w.ctx, func(update progress.Update) {
		if strings.HasPrefix(update.Message, message) && update.Done >= done {
			once.Do(act)
		}
	})
}

var text = nullable.Value[string]

func namesOf(listed []whatsapp.Chat) []string {
	var names []string
	for _, chat := range listed {
		names = append(names, chat.Name)
	}
	return names
}
