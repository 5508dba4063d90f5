package faulttest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

var (
	sends = flag.Int("sends", 12, "how many messages, files, reactions, edits, deletions and forwards must arrive in TestRandomFaults")
	seed  = flag.Uint64("seed", 1, "chooses the messages, faults and moments")
)

const callers = 3

// plan is one thing going wrong during a try, with all that was drawn for it.
type plan struct {
	fault
	nth          int
	chat         string
	length, late time.Duration
}

type fault struct {
	name string
	// strike returns false if the fault could not happen, such as typing with no chat open.
	strike func(c *caller, p plan) bool
	// afterClick marks a fault that matters once the message has gone.
	afterClick bool
}

func always(strike func(c *caller, p plan)) func(*caller, plan) bool {
	return func(c *caller, p plan) bool {
		strike(c, p)
		return true
	}
}

// changesLast also kills the process half of the time, so that its repeat meets the changed message.
func changesLast(deletes bool) func(*caller, plan) bool {
	return func(c *caller, p plan) bool {
		if p.length < time.Second {
			c.kill()
		}
		return c.userChangesLast(deletes)
	}
}

// inSomeChat lets a user who has no chat open go to one first.
func inSomeChat(act func(c *caller, p plan) bool) func(*caller, plan) bool {
	return func(c *caller, p plan) bool {
		if c.truth().OpenChat == "" {
			c.userOpens(p.chat)
		}
		return act(c, p)
	}
}

var typing = fault{name: "type", strike: inSomeChat(func(c *caller, p plan) bool { return c.userTypes(p.length / 6) })}

var faults = []fault{
	{name: "socket", strike: always(func(c *caller, _ plan) { c.check(c.window.DropSockets()) })},
	typing,
	{name: "kill", strike: always(func(c *caller, _ plan) { c.kill() })},
	{name: "edit", strike: changesLast(false), afterClick: true},
	{name: "switch", strike: always(func(c *caller, p plan) { c.userOpens(p.chat) })},
	{name: "attach", strike: inSomeChat(func(c *caller, p plan) bool { return c.userAttaches(p.length) })},
	{name: "reload", strike: always(func(c *caller, _ plan) { c.reload() })},
	{name: "cancel after the click", strike: always(func(c *caller, _ plan) { c.cancel() }), afterClick: true},
	{name: "reorder", strike: always(func(c *caller, p plan) { c.receive(p.chat) })},
	{name: "dialog", strike: always(func(c *caller, _ plan) { c.setWindow(standin.Window{Dialog: true}) })},
	typing,
	{name: "delete", strike: changesLast(true), afterClick: true},
	{name: "stall", strike: always(func(c *caller, p plan) {
		c.window.Stall(true)
		c.after(p.length, func() { c.window.Stall(false) })
	})},
	{name: "cancel", strike: always(func(c *caller, _ plan) { c.cancel() })},
	{name: "offline", strike: always(func(c *caller, p plan) {
		c.setWindow(standin.Window{Offline: true})
		c.after(p.length, func() { c.setWindow(standin.Window{}) })
	})},
}

// stageLengths is about how many commands each stage has.
var stageLengths = [stages]int{opening: 24, preparing: 8, composing: 24, pressing: 5, confirming: 8, leaving: 16}

// dialogLength takes the place of composing's length for an errand with a dialog.
const dialogLength = 50

// dealer draws one caller's errands and faults.
type dealer struct {
	*rand.Rand
	// nth tells the callers of a round apart.
	nth   int
	tally *tally
	// serial tells all dealers of a run apart.
	serial int
	// dealt makes the faults come in turn, so that a short run has most of them.
	dealt int
	// spared is set until a fault has met the current errand.
	spared bool
	// reactions has each chat's next place in emoji, so that none is asked for twice on one message.
	reactions map[string]int
	// strangers counts the new numbers that were written to.
	strangers int
	// changes counts the edits, deletions and the like, and inDialog is set during one that takes a dialog.
	changes  int
	inDialog bool
	forwards bool
	// onRows is set where the store is off, which leaves only plain sends.
	onRows bool
}

func newDealer(round, nth int, total *tally) *dealer {
	serial := round*callers + nth
	return &dealer{Rand: rand.New(rand.NewPCG(*seed, uint64(serial))), nth: nth, serial: serial, tally: total, dealt: serial * 2, reactions: map[string]int{}}
}

func pick[E any](d *dealer, choices ...E) E { return choices[d.IntN(len(choices))] }

// emoji are put on a message in this order. Only the picker has the first. A second one from
// the picker would be no test, since WhatsApp makes one take the earlier reaction back for it.
var emoji = []string{"🚀", "❤️", "👍", "😂", "🙏", "😮", "😢"}

// send draws a text, a reply, a file or a reaction. id occurs in no other.
func (d *dealer) send(r *rig, to, id string) *errand {
	text := id + pick(d, "", "", "", "\nsí", " :)", "👍🏽", " @an")
	switch kind := d.IntN(20); {
	case kind < 3 && d.reactions[to] < len(emoji):
		next := min(d.reactions[to]+d.IntN(2), len(emoji)-1)
		d.reactions[to] = next + 1
		return r.reaction(to, d.nth, emoji[next])
	case kind < 7:
		e := r.file(to, id+pick(d, ".txt", " año.txt", ".png"), pick(d, "", text+mark(to)))
		if d.IntN(4) == 0 {
			r.reply(e, d.nth)
		}
		return e
	case kind < 10:
		return r.reply(message(to, text), d.nth)
	}
	return message(to, text)
}

