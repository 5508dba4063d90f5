package dm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

type message = jsbundle.TapMessage

var (
	self     = jsbundle.TapChat{ID: "15550100@c.us", Name: "Sam", Direct: true, Self: true, Aliases: []string{"15550100@c.us"}}
	ana      = jsbundle.TapChat{ID: "15550101@c.us", Name: "Ana", Direct: true, Aliases: []string{"15550101@c.us", "77@lid"}}
	askers   = []config.Asker{{ID: config.Me}, {ID: "15550101", Groups: []string{"Club"}}}
	errDraft = failure.New(failure.DraftConflict, "a draft")
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhoMayAsk(t *testing.T) {
	for name, test := range map[string]struct {
		chat jsbundle.TapChat
		want string
	}{
		"the user":                  {self, config.Me},
		"a listed number":           {ana, "15550101"},
		"a namesake":                {chat: jsbundle.TapChat{Name: "Ana", Direct: true, Aliases: []string{"15550102@c.us"}}},
		"named like the number":     {chat: jsbundle.TapChat{Name: "15550101", Direct: true, Aliases: []string{"15550102@c.us"}}},
		"a lid with the same digit": {chat: jsbundle.TapChat{Direct: true, Aliases: []string{"15550101@lid"}}},
		"a group":                   {chat: jsbundle.TapChat{Aliases: ana.Aliases}},
	} {
		if asker, _ := askerOf(askers, test.chat); asker.ID != test.want {
			t.Errorf("%s is taken for %q, want %q", name, asker.ID, test.want)
		}
	}
}

func TestWhatIsAQuestion(t *testing.T) {
	since := time.Unix(10_000, 0)
	for name, test := range map[string]struct {
		chat    jsbundle.TapChat
		message message
		later   time.Duration
		want    bool
	}{
		"a note to oneself":          {chat: self, message: message{TS: 10_001, Body: "links", FromMe: true}, want: true},
		"the assistant's own reply":  {chat: self, message: message{TS: 10_001, Body: replyPrefix + " links", FromMe: true}},
		"another's assistant":        {chat: ana, message: message{TS: 10_001, Body: replyPrefix + " links"}},
		"the user's word to Ana":     {chat: ana, message: message{TS: 10_001, Body: "links", FromMe: true}},
		"from before the first run":  {chat: ana, message: message{TS: 9_999, Body: "links", Live: true}},
		"held in the first second":   {chat: ana, message: message{TS: 10_000, Body: "links"}},
		"heard in the first second":  {chat: ana, message: message{TS: 10_000, Body: "links", Live: true}, want: true},
		"missed during a restart":    {chat: ana, message: message{TS: 10_001, Body: "links"}, later: time.Minute, want: true},
		"missed during a long pause": {chat: ana, message: message{TS: 10_001, Body: "links", Live: true}, later: time.Hour},
		"a caption":                  {chat: ana, message: message{TS: 10_001, Body: "links", Media: "image"}},
		"a forward":                  {chat: ana, message: message{TS: 10_001, Body: "links", Forwarded: true}},
		"a notice":                   {chat: ana, message: message{TS: 10_001, Body: "links", System: true}},
	} {
		if got := isQuestion(test.chat, test.message, since, since.Add(test.later)); got != test.want {
			t.Errorf("%s: %v, want %v", name, got, test.want)
		}
	}
}

func TestTheTrigger(t *testing.T) {
	const none = "no question"
	for _, test := range []struct{ trigger, text, want string }{
		{"", "comprar pan", "comprar pan"},
		{"bot", "comprar pan", none},
		{"bot", "botellas para la cena", none},
		{"bot", "el bot dijo", none},
		{"bot", " Bot, dame los links", "dame los links"},
		{"bot", "BOT\n¿y ayer?", "¿y ayer?"},
		{"bot", "bot", ""},
		{"oráculo", "Oraculo: links", "links"},
		{"?", "?links", "links"},
		{"?", "links?", none},
		{"/q", "q dijo Marta", none},
		{"🔎", "🔎links", "links"},
		{"🔎", "🛒 pan", none},
	} {
		got, triggered := afterTrigger(test.text, config.Trigger(test.trigger))
		if !triggered {
			got = none
		}
		if got != test.want {
			t.Errorf("%q after %q: %q, want %q", test.text, test.trigger, got, test.want)
		}
	}
}

// bench runs a Responder on synctest's clock, with a window that refuses on demand.
type bench struct {
	t       *testing.T
	options Options
	*Responder
	stop func()

	mutex    sync.Mutex
	refusals map[string]error
	sent     []string
	asked    []Question
}

func withBench(t *testing.T, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{t: t, refusals: map[string]error{}}
		b.options = Options{StateDir: t.TempDir(), Askers: askers, Archive: archive.Open(archive.Options{Dir: t.TempDir()}), Now: time.Now, Send: b.send}
		b.options.Answer = func(_ context.Context, q Question) (assistant.Answer, error) {
			b.asked = append(b.asked, q)
			text := fmt.Sprint(q.Text, " #", len(b.asked), " ", q.Groups.Read, q.Groups.Deny)
			return assistant.Answer{Text: text, Memory: assistant.Memory{Questions: []string{fmt.Sprint("#", len(b.asked))}, Tool: "any"}}, nil
		}
		b.start()
		defer func() { b.stop() }()
		test(b)
	})
}

