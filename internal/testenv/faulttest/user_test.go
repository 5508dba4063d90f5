package faulttest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

func (r *rig) byHand(act func(context.Context) error) {
	r.hands.Lock()
	defer r.hands.Unlock()
	r.check(act(context.Background()))
}

// awaitUser returns once the user has finished what they are doing.
func (r *rig) awaitUser() { r.byHand(func(context.Context) error { return nil }) }

func (r *rig) userOpens(chat string) {
	r.byHand(func(ctx context.Context) error {
		r.tell("the user opens %q", chat)
		return r.window.UserOpen(ctx, chat)
	})
}

func (r *rig) reload() { r.byHand(r.window.Reload) }

func (r *rig) setWindow(window standin.Window) {
	r.byHand(func(ctx context.Context) error {
		r.focusTaken = r.focusTaken || window.Dialog
		return r.window.SetWindow(ctx, window)
	})
}

// sentence is text of the user's, which must stay whole and in its chat.
type sentence struct {
	text string
	// chats has the chat that was open just before its first key, and the one just after.
	chats []string
	// cutShort is set when a busy machine made the user pause. text then has the keys before the pause.
	cutShort bool
}

// longestGap is the pause after which the product may take it that the user has stopped.
const longestGap = time.Second

// userTypes presses the first key of a sentence that occurs nowhere else, and goes on in the
// background. The keys go wherever the focus is. It returns false if the user sees no box to type in.
func (r *rig) userTypes(gap time.Duration) bool {
	ctx := context.Background()
	r.hands.Lock()
	before := r.truth().OpenChat
	if before == "" || (r.focusTaken && r.window.UserType(ctx, "") != nil) {
		r.hands.Unlock()
		return false
	}
	r.focusTaken = false
	r.mutex.Lock()
	text := fmt.Sprintf("{%d a}", len(r.story))
	r.mutex.Unlock()
	r.tell("the user begins %s in %s", text, before)
	last := time.Now()
	r.check(r.window.UserPress(ctx, text[:1]))
	typed := sentence{text: text[:1], chats: append([]string{before}, r.shownChats()...)}
	r.background.Go(func() {
		defer r.hands.Unlock()
		for _, key := range text[1:] {
			time.Sleep(time.Until(last.Add(gap)))
			pressed := time.Now()
			r.check(r.window.UserPress(ctx, string(key)))
			if typed.cutShort = time.Since(last) >= longestGap; typed.cutShort {
				break
			}
			typed.text, last = typed.text+string(key), pressed
		}
		r.tell("the user has typed %+v", typed)
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.sentences = append(r.sentences, typed)
	})
	return true
}

// shownChats returns the open chat. A forward opens its target unseen, under a dialog,
// so the user may then mean its source.
func (r *rig) shownChats() []string {
	truth := r.truth()
	chats, previous := []string{truth.OpenChat}, r.firstChat
	for _, open := range truth.Did(standin.ActionOpen) {
		if chats = chats[:1]; open.Value == "forward" {
			chats = append(chats, previous)
		}
		previous = open.ChatID
	}
	return chats
}

const usersFile = "del usuario.txt"

// userAttaches drops a file on the open chat, looks at it for a while in the background,
// and discards it. It must be there until then. It returns false if no chat took the file.
func (r *rig) userAttaches(length time.Duration) bool {
	ctx := context.Background()
	waiting := func() bool { return slices.Contains(r.truth().Attached, usersFile) }
	r.hands.Lock()
	if r.window.UserAttach(ctx, usersFile) != nil || !waiting() {
		r.hands.Unlock()
		return false
	}
	r.tell("the user has attached a file")
	r.after(length, func() {
		defer r.hands.Unlock()
		if !waiting() {
			r.harm(lostAttachment, "the user's file has gone from the preview")
		}
		r.tell("the user discards the preview")
		r.focusTaken = true
		r.check(r.window.UserDiscard(ctx))
	})
	return true
}

// userChangesLast edits or deletes the newest message that was sent, as from the phone. It returns false if there is none.
func (r *rig) userChangesLast(deletes bool) bool {
	record := r.truth().Sent
	if len(record) == 0 {
		return false
	}
	last := record[len(record)-1]
	r.mutex.Lock()
	again := slices.Contains(r.changed, last)
	r.changed = append(r.changed, last)
	r.mutex.Unlock()
	switch {
	case again:
		return false
	case deletes:
		r.check(r.window.Revoke(context.Background(), last.ChatID, last.MessageID))
	default:
		r.check(r.window.Edit(context.Background(), last.ChatID, last.MessageID, "mejor no"+mark(last.ChatID)))
	}
	return true
}