func (d *dealer) errand(r *rig, id string) *errand {
	if !d.onRows && (d.changes == 0 || d.IntN(3) == 0) {
		return d.change(r, id)
	}
	d.spared, d.inDialog = true, false
	e := d.sendOrStart(r, id)
	if !e.content.reaction && d.IntN(2) == 0 {
		if d.IntN(5) == 0 {
			// Only a key tells a repeat from the same words said again.
			e = message(pick(d, ana, club), []string{"ok", "sí", "va"}[d.nth])
		}
		e.Key, e.forgetful = id, d.IntN(5) == 0
	}
	if d.IntN(25) == 0 {
		e.to, e.Chat = "", pick(d, "Marian", "Luisa", "Car")
	}
	e.ClearDraft, e.agrees, e.watch = !e.content.reaction && d.IntN(3) == 0, d.IntN(8) > 0, d.watcher
	return e
}

// watcher plans a try: up to two faults, each at a command of a different stage.
// Half of them hold that command back, and half race with it.
func (d *dealer) watcher(_ int, c *caller) func(moment) {
	plans := map[stage]plan{}
	wanted := pick(d, 1, 1, 1, 2)
	if !d.spared {
		wanted = pick(d, 0, 0, 0, 0, 1)
	}
	for i := range wanted {
		next, at := faults[(d.dealt+i)%len(faults)], pick(d, opening, opening, preparing, composing, composing, pressing, pressing, confirming, leaving)
		nth := d.IntN(stageLengths[at])
		if at == composing && d.inDialog {
			nth = d.IntN(dialogLength)
		}
		if next.afterClick {
			at, nth = confirming, d.IntN(4)
		}
		plans[at] = plan{
			next, nth, pick(d, everyChat...),
			time.Duration(d.IntN(2000)) * time.Millisecond, time.Duration(d.IntN(2)*d.IntN(20_000)) * time.Microsecond,
		}
	}
	return func(m moment) {
		p, planned := plans[m.stage]
		if !planned || m.nth != p.nth {
			return
		}
		// From the click until WhatsApp has opened the forward's chat, its dialog covers the place for a file.
		if p.name == "attach" && d.inDialog && d.forwards && (m.stage == pressing || m.stage == confirming) {
			return
		}
		d.spared = false
		d.dealt++
		strike := func() {
			c.tell("%s meets %s, %s late, at %s", c.name, p.name, p.late, m)
			if p.strike(c, p) {
				d.tally.add("faults", 1)
				d.tally.add("faults: "+p.name, 1)
				d.tally.add("faults while "+m.stage.String(), 1)
			}
		}
		if p.late == 0 {
			strike()
		} else {
			c.after(p.late, strike)
		}
	}
}

// playRound has three processes send at once, until each has delivered its share.
func playRound(t *testing.T, round, share int, total *tally) {
	scenario := forComposing(account(generation(round)))
	scenario.Faults.Submenus = round%4 >= 2
	scenario.OpenChat = everyChat[round%len(everyChat)]
	r := newRig(t, scenario, limits{interval: 300 * time.Millisecond, cooldown: 2 * time.Second, perMinute: 40}, "RATE_MAX_NEW_CHATS_PER_DAY=1000")
	onRows := round%7 == 6
	if onRows {
		r.useRows()
	}
	stop := r.keepReceiving(everyChat, rand.New(rand.NewPCG(^*seed, uint64(round))))
	var all sync.WaitGroup
	for nth := range callers {
		c, d := r.newCaller(string(rune('a'+nth)), nth < 2), newDealer(round, nth, total)
		d.onRows = onRows
		all.Go(func() {
			for serial, delivered := 0, 0; delivered < share && !t.Failed(); serial++ {
				if !onRows && d.IntN(5) == 0 {
					c.run(d.update(r))
					total.add("chats updated", 1)
				}
				e := d.errand(r, fmt.Sprint(c.name, serial))
				if c.run(e); e.done() {
					delivered++
					total.add("sent: "+e.kind(), 1)
				}
			}
		})
	}
	all.Wait()
	total.add("incoming messages", stop())
	total.add("sent", len(deliveries(r.judge())))
	total.addSentences(r.sentences)
	total.add("errands refused", count(r.errands, func(e *errand) bool { return !e.done() }))
	for _, e := range r.errands {
		total.add("calls", len(e.answers))
		total.add("calls answered as duplicate", count(e.answers, func(a answer) bool { return a.Duplicate }))
		if slices.ContainsFunc(e.answers, func(a answer) bool { return a.Detail.Uncertain }) {
			total.add(map[bool]string{true: "uncertain, and had gone", false: "uncertain, and had not gone"}[e.seenByUser], 1)
		}
	}
}

// inRounds runs play in parallel subtests, and then logs the tally and calls verdict.
func inRounds(t *testing.T, rounds int, play func(t *testing.T, round int, total *tally), verdict func(total *tally)) {
	t.Parallel()
	total := newTally()
	t.Cleanup(func() {
		t.Logf("seed %d:%s", *seed, total)
		verdict(total)
	})
	for round := range rounds {
		t.Run(fmt.Sprint("round", round), func(t *testing.T) {
			t.Parallel()
			play(t, round, total)
		})
	}
}

func divideUp(a, b int) int { return (a + b - 1) / b }

func TestRandomFaults(t *testing.T) {
	const largestShare = 7
	rounds := max(2, divideUp(*sends, callers*largestShare))
	share := divideUp(*sends, rounds*callers)
	inRounds(t, rounds, func(t *testing.T, round int, total *tally) { playRound(t, round, share, total) }, func(total *tally) {
		midSend := total.sum("faults while composing", "faults while pressing", "faults while confirming")
		if total.sum("sent") < *sends || total.sum("faults") < *sends/2 || midSend < *sends/4 {
			t.Error("too little happened to prove anything")
		}
	})
}
