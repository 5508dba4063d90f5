package faulttest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Edits, deletions, forwards, and reactions that are taken back.

const forwarded = "forward"

// amongTwins makes a message arrive between two that differ only in their ids, and returns the errand about it.
func (r *rig) amongTwins(tool, chat, id string, message standin.Message) *errand {
	for _, message.ID = range []string{"BEFORE" + id, "THE" + id, "AFTER" + id} {
		_, err := r.window.Receive(r.Context(), chat, message)
		r.check(err)
	}
	e := inChat(tool, chat)
	e.content.target = "THE" + id
	e.MessageID = r.dataID(chat, e.content.target)
	return e
}

func (r *rig) edit(chat, id string) *errand {
	e := r.amongTwins("edit_message", chat, id, standin.Message{FromMe: true, Text: "mío" + mark(chat)})
	e.Text = id + " :)\nsí" + mark(chat)
	e.content.act, e.content.text = standin.ActionEdit, e.Text
	return e
}

func (r *rig) deletion(chat, id, kind string) *errand {
	e := r.amongTwins("delete_message", chat, id, standin.Message{FromMe: true, Kind: kind, Text: "mío" + mark(chat)})
	e.content.act = standin.ActionRevoke
	return e
}

func (r *rig) forward(from, to, id, kind string) *errand {
	e := r.amongTwins("forward_message", from, id, standin.Message{From: "Eva", Kind: kind, Text: "mira " + id})
	e.Chat, e.To, e.to, e.content.act = from, to, to, forwarded
	return e
}

func (r *rig) takingBack(chat, id, emoji string) *errand {
	e := r.amongTwins("react_to_message", chat, id, standin.Message{From: "Eva", Text: "suyo" + mark(chat), Reactions: []standin.Reaction{{Emoji: emoji, FromMe: true}}})
	e.Emoji, e.content.reaction = new(""), true
	return e
}

// change draws one of these errands. id occurs in no other.
func (d *dealer) change(r *rig, id string) (e *errand) {
	chat, kind := pick(d, everyChat...), pick(d, standin.KindText, standin.KindText, standin.KindImage, standin.KindDocument)
	// They come in turn, so that a short run has each.
	switch d.changes++; (d.serial + d.changes - 1) % 7 {
	case 0:
		e = r.takingBack(chat, id, pick(d, emoji...))
	case 1, 4:
		e = r.edit(chat, id)
	case 2, 5:
		e = r.deletion(chat, id, kind)
	default:
		e = r.forward(chat, pick(d, luis, otherLuis, club, carlos), id, kind)
		e.Key = pick(d, "", id)
	}
	d.spared, d.inDialog, d.forwards = true, !e.content.reaction, e.To != ""
	e.forgetful, e.watch = (e.To == "" || e.Key != "") && d.IntN(5) == 0, d.watcher
	return e
}

// changesOf returns the edits and deletions of the record.
func changesOf(truth standin.Truth) (record []delivery) {
	for _, action := range slices.Concat(truth.Did(standin.ActionEdit), truth.Did(standin.ActionRevoke)) {
		record = append(record, delivery{chat: action.ChatID, content: content{act: action.Kind, text: action.Value, target: action.MessageID}, time: action.Time})
	}
	return record
}

// ticksAnother selects the last message too. It uses no input, so only a look at the page can notice.
func ticksAnother(c *caller) {
	settings, err := config.Parse(map[string]string{config.Prefix + "CDP_PORT": strconv.Itoa(c.window.Port()), config.Prefix + "STATE_DIR": c.stateDir})
	c.check(err)
	client := whatsapp.New(settings)
	defer client.Close()
	c.check(client.Inspect(c.Context(), func(tab cdp.Session, _ *jsbundle.Page) error {
		return tab.Evaluate(c.Context(), nil, `[...document.querySelectorAll('[role=row] [type=checkbox]')].at(-1).click()`)
	}))
}

// refused runs an errand that WhatsApp does not allow.
func (c *caller) refused(e *errand) int {
	e.impatient = true
	c.run(e)
	return 0
}

