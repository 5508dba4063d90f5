package outbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
)

// Leftover is what a send has done to a chat's composer.
type Leftover struct {
	Chat string `json:"chat"`
	// Holding is the id of a message that tells the chat from its namesakes.
	Holding string `json:"holding,omitempty"`
	// Namesake is set when nothing says which of them this was.
	Namesake bool `json:"namesake,omitempty"`
	// Typed has what the composer may hold of ours, longest first. It has two
	// entries while a keystroke is on its way.
	Typed []string `json:"typed"`
	// Draft is the user's text that was cleared to make room.
	Draft string `json:"draft,omitempty"`
	// Quoting is set when the send has put a quoted message over the composer.
	Quoting bool `json:"quoting,omitempty"`
	// Text is the whole message or caption, and Attaching is set when it goes with a file.
	Text      string `json:"text,omitempty"`
	Attaching bool   `json:"attaching,omitempty"`
	// AttemptAt is the At of the send's attempt, once its button may have been pressed.
	AttemptAt time.Time `json:"attemptAt,omitzero"`
}

// Undo returns what a composer that holds current should hold had the send
// never begun, and whether any of current was ours.
func (l Leftover) Undo(current string) (restored string, found bool) {
	for _, typed := range l.Typed {
		// WhatsApp trims a draft when it stores it.
		for _, form := range []string{typed, strings.TrimSpace(typed)} {
			if rest, ok := strings.CutPrefix(current, form); ok && form != "" {
				return l.Draft + rest, true
			}
		}
	}
	if l.Namesake || strings.HasPrefix(strings.TrimSpace(current), strings.TrimSpace(l.Draft)) {
		return current, false
	}
	return l.Draft + current, false
}

// Later is the record as another process should take it. By then a text that
// merely begins like ours may be all the user's.
func (l Leftover) Later(current string) Leftover {
	l.Typed = slices.DeleteFunc(slices.Clone(l.Typed), func(typed string) bool {
		return strings.TrimSpace(typed) != strings.TrimSpace(current)
	})
	return l
}

func (o *Outbox) leftoversPath() string { return filepath.Join(o.dir, "composing.json") }

// Leftovers returns what is recorded for the chats with a name.
func (o *Outbox) Leftovers(chat string) ([]Leftover, error) {
	leftovers, err := load[Leftover](o.leftoversPath())
	// The header shows a name with its spaces collapsed.
	return slices.DeleteFunc(leftovers, func(leftover Leftover) bool { return !chatname.SameTitle(leftover.Chat, chat) }), err
}

// SaveLeftover replaces the chat's record. Call it before touching the composer.
func (o *Outbox) SaveLeftover(leftover Leftover) error {
	return update(o.leftoversPath(), leftover.replaceIn)
}

// SaveKeystroke is SaveLeftover without the wait for the disk. The record survives
// a kill all the same, and a power cut ends the browser and its text box too.
func (o *Outbox) SaveKeystroke(leftover Leftover) error {
	return updateWith(o.leftoversPath(), leftover.replaceIn, func(path string, content []byte) error {
		if err := os.WriteFile(path+".new", content, 0o600); err != nil {
			return err
		}
		return robustio.Rename(path+".new", path)
	})
}

func (l Leftover) replaceIn(all []Leftover) []Leftover {
	return append(slices.DeleteFunc(all, l.sameChat), l)
}

// DropLeftover records that the chat's composer holds nothing of ours.
func (o *Outbox) DropLeftover(leftover Leftover) error {
	return update(o.leftoversPath(), func(all []Leftover) []Leftover { return slices.DeleteFunc(all, leftover.sameChat) })
}

func (l Leftover) sameChat(other Leftover) bool {
	return l.Chat == other.Chat && l.Holding == other.Holding
}
