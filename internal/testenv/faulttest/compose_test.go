package faulttest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

// Mentions, first messages to numbers, and update_chat.

const (
	eva = "34600000001@c.us"
	// evaInADraft is how the stand-in's record shows a mention of her.
	evaInADraft = "\u200b" + eva + "\u200b"
	// strangersEach is more numbers than a caller writes to in one round.
	strangersEach = 30
	// wrongUpdate is a chat that was pinned, muted or archived otherwise, or more often, than was asked.
	wrongUpdate = "wrong update"
)

func stranger(caller, nth int) string { return fmt.Sprintf("3461%d0000%02d@c.us", caller, nth) }

// untidy is the chat that one caller updates. These chats have rows that look exactly alike.
func untidy(caller int) string { return fmt.Sprintf("9%d@c.us", caller) }

// forComposing adds what these errands need to the account of the random faults.
func forComposing(scenario standin.Scenario) standin.Scenario {
	group := &scenario.Chats[slices.IndexFunc(scenario.Chats, func(chat standin.Chat) bool { return chat.ID == club })]
	group.Members, group.Draft = []standin.Person{{Name: "Eva", ID: eva}, {Name: "Teo"}}, "{para "+evaInADraft+"}"
	for caller := range callers {
		chat := newChat(untidy(caller))
		chat.Name = "Vecina"
		scenario.Chats = append(scenario.Chats, chat)
		for nth := range strangersEach {
			scenario.Strangers = append(scenario.Strangers, stranger(caller, nth))
		}
	}
	return scenario
}

// mentioning makes a message or a file to the group notify Eva, and only name Teo.
func (e *errand) mentioning() *errand {
	if !strings.HasPrefix(e.tool, "send_") {
		return e
	}
	e.content.text, e.content.mentions, e.Mentions = "@Eva @Teo "+e.content.text+".", eva, []string{"Eva"}
	if e.Path == "" {
		e.Text = e.content.text
	} else {
		e.Caption = e.content.text
	}
	return e
}

// sendOrStart is send, and sometimes a mention or a message to a new number.
func (d *dealer) sendOrStart(r *rig, id string) *errand {
	switch kind := d.IntN(8); {
	case d.onRows:
	case kind == 0:
		e := message(stranger(d.nth, d.strangers%strangersEach), id)
		e.Chat = "+34 " + number(e.to)[2:]
		d.strangers++
		return e
	case kind == 1:
		return d.send(r, club, id).mentioning()
	}
	return d.send(r, pick(d, everyChat...), id)
}

// update asks for one change of the caller's own chat.
func (d *dealer) update(r *rig) *errand {
	chat := r.truth().Chat(untidy(d.nth))
	e := &errand{tool: "update_chat", to: chat.ID, arguments: arguments{Chat: chat.ID}, watch: d.watcher}
	switch kind := d.IntN(3); {
	case kind == 0 || chat.Archived:
		e.Archived = new(!chat.Archived)
	case kind == 1:
		e.Pinned = new(!chat.Pinned)
	default:
		e.Muted = new(!chat.Muted)
	}
	d.spared, d.inDialog, e.forgetful = true, false, d.IntN(5) == 0
	return e
}

var updateActions = []string{standin.ActionPin, standin.ActionMute, standin.ActionArchive}

// wrongUpdates wants each chat to have gone through exactly the changes that were asked for it.
func wrongUpdates(truth standin.Truth, errands []*errand) (found []harm) {
	for _, chat := range truth.Chats {
		var asked, done []string
		for _, e := range errands {
			for i, wanted := range []*bool{e.Pinned, e.Muted, e.Archived} {
				if wanted != nil && e.tool == "update_chat" && e.to == chat.ID && e.answer.OK {
					asked = append(asked, updateActions[i]+" "+map[bool]string{true: standin.On, false: standin.Off}[*wanted])
				}
			}
		}
		for _, action := range truth.Actions {
			if action.ChatID == chat.ID && slices.Contains(updateActions, action.Kind) {
				done = append(done, action.Kind+" "+action.Value)
			}
		}
		if !slices.Equal(asked, done) {
			found = append(found, harm{wrongUpdate, fmt.Sprintf("%s got %q for %q", chat.ID, done, asked)})
		}
	}
	return found
}

// isLookUpFor reports whether an action asked the server about the number that an errand writes to.
func isLookUpFor(e *errand, action standin.Action) bool {
	return action.Kind == standin.ActionLookUp && action.Value == strings.ReplaceAll(e.Chat, " ", "")
}

func TestTheOracleSeesAWrongUpdate(t *testing.T) {
	errands := []*errand{{tool: "update_chat", to: ana, arguments: arguments{Muted: new(true)}, answer: answer{OK: true}}}
	mute := func(chat, value string) standin.Action {
		return standin.Action{Kind: standin.ActionMute, ChatID: chat, Value: value}
	}
	for name, c := range map[string]struct {
		actions []standin.Action
		harms   int
	}{
		"none":        {[]standin.Action{mute(ana, standin.On)}, 0},
		"missing":     {nil, 1},
		"for a while": {[]standin.Action{mute(ana, "8h")}, 1},
		"twice":       {[]standin.Action{mute(ana, standin.On), mute(ana, standin.On)}, 1},
		"other chat":  {[]standin.Action{mute(luis, standin.On)}, 2},
	} {
		truth := standin.Truth{Actions: c.actions, Chats: []standin.ChatTruth{{ID: ana}, {ID: luis}}}
		if found := wrongUpdates(truth, errands); len(found) != c.harms {
			t.Errorf("%s: %v", name, found)
		}
	}
}
