package faulttest

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

// errand is one thing that the user wants done, over as many calls as it takes.
type errand struct {
	tool string
	arguments
	// to is the id of the chat that is meant, or "" when there is none.
	to string
	// content is what must arrive there. It is zero for a tool that sends nothing.
	content content
	// agrees is the user's reply when asked whether a draft may be deleted.
	agrees bool
	// forgetful makes the first ok go astray, as when a client times out.
	forgetful bool
	// impatient takes a refusal as final.
	impatient bool
	// watch gives each try's watcher.
	watch func(try int, c *caller) func(moment)

	// answer is the last one, and answers has them all.
	answer  answer
	answers []answer
	// seenByUser is set when the product could not say whether it went, and the user knew that it had.
	seenByUser bool
}

func inChat(tool, chat string) *errand {
	return &errand{tool: tool, to: chat, arguments: arguments{Chat: nameOf(chat)}}
}

func message(to, text string) *errand {
	e := inChat("send_message", to)
	e.Text = text + mark(to)
	e.content.text = e.Text
	return e
}

// file sends a new file with this name, which is a picture if it ends in .png.
func (r *rig) file(to, name, caption string) *errand {
	var data bytes.Buffer
	if filepath.Ext(name) == ".png" {
		r.check(png.Encode(&data, &image.Gray{Pix: []byte(name), Stride: len(name), Rect: image.Rect(0, 0, len(name), 1)}))
	} else {
		data.WriteString("This is " + name)
	}
	e := inChat("send_file", to)
	e.Path, e.Caption = filepath.Join(r.filesDir, name), caption
	e.content = content{text: caption, file: name, digest: fmt.Sprintf("%x", sha256.Sum256(data.Bytes()))}
	r.check(os.WriteFile(e.Path, data.Bytes(), 0o600))
	return e
}

// reaction puts an emoji on the nth seeded message.
func (r *rig) reaction(to string, nth int, emoji string) *errand {
	e := inChat("react_to_message", to)
	e.content = content{reaction: true, text: emoji, target: seeded(to, nth)}
	e.MessageID, e.Emoji = r.dataID(to, e.content.target), &emoji
	return e
}

// reply makes a message or a file quote the nth seeded message.
func (r *rig) reply(e *errand, nth int) *errand {
	e.content.target = seeded(e.to, nth)
	e.ReplyTo = r.dataID(e.to, e.content.target)
	return e
}

// kind is how the tallies name an errand.
func (e *errand) kind() string {
	if e.content.reaction && e.content.text == "" {
		return "reaction taken back"
	}
	if e.content.act != "" {
		return e.content.act
	}
	if e.Mentions != nil {
		return "mention"
	}
	if strings.HasPrefix(e.Chat, "+") {
		return "new number"
	}
	if e.ReplyTo != "" && e.Path == "" {
		return "reply"
	}
	return map[string]string{"send_message": "text", "send_file": "file", "react_to_message": "reaction"}[e.tool]
}

// done reports whether the agent or the user knows that the errand was carried out.
func (e *errand) done() bool { return e.answer.OK || e.seenByUser }

const maxTries = 40

// run does what the tool's description and its errors tell an agent to do. When
// it gets no answer, it repeats the very same call.
func (c *caller) run(e *errand) {
	c.mutex.Lock()
	c.errands = append(c.errands, e)
	c.mutex.Unlock()
	for try := range maxTries {
		var watch func(moment)
		if e.watch != nil {
			watch = e.watch(try, c)
		}
		e.answer = c.call(e.tool, e.arguments, watch)
		if e.answers = append(e.answers, e.answer); !c.prepareRepeat(e) {
			return
		}
	}
	c.Errorf("%s gave up on %s %+v after %d tries", c.name, e.tool, e.arguments, maxTries)
}

// prepareRepeat acts on the last answer, and reports whether to call again.
func (c *caller) prepareRepeat(e *errand) bool {
	switch e.answer.Error {
	case "":
		again := !e.answer.OK || e.forgetful
		e.forgetful = e.forgetful && !e.answer.OK
		return again
	case "rate_limited":
		if e.impatient {
			return false
		}
		time.Sleep(time.Duration(e.answer.RetryAfterMs) * time.Millisecond)
	case "invalid_argument":
		if !e.impatient {
			c.Errorf("%s was refused: %s", c.name, e.answer.Message)
		}
		return false
	case "draft_conflict":
		if e.answer.Detail.Draft != "" {
			e.ClearDraft = e.agrees
			return e.agrees
		}
		// A file is waiting, and the user is asked to close it.
		c.awaitUser()
	case "chat_ambiguous":
		e.ChatRef = c.askWhich(e)
	case "chat_not_found":
		return e.to != ""
	case "send_not_confirmed":
		if e.impatient {
			return false
		}
		if e.answer.Detail.Uncertain {
			e.seenByUser = c.askWhetherSent(e)
			e.Key = fmt.Sprint("again ", c.name, time.Now().UnixNano())
			return !e.seenByUser
		}
	case "interrupted", "window_busy":
		c.awaitUser()
		// A killed call has left its dialog, and the user is asked to get rid of it.
		if strings.Contains(e.answer.Message, "dialog that needs an answer") {
			c.reload()
		}
	case "lookup_failed", "cancelled", "cdp_error", "input_not_found", "whatsapp_not_running", "not_logged_in":
	default:
		c.Errorf("%s got %s, which tells an agent to give up: %s", c.name, e.answer.Error, e.answer.Message)
		return false
	}
	return true
}

// askWhetherSent is the user saying whether a message went, which they know even if they have deleted it.
func (c *caller) askWhetherSent(e *errand) bool {
	record := deliveries(c.truth())
	c.mutex.Lock()
	// Errands that are alike belong to one caller, so the others have ended.
	earlier := count(c.errands, func(other *errand) bool {
		return other != e && other.to == e.to && other.content == e.content && other.done()
	})
	changed := slices.ContainsFunc(c.changed, func(sent standin.Sent) bool { return e.is(deliveryOf(sent)) })
	c.mutex.Unlock()
	went := count(record, e.is) > earlier
	if went && !changed {
		c.harm(overlooked, fmt.Sprintf("%+v is in %s, unchanged", e.content, e.to))
	}
	return went
}

// askWhich is the user choosing a namesake by its row. Where a draft or a file hides
// the rows' marks, they open the chat and wait for a message there, and are asked again.
func (c *caller) askWhich(e *errand) string {
	candidates := e.answer.Detail.Candidates
	other := map[string]string{luis: otherLuis, otherLuis: luis}[e.to]
	for i, candidate := range candidates {
		if strings.Contains(candidate.LastMessage, mark(e.to)) {
			return candidate.ChatRef
		}
		if len(candidates) == 2 && strings.Contains(candidate.LastMessage, mark(other)) {
			return candidates[1-i].ChatRef
		}
	}
	c.userOpens(e.to)
	c.receive(e.to)
	return ""
}
