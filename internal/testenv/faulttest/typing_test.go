package faulttest

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/testbinary"
)

var sentencesPerTool = flag.Int("sentences", 1, "how many sentences the user types during each tool in TestTypingDuringEveryTool")

const picture = "PICTURE"

func plainCall(tool string, a arguments) func(*rig, int) *errand {
	return func(*rig, int) *errand { return &errand{tool: tool, arguments: a} }
}

func callInClub(tool string) func(*rig, int) *errand {
	return func(*rig, int) *errand { return inChat(tool, club) }
}

// windowCalls makes the nth call of each tool that touches the window. A key begins with the tool's name.
var windowCalls = map[string]func(r *rig, nth int) *errand{
	"list_chats":       plainCall("list_chats", arguments{}),
	"get_unread":       plainCall("get_unread", arguments{Archived: new(true)}),
	"search_contacts":  plainCall("search_contacts", arguments{Query: "Ana"}),
	"wait_for_message": plainCall("wait_for_message", arguments{TimeoutSeconds: 1}),
	"read_messages":    callInClub("read_messages"),
	"read_draft":       callInClub("read_draft"),
	"get_group_info":   callInClub("get_group_info"),
	"mark_unread":      callInClub("mark_unread"),
	"update_chat": func(_ *rig, nth int) *errand {
		e := inChat("update_chat", club)
		e.Muted = new(nth%2 == 0)
		return e
	},
	"wait_for_message in a chat": func(*rig, int) *errand {
		e := inChat("wait_for_message", club)
		e.TimeoutSeconds = 1
		return e
	},
	"download_media": func(r *rig, _ int) *errand {
		e := inChat("download_media", club)
		e.MessageID = r.dataID(club, picture)
		return e
	},
	"clear_draft": func(r *rig, nth int) *errand {
		r.setDraft(club, fmt.Sprintf("{borrador %d}", nth))
		return inChat("clear_draft", club)
	},
	"set_draft": func(r *rig, nth int) *errand {
		r.setDraft(club, fmt.Sprintf("{borrador %d}", nth))
		e := inChat("set_draft", club).clearing()
		e.Text = "nuevo"
		return e
	},
	"send_message":         func(_ *rig, nth int) *errand { return message(club, fmt.Sprint("a ", nth)) },
	"send_message a reply": func(r *rig, nth int) *errand { return r.reply(message(club, fmt.Sprint("a", nth)), 0) },
	"send_file":            func(r *rig, nth int) *errand { return r.file(club, fmt.Sprint(nth, ".txt"), "mira") },
	"edit_message":         func(r *rig, nth int) *errand { return r.edit(club, fmt.Sprint(nth)) },
	"delete_message":       func(r *rig, nth int) *errand { return r.deletion(club, fmt.Sprint(nth), "") },
	"forward_message":      func(r *rig, nth int) *errand { return r.forward(club, ana, fmt.Sprint(nth), "") },
	"react_to_message": func(r *rig, nth int) *errand {
		// Each message gets each emoji once.
		id := seeded(club, callers+nth/len(emoji))
		if nth%len(emoji) == 0 {
			_, err := r.window.Receive(r.Context(), club, standin.Message{ID: id, Text: id})
			r.check(err)
		}
		return r.reaction(club, callers+nth/len(emoji), emoji[nth%len(emoji)])
	},
}

func (r *rig) setDraft(chat, text string) {
	r.check(r.window.UpdateChat(r.Context(), chat, func(c *standin.Chat) { c.Draft = text }))
	if text != "" {
		r.sentences = append(r.sentences, sentence{text: text, chats: []string{chat}})
	}
}

// playTyping calls one tool again and again. The first call is left alone and tells how many commands
// it has. During each later one, the user begins a sentence at a command from another part of the call.
func playTyping(t *testing.T, round int, name string, total *tally) {
	scenario := standin.Scenario{Generation: generation(round + int(*seed)), Chats: []standin.Chat{newChat(mariana), newChat(ana), newChat(club), newChat(carlos)}}
	scenario.Chats[2].Messages = append(scenario.Chats[2].Messages, standin.Message{ID: picture, Kind: standin.KindImage})
	scenario.Chats[3].Archived = true
	// Only a download by the rows can get in the user's way.
	scenario.Faults.Missing = []string{"WAWebDownloadManager"}
	r := newRig(t, scenario, unlimited)
	c, d := r.newCaller("a", round%4 < 2), newDealer(round, 0, total)
	length := 0
	for nth, typed := 0, 0; typed < *sentencesPerTool && !t.Failed(); nth++ {
		// The user has read the agent's chat, and is mostly in another.
		r.userOpens(club)
		users := mariana
		if nth%5 == 4 {
			users = club
		}
		r.userOpens(users)
		at, gap := -1, time.Duration(30+d.IntN(300))*time.Millisecond
		if nth > 0 {
			at = (typed*length + d.IntN(length)) / *sentencesPerTool
		}
		e, seen, began := windowCalls[name](r, nth), 0, false
		e.agrees = true
		e.watch = func(try int, _ *caller) func(moment) {
			return func(m moment) {
				if try > 0 {
					return
				}
				if seen++; nth > 0 && seen > at && !began {
					c.tell("a meets typing at %s", m)
					began = c.userTypes(gap)
				}
			}
		}
		if c.run(e); !e.answer.OK {
			t.Errorf("the call ended with %+v", e.answer)
		}
		r.judge()
		switch {
		case began:
			typed++
			total.add("sentences during "+name, 1)
		case nth > 3*(*sentencesPerTool+2):
			t.Fatal("the user seldom had a chat to type in")
		default:
			length = seen
		}
		total.addSentences(r.sentences)
		r.sentences = nil
		r.setDraft(club, "")
		r.setDraft(mariana, "")
	}
}

func TestTypingDuringEveryTool(t *testing.T) {
	t.Parallel()
	total := newTally()
	t.Cleanup(func() { t.Logf("seed %d:%s", *seed, total) })
	for round, name := range slices.Sorted(maps.Keys(windowCalls)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			playTyping(t, round, name, total)
		})
	}
}

func TestEveryWindowToolMeetsTheTypingUser(t *testing.T) {
	t.Parallel()
	c := &caller{rig: &rig{T: t, binary: testbinary.Path(t), stateDir: t.TempDir(), filesDir: t.TempDir(), limits: unlimited}, wire: &wire{port: 1}}
	c.check(c.startServer())
	defer c.stopServer()
	var listed struct {
		Tools []struct {
			Name        string
			Annotations struct{ OpenWorldHint bool }
		}
	}
	c.check(json.Unmarshal(c.request(t.Context(), "tools/list", "{}"), &listed))
	if len(listed.Tools) == 0 {
		t.Fatal("no tools are listed")
	}
	// These send no input to the page, but for transcribe_audio, which gets its file as download_media does.
	onlyLook := []string{"whatsapp_status", "take_screenshot", "find_messages", "transcribe_audio"}
	for _, tool := range listed.Tools {
		if tool.Annotations.OpenWorldHint && windowCalls[tool.Name] == nil && !slices.Contains(onlyLook, tool.Name) {
			t.Errorf("add %s to windowCalls", tool.Name)
		}
	}
}