func (b *bench) start() {
	responder, err := Open(b.options)
	must(b.t, err)
	ctx, cancel := context.WithCancel(b.t.Context())
	var running sync.WaitGroup
	running.Go(func() { responder.Run(ctx) })
	b.Responder, b.stop = responder, func() {
		cancel()
		running.Wait()
		must(b.t, responder.Close())
	}
}

func (b *bench) restart() {
	b.stop()
	b.start()
}

func (b *bench) send(_ context.Context, outgoing whatsapp.Outgoing) (whatsapp.Sent, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	err := b.refusals[outgoing.To.Name]
	if err == nil {
		b.sent = append(b.sent, outgoing.To.Name+"/"+outgoing.To.Holding+": "+strings.TrimPrefix(outgoing.Text, replyPrefix+" "))
	}
	return whatsapp.Sent{}, err
}

func (b *bench) refuse(chat string, err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.refusals[chat] = err
}

func (b *bench) ask(chat jsbundle.TapChat, id string) {
	b.Hear(chat, []message{{ID: id, TS: time.Now().Unix(), Body: "q", Live: true, FromMe: chat.Self}})
	synctest.Wait()
}

func (b *bench) expectAfter(wait time.Duration, want ...string) {
	b.t.Helper()
	time.Sleep(wait)
	synctest.Wait()
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if diff := cmp.Diff(want, b.sent); diff != "" {
		b.t.Errorf("replies (-want +got):\n%s", diff)
	}
	b.sent = nil
}

func TestAReplyWaitsItsTurnAndGoesOnce(t *testing.T) {
	for _, obstacle := range []error{
		errDraft, &failure.Error{Key: failure.RateLimited, RetryAfter: time.Minute}, failure.New(failure.Interrupted, "typing"),
		failure.New(failure.WindowHidden, "hidden"), failure.New(failure.SendNotConfirmed, "unseen"), errors.New("anything"),
	} {
		withBench(t, func(b *bench) {
			b.refuse("Ana", obstacle)
			b.ask(ana, "A")
			b.ask(ana, "B")
			b.ask(self, "C")
			b.expectAfter(time.Hour, "Sam/C: q #2 [] []")
			b.restart()
			b.refuse("Ana", nil)
			b.expectAfter(lastRetry, "Ana/A: q #1 [Club] []", "Ana/B: q #3 [Club] []")
			b.restart()
			b.ask(ana, "A")
			b.expectAfter(time.Hour)
		})
	}
}

