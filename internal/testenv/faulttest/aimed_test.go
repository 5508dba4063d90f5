package faulttest

import (
	"context"
	"errors"
	"flag"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

// With the lock in place, the other process cannot answer, so this is spent in full.
var lockPatience = flag.Duration("lock-patience", time.Second, "how long a send is held while another process tries the same")

// meets makes something happen once, before the first command of a stage that has these words.
func (e *errand) meets(r *rig, at stage, words string, strike func(*caller)) *errand {
	struck, earlier := false, e.watch
	r.Cleanup(func() {
		if !struck {
			r.Errorf("no command with %s came while %s", words, at)
		}
	})
	e.watch = func(try int, c *caller) func(moment) {
		return func(m moment) {
			if earlier != nil {
				earlier(try, c)(m)
			}
			if !struck && m.stage == at && m.has(words) {
				struck = true
				strike(c)
			}
		}
	}
	return e
}

func (e *errand) clearing() *errand {
	e.ClearDraft = true
	return e
}

func (e *errand) keyed() *errand {
	e.Key = "key"
	return e
}

func opens(chat string) func(*caller) { return func(c *caller) { c.userOpens(chat) } }

func types(c *caller) {
	if !c.userTypes(100 * time.Millisecond) {
		c.Error("the user had no chat to type in")
	}
}

// typesAndStops also waits until the product takes the sentence as ended.
func typesAndStops(c *caller) {
	types(c)
	c.awaitUser()
	time.Sleep(longestGap)
}

func attaches(c *caller) {
	if !c.userAttaches(2 * time.Second) {
		c.Error("the user had no chat to attach a file to")
	}
}

// useRows makes the product find and open chats by their rows.
func (r *rig) useRows() { r.settings = append(r.settings, "SOURCE=rows") }

const buttonDown = `"mousePressed"`

// aimed has a scenario for each guard, at moments that chance would seldom find.
// Each runs errands and returns how many messages must have arrived.
var aimed = map[string]func(c *caller) int{
	"pin": func(c *caller) int {
		c.run(message(ana, "a").meets(c.rig, preparing, "", opens(mariana)))
		return 1
	},
	"in-event": func(c *caller) int {
		c.run(message(ana, "a").meets(c.rig, pressing, buttonDown, opens(carlos)))
		return 1
	},
	"read-back": func(c *caller) int {
		c.run(message(ana, "a").meets(c.rig, pressing, "", typesAndStops))
		return 0
	},
	"draft-check": func(c *caller) int {
		c.run(message(carlos, "a"))
		return 0
	},
	"draft-restore": func(c *caller) int {
		c.run(message(carlos, "az").clearing().meets(c.rig, composing, `"z"`, func(c *caller) { c.setWindow(standin.Window{Dialog: true}) }))
		return 1
	},
	"journal": func(c *caller) int {
		c.run(message(carlos, "az").clearing().meets(c.rig, composing, `"z"`, (*caller).kill))
		return 1
	},
	"look-first": func(c *caller) int {
		c.run(message(ana, "a").meets(c.rig, confirming, "", (*caller).kill))
		return 1
	},
	"key": func(c *caller) int {
		e := message(carlos, "a").keyed().clearing()
		e.forgetful = true
		c.run(e)
		return 1
	},
	"baseline": func(c *caller) int {
		c.setFaults(standin.Faults{IgnoreSend: true})
		c.run(message(ana, "ok").meets(c.rig, confirming, "", func(c *caller) { c.setFaults(standin.Faults{}) }))
		return 1
	},
	"limiter": func(c *caller) int {
		c.limits.cooldown = time.Hour
		c.run(message(ana, "a"))
		e := message(ana, "b")
		e.impatient = true
		c.run(e)
		return 1
	},
	"lock": func(c *caller) int {
		// Otherwise the twin would close the chat, and that alone would stop the first call.
		c.userOpens(ana)
		e := message(ana, "a").keyed()
		twin, same := c.newCaller("twin", false), e.arguments
		c.run(e.meets(c.rig, composing, "", func(c *caller) {
			answered := make(chan struct{})
			c.background.Go(func() {
				defer close(answered)
				twin.call(e.tool, same, nil)
			})
			select {
			case <-answered:
			case <-time.After(*lockPatience):
			}
		}))
		return 1
	},
	"yield": func(c *caller) int {
		c.userOpens(mariana)
		c.run(message(ana, "a").meets(c.rig, opening, `"openChatById"`, func(c *caller) { c.userTypes(300 * time.Millisecond) }))
		return 1
	},
	"preview-owner": func(c *caller) int {
		c.run(c.file(ana, "a.txt", "").meets(c.rig, pressing, "", attaches))
		return 1
	},
	"seen-unsent": func(c *caller) int {
		c.run(message(ana, "a").keyed().meets(c.rig, confirming, "", func(c *caller) {
			c.kill()
			c.userChangesLast(true)
		}))
		return 1
	},
	"give-back": func(c *caller) int {
		c.userOpens(mariana)
		c.run(message(ana, "a"))
		c.expectOpen(mariana)
		return 1
	},
	"own-reaction": func(c *caller) int {
		c.run(c.reaction(ana, 0, "❤️").meets(c.rig, confirming, "", (*caller).kill))
		return 1
	},
	"hold-keys": func(c *caller) int {
		c.useRows()
		c.check(c.window.UpdateChat(context.Background(), ana, func(chat *standin.Chat) { chat.OpenDelayMs = 800 }))
		c.userOpens(mariana)
		c.run(message(ana, "a").clearing().meets(c.rig, opening, `"mouseReleased"`, func(c *caller) { c.userTypes(300 * time.Millisecond) }))
		return 1
	},
	"keep-preview": func(c *caller) int {
		c.userOpens(mariana)
		c.run(message(ana, "a").meets(c.rig, opening, `"openChatById"`, attaches))
		return 1
	},

	"a dialog closes our menu": func(c *caller) int {
		c.settings = []string{"WAIT_PAGE_MS=4000"}
		c.run(c.file(ana, "a.txt", "").meets(c.rig, composing, `"attachDocument"`, func(c *caller) { c.setWindow(standin.Window{Dialog: true}) }))
		return 1
	},
	"typing in a namesake just after the click on another chat": func(c *caller) int {
		c.useRows()
		c.check(c.window.UpdateChat(context.Background(), ana, func(chat *standin.Chat) { chat.OpenDelayMs = 800 }))
		c.userOpens(luis)
		c.run(message(ana, "a").clearing().meets(c.rig, opening, `"mouseReleased"`, func(c *caller) { c.userTypes(300 * time.Millisecond) }))
		return 1
	},
	"typing in the middle of our click": func(c *caller) int {
		c.run(c.reaction(ana, 0, "❤️").meets(c.rig, composing, `"mouseReleased"`, types))
		return 1
	},
	"typing while our preview opens": func(c *caller) int {
		c.run(c.file(ana, "a.txt", "mira").clearing().meets(c.rig, composing, "setFileInputFiles", types))
		return 1
	},
	"cancelled over MCP just after the click": func(c *caller) int {
		client := c.newCaller("client", true)
		client.run(message(ana, "a").meets(c.rig, confirming, "", (*caller).cancel))
		return 1
	},
	"another picture sent after a kill": func(c *caller) int {
		e := c.file(ana, "a.png", "").meets(c.rig, pressing, `"aim"`, (*caller).kill)
		c.run(c.interleave(e, c.file(ana, "b.png", "")))
		return 2
	},
	"three at once with a budget of two": func(c *caller) int {
		c.settings = []string{"RATE_MAX_PER_DAY=2"}
		for _, chat := range []string{ana, mariana, club} {
			e, sender := message(chat, "a"), c.newCaller(chat, false)
			e.impatient = true
			c.background.Go(func() { sender.run(e) })
		}
		return 2
	},
	"killed holding the lock": func(c *caller) int {
		c.run(message(ana, "a").meets(c.rig, opening, "", func(c *caller) {
			lock := flock.New(filepath.Join(c.stateDir, "window.lock"))
			if free, err := lock.TryLock(); free || err != nil {
				c.Errorf("the lock was not held (%v)", errors.Join(err, lock.Unlock()))
			}
			waiter := c.newCaller("waiter", false)
			c.background.Go(func() { waiter.run(message(club, "b")) })
			c.kill()
		}))
		return 2
	},
	"killed with the answer ready": func(c *caller) int {
		c.useRows()
		c.run(message(ana, "a").meets(c.rig, pressing, `"mouseReleased"`, func(c *caller) {
			c.setFaults(standin.Faults{RowDelayMs: 500})
		}).meets(c.rig, confirming, "", opens(mariana)).meets(c.rig, leaving, `"name":"Mariana"`, (*caller).kill))
		c.run(message(ana, "a"))
		return 2
	},
	"namesake opened before the click": func(c *caller) int {
		c.useRows()
		c.check(c.window.UpdateChat(context.Background(), luis, func(chat *standin.Chat) { chat.OpenDelayMs = 1500 }))
		c.run(message(luis, "a").clearing().meets(c.rig, opening, `"chatRow"`, opens(otherLuis)))
		return 1
	},
	"namesake opened before the pin": func(c *caller) int {
		c.run(message(luis, "a").clearing().meets(c.rig, opening, `"pinChat"`, opens(otherLuis)))
		return 1
	},
	"namesake written to after a kill": func(c *caller) int {
		e := message(otherLuis, "az").clearing().meets(c.rig, composing, `"z"`, (*caller).kill)
		c.run(c.interleave(e, message(luis, "b")))
		return 2
	},
	"namesake gets the same text after a kill": func(c *caller) int {
		c.useRows()
		e := message(otherLuis, "a").clearing().meets(c.rig, confirming, "", (*caller).kill)
		rival := message(luis, "")
		rival.Text, rival.content, rival.impatient = e.Text, e.content, true
		c.run(c.interleave(e, rival))
		return 1
	},
	"caret moved before the erase": func(c *caller) int {
		e := message(carlos, "a").clearing().meets(c.rig, preparing, `"rawKeyDown"`, func(c *caller) {
			c.check(c.window.UserType(context.Background(), ""))
		})
		if c.run(e); e.answer.PreviousDraft != "{borrador7}" {
			c.Errorf("the draft had become %q", e.answer.PreviousDraft)
		}
		return 1
	},
}

// interleave has another process run an errand between e's death and its repeat.
func (c *caller) interleave(e, other *errand) *errand {
	watch, done := e.watch, false
	e.watch = func(try int, c *caller) func(moment) {
		if try > 0 && !done && e.answer.Error == "" {
			done = true
			c.newCaller("other", false).run(other)
		}
		return watch(try, c)
	}
	return e
}

func allAimed() map[string]func(*caller) int {
	all := maps.Clone(aimed)
	maps.Copy(all, aimedAtChanges)
	return all
}

func TestAimedFaults(t *testing.T) {
	t.Parallel()
	for name, play := range allAimed() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, account(standin.Newer), unlimited)
			want := play(r.newCaller("a", false))
			truth := r.judge()
			if len(deliveries(truth)) != want {
				t.Errorf("%d messages arrived, want %d", len(deliveries(truth)), want)
			}
			for _, chat := range truth.Chats {
				if chat.Draft != "" && !strings.HasPrefix(chat.Draft, "{") {
					t.Errorf("%s is left with text that is not the user's: %q", chat.ID, chat.Draft)
				}
			}
		})
	}
}

func TestCheckGuardsStillApplies(t *testing.T) {
	output, err := exec.Command("bash", "../../../scripts/check-guards.sh", "--list").CombinedOutput()
	if err != nil || len(output) == 0 {
		t.Fatalf("%s(%v)", output, err)
	}
	for guard := range strings.FieldsSeq(string(output)) {
		if allAimed()[guard] == nil {
			t.Errorf("the guard %s has no scenario", guard)
		}
	}
}