var aimedAtChanges = map[string]func(c *caller) int{
	"ticked": func(c *caller) int {
		c.run(c.deletion(ana, "1", "").meets(c.rig, composing, `"deleteSelected"`, ticksAnother))
		return 1
	},
	"for-everyone": func(c *caller) int {
		e := c.deletion(ana, "1", "")
		c.setFaults(standin.Faults{RevokeMinutes: -1})
		return c.refused(e)
	},
	"phone-file": func(c *caller) int {
		c.run(c.deletion(ana, "1", standin.KindImage))
		return 1
	},
	"album": func(c *caller) int {
		_, err := c.window.Receive(c.Context(), ana, standin.Message{FromMe: true, Kind: standin.KindAlbum, Album: []standin.Message{{ID: "FIRST"}, {}, {}, {}}})
		c.check(err)
		e := inChat("delete_message", ana)
		e.MessageID, e.content = "FIRST", content{act: standin.ActionRevoke, target: "FIRST"}
		return c.refused(e)
	},
	"by-number": func(c *caller) int {
		for _, to := range []string{luis, otherLuis} {
			c.receive(otherLuis)
			c.run(c.forward(ana, to, number(to), "").meets(c.rig, composing, `"recipient"`, func(c *caller) { c.receive(luis) }))
		}
		return 2
	},
	"forward-once": func(c *caller) int {
		c.run(c.forward(ana, club, "1", "").meets(c.rig, confirming, "", (*caller).kill))
		return 1
	},
	"effect": func(c *caller) int {
		c.setFaults(standin.Faults{IgnoreSend: true})
		c.run(c.edit(ana, "1").meets(c.rig, confirming, "", func(c *caller) { c.setFaults(standin.Faults{}) }))
		return 1
	},
	"dialog-keys": func(c *caller) int {
		c.userOpens(ana)
		c.run(c.edit(ana, "1").meets(c.rig, pressing, "", typesAndStops))
		return 1
	},
	"typing once the composer is back": func(c *caller) int {
		c.setDraft(ana, "{borrador}")
		c.userOpens(ana)
		c.run(c.deletion(ana, "1", "").meets(c.rig, confirming, `"readHistory"`, types))
		return 1
	},
	"typing just after a forward": func(c *caller) int {
		c.userOpens(mariana)
		c.run(c.forward(ana, club, "1", "").meets(c.rig, confirming, "", func(c *caller) { c.userTypes(200 * time.Millisecond) }))
		c.awaitUser()
		if got := drafts(c.truth()); !strings.HasSuffix(got[ana], " a}") {
			c.Errorf("the sentence is not in the chat that the user saw: %q", got)
		}
		return 1
	},
	"a file attached just before a forward's click": func(c *caller) int {
		c.userOpens(ana)
		c.run(c.forward(ana, club, "1", "").meets(c.rig, pressing, "", attaches))
		return 1
	},
	"the forward's dialog closes just before the click": func(c *caller) int {
		c.userOpens(ana)
		c.run(c.forward(ana, club, "1", "").meets(c.rig, pressing, `"aim"`, func(c *caller) { c.userOpens(ana) }))
		return 1
	},
	"a switch of chat within the click on Mute": func(c *caller) int {
		c.userOpens(ana)
		mute := &errand{tool: "update_chat", to: club, arguments: arguments{Chat: club, Muted: new(true)}}
		c.run(mute.meets(c.rig, pressing, `"mouseReleased"`, func(c *caller) { c.userOpens(mariana) }))
		return 0
	},
	"typing before the reopened chat has the focus": func(c *caller) int {
		c.userOpens(mariana)
		c.setFaults(standin.Faults{FocusDelayMs: 2000})
		c.run(message(ana, "hola").meets(c.rig, leaving, `"endSwitch"`, types))
		return 1
	},
	"typing after a call that was killed": func(c *caller) int {
		c.userOpens(ana)
		c.run(message(ana, "hola").meets(c.rig, confirming, "", (*caller).kill))
		types(c)
		return 1
	},
	"dialog-claim": func(c *caller) int {
		e := c.deletion(carlos, "1", "").meets(c.rig, composing, `"deleteForEveryone"`, (*caller).kill)
		if c.run(e); len(e.answers) > 2 {
			c.harm(leftOpen, fmt.Sprintf("the repeat met %+v", e.answers[1]))
		}
		return 1
	},
}

func TestTheOracleSeesAWrongChange(t *testing.T) {
	errands := []*errand{
		{to: ana, content: content{act: standin.ActionRevoke, target: "A"}, answer: answer{OK: true}},
		{to: luis, content: content{act: forwarded, target: "B"}, answer: answer{OK: true, MessageID: "C"}},
	}
	revoke := standin.Action{Kind: standin.ActionRevoke, ChatID: ana, MessageID: "A"}
	twin, edit := revoke, revoke
	twin.MessageID, edit.Kind = "A2", standin.ActionEdit
	passed := standin.Sent{ChatID: luis, MessageID: "C", ForwardedID: "B"}
	astray := passed
	astray.ChatID = otherLuis
	for name, c := range map[string]struct {
		action standin.Action
		sent   []standin.Sent
		want   []string
	}{
		"none":      {revoke, []standin.Sent{passed}, nil},
		"its twin":  {twin, []standin.Sent{passed}, []string{altered, falseOK}},
		"other act": {edit, []standin.Sent{passed}, []string{altered, falseOK}},
		"namesake":  {revoke, []standin.Sent{astray}, []string{wrongChat, falseOK}},
		"twice":     {revoke, []standin.Sent{passed, passed}, []string{double}},
	} {
		var got []string
		for _, found := range harms(standin.Truth{Actions: []standin.Action{c.action}, Sent: c.sent}, errands, nil, unlimited) {
			got = append(got, found.kind)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
