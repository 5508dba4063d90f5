package faulttest

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

var (
	sends = flag.Int("sends", 18, "how many messages must arrive in TestRandomFaults")
	seed  = flag.Uint64("seed", 1, "chooses its messages, faults and moments")
	// With the lock in place, the other process cannot answer, so this is spent in full.
	lockPatience = flag.Duration("lock-patience", 2*time.Second, "how long a send is held while another process tries the same")
)

const callers = 3

// fault is one thing going wrong during a caller's send. chat and length are drawn for it.
type fault struct {
	name   string
	strike func(c *caller, chat string, length time.Duration)
}

var faults = []fault{
	{"socket", func(c *caller, _ string, _ time.Duration) { c.check(c.window.DropSockets()) }},
	{"reload", func(c *caller, _ string, _ time.Duration) { c.reload() }},
	{"kill", func(c *caller, _ string, _ time.Duration) { c.kill() }},
	{"switch", func(c *caller, chat string, _ time.Duration) { c.userOpens(chat) }},
	{"type", func(c *caller, _ string, _ time.Duration) { c.userTypes() }},
	{"reorder", func(c *caller, chat string, _ time.Duration) {
		_, err := c.window.Receive(context.Background(), chat, standin.Message{From: "Eva", Text: "oye " + mark(chat)})
		c.check(err)
	}},
	{"dialog", func(c *caller, _ string, _ time.Duration) { c.setWindow(standin.Window{Dialog: true}) }},
	{"stall", func(c *caller, _ string, length time.Duration) {
		c.window.Stall(true)
		c.after(length, func() { c.window.Stall(false) })
	}},
	{"offline", func(c *caller, _ string, length time.Duration) {
		c.setWindow(standin.Window{Offline: true})
		c.after(length, func() { c.setWindow(standin.Window{}) })
	}},
}

// stageLengths is about how many commands each stage has.
var stageLengths = [stages]int{opening: 18, preparing: 8, typing: 28, pressing: 4, confirming: 8}

// tally counts what happened, by name.
type tally struct {
	mutex  sync.Mutex
	counts map[string]int
}

func (t *tally) add(name string, n int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.counts[name] += n
}

func (t *tally) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return fmt.Sprint(t.counts)
}

// dealer draws one caller's messages and faults.
type dealer struct {
	*rand.Rand
	name  string
	tally *tally
	// dealt makes the faults come in turn, so that a short run has them all.
	dealt int
	// spared is set until a fault has met the current message.
	spared bool
}

func pick[E any](d *dealer, choices ...E) E { return choices[d.IntN(len(choices))] }

func (d *dealer) errand(serial int) *errand {
	id := fmt.Sprint(d.name, serial)
	d.spared = true
	e := message(pick(d, everyChat...), id+pick(d, "", "", "\nsí", " :)", " 👍🏽", " @an"))
	if d.IntN(2) == 0 {
		e.Key, e.forgetful = id, d.IntN(5) == 0
		if d.IntN(3) == 0 {
			// Only a key tells a repeat from the same words said again.
			e.to = pick(d, ana, club)
			e.Chat, e.Text = names[e.to], map[string]string{"a": "ok", "b": "sí", "c": "vale"}[d.name]
		}
	}
	if d.IntN(20) == 0 {
		e.to, e.Chat = "", pick(d, "Marian", "Luisa", "Car")
	}
	e.ClearDraft, e.agrees, e.watch = d.IntN(3) == 0, d.IntN(4) > 0, d.watcher
	return e
}

// watcher plans a try: up to two faults, each at a command of a different stage.
// Half of them hold that command back, and half race with it.
func (d *dealer) watcher(_ int, c *caller) func(moment) {
	type plan struct {
		fault
		nth          int
		chat         string
		length, late time.Duration
	}
	plans := map[stage]plan{}
	wanted := pick(d, 1, 1, 1, 2)
	if !d.spared {
		wanted = pick(d, 0, 0, 0, 1)
	}
	for range wanted {
		at := pick(d, opening, preparing, typing, typing, pressing, pressing, confirming)
		d.dealt++
		plans[at] = plan{
			faults[d.dealt%len(faults)], d.IntN(stageLengths[at]), pick(d, everyChat...),
			time.Duration(d.IntN(2000)) * time.Millisecond, time.Duration(d.IntN(2)*d.IntN(20_000)) * time.Microsecond,
		}
	}
	return func(m moment) {
		p, planned := plans[m.stage]
		if !planned || m.nth != p.nth {
			return
		}
		d.spared = false
		strike := func() {
			c.tell("%s meets %s (%s) at %s %d, %s late: %s", c.name, p.name, p.chat, m.stage, m.nth, p.late, m.command[max(0, len(m.command)-200):])
			p.strike(c, p.chat, p.length)
		}
		d.tally.add("faults", 1)
		d.tally.add("fault:"+p.name, 1)
		d.tally.add("at:"+m.stage.String(), 1)
		if p.late == 0 {
			strike()
		} else {
			c.after(p.late, strike)
		}
	}
}

// playRound has three processes send at once, until each has delivered its share.
func playRound(t *testing.T, round, share int, total *tally) {
	budget := limits{interval: 300 * time.Millisecond, cooldown: 2 * time.Second, perMinute: 40}
	r := newRig(t, account([]string{standin.Newer, standin.Older}[round%2]), budget)
	var all sync.WaitGroup
	for i := range callers {
		name := string(rune('a' + i))
		c := r.newCaller(name, i == 0)
		d := &dealer{Rand: rand.New(rand.NewPCG(*seed, uint64(round*callers+i))), name: name, tally: total, dealt: (round*callers + i) * 3}
		all.Go(func() {
			for serial, delivered := 0, 0; delivered < share && !t.Failed(); serial++ {
				e := d.errand(serial)
				if c.run(e); e.answer.OK {
					delivered++
				}
			}
		})
	}
	all.Wait()
	total.add("sent", len(r.judge().Sent))
	total.add("user's words", len(r.words))
	total.add("refused", count(r.errands, func(e *errand) bool { return !e.answer.OK }))
	total.add("answered as duplicate", count(r.errands, func(e *errand) bool { return e.answer.Duplicate }))
}

func TestRandomFaults(t *testing.T) {
	t.Parallel()
	const largestShare = 7
	rounds := max(2, (*sends+callers*largestShare-1)/(callers*largestShare))
	share := (*sends + rounds*callers - 1) / (rounds * callers)
	total := &tally{counts: map[string]int{}}
	t.Cleanup(func() {
		t.Logf("seed %d: %s", *seed, total)
		counts := maps.Clone(total.counts)
		midSend := counts["at:typing"] + counts["at:pressing"] + counts["at:confirming"]
		if counts["sent"] < *sends || counts["faults"] < *sends/2 || midSend < *sends/4 {
			t.Errorf("too little happened to prove anything")
		}
	})
	for round := range rounds {
		t.Run(fmt.Sprint("round", round), func(t *testing.T) {
			t.Parallel()
			playRound(t, round, share, total)
			t.Logf("so far: %s", total)
		})
	}
}