func TestAQuestionFollowsOnlyItsAskersRecentOne(t *testing.T) {
	withBench(t, func(b *bench) {
		b.ask(ana, "A")
		b.ask(self, "B")
		b.restart()
		b.ask(ana, "C")
		time.Sleep(followUpTime + time.Minute)
		b.ask(ana, "D")
		var got []string
		for _, q := range b.asked {
			got = append(got, fmt.Sprint(q.Last.Questions, q.AskerIDs != nil))
		}
		if diff := cmp.Diff([]string{"[] true", "[] false", "[#1] true", "[] true"}, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

func TestANoteWithoutTheTriggerIsNoQuestion(t *testing.T) {
	withBench(t, func(b *bench) {
		b.options.Trigger = "bot"
		b.restart()
		b.ask(self, "A")
		b.Hear(self, []message{{ID: "B", TS: time.Now().Unix(), Body: "Bot, links", Live: true, FromMe: true}})
		b.expectAfter(time.Second, "Sam/B: links #1 [] []")
	})
}

func TestAQuestionThatPanicsHoldsUpNoOther(t *testing.T) {
	withBench(t, func(b *bench) {
		answer := b.options.Answer
		b.options.Answer = func(context.Context, Question) (assistant.Answer, error) { panic("a bug") }
		b.restart()
		b.ask(ana, "A")
		b.options.Answer = answer
		b.restart()
		b.ask(ana, "B")
		b.expectAfter(time.Hour, "Ana/B: q #1 [Club] []")
	})
}

func TestWhatEndsAWait(t *testing.T) {
	for name, event := range map[string]func(*bench){
		"the question is deleted": func(b *bench) { b.Hear(ana, []message{{ID: "A", Deleted: true}}) },
		"two days pass":           func(*bench) { time.Sleep(maxWait + time.Minute) },
		"the send list forbids it": func(b *bench) {
			b.refuse("Ana", failure.New(failure.NotAllowed, "no"))
			time.Sleep(time.Minute)
		},
		"the permission changes": func(b *bench) {
			b.options.Askers = []config.Asker{{ID: "15550101", Groups: []string{"Other"}}}
			b.restart()
		},
	} {
		t.Run(name, func(t *testing.T) {
			withBench(t, func(b *bench) {
				b.refuse("Ana", errDraft)
				b.ask(ana, "A")
				event(b)
				b.refuse("Ana", nil)
				b.expectAfter(time.Hour)
			})
		})
	}
}

func TestAFloodIsCut(t *testing.T) {
	withBench(t, func(b *bench) {
		b.refuse("Ana", errDraft)
		var want []string
		for i := range 2 * maxWaiting {
			b.ask(ana, fmt.Sprint(i))
			want = append(want, fmt.Sprintf("Ana/%d: q #%d [Club] []", i, i+1))
		}
		b.refuse("Ana", nil)
		b.expectAfter(time.Minute, want[:maxWaiting]...)
	})
}

func TestWhatEachAskerMayRead(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../archive/testdata/format-1")))
	source := archive.Open(archive.Options{Dir: dir})
	_, err := source.Groups.Register(t.Context(), archive.Chat{Name: "coro/", Direct: true})
	must(t, err)
	readable := func(source *archive.Archive, asked question) (slugs []string) {
		policy, err := (&Responder{options: Options{Archive: source}}).policy(asked)
		must(t, err)
		library := lookup.Open(archive.Open(archive.Options{Dir: dir}), access.Policy{})
		defer func() { must(t, library.Close()) }()
		groups, err := library.Narrow(policy).Visible()
		must(t, err)
		for _, group := range groups {
			slugs = append(slugs, group.Slug)
		}
		return slugs
	}
	for want, got := range map[string][]string{
		"[ana bea club coro coro-2 doctor huerto lola]": readable(source, question{Asker: config.Me}),
		// The group "coro" is the price of withholding the person who is called like its folder.
		"[club huerto]": readable(source, question{Asker: "77@lid"}),
		"[club doctor]": readable(source, question{Asker: "77@lid", Groups: []string{"Ana", "Club", "Doctor", "Lola"}}),
		// These chats arrive in an empty archive while the question is being answered.
		"[]": readable(archive.Open(archive.Options{Dir: t.TempDir()}), question{Asker: "77@lid"}),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestOpenRefuses(t *testing.T) {
	options := Options{StateDir: t.TempDir(), Now: time.Now}
	first, err := Open(options)
	must(t, err)
	if _, err := Open(options); err == nil || !strings.Contains(err.Error(), "already answering") {
		t.Errorf("a second assistant: %v", err)
	}
	must(t, first.Close())
	for content, want := range map[string]string{`{"version": 1, "que`: "is damaged", `{"version": 2}`: "version 2"} {
		must(t, os.WriteFile(filepath.Join(options.StateDir, "dm.json"), []byte(content), 0o600))
		if _, err := Open(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", content, err, want)
		}
	}
}
