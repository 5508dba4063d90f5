package outbox

import (
	"path/filepath"
	"slices"
	"strings"
)

// Leftover is what a send has done to a chat's composer.
type Leftover struct {
	Chat string `json:"chat"`
	// Namesake is set when the name alone does not say which chat this was.
	Namesake bool `json:"namesake,omitempty"`
	// Typed has what the composer may hold of ours, longest first. It has two
	// entries while a keystroke is on its way.
	Typed []string `json:"typed"`
	// Draft is the user's text that was cleared to make room.
	Draft string `json:"draft,omitempty"`
	// Quoting is set when the send has put a quoted message over the composer.
	Quoting bool `json:"quoting,omitempty"`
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
	if l.Namesake || strings.HasPrefix(current, l.Draft) {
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

// Leftover returns what is recorded for a chat, or nil.
func (o *Outbox) Leftover(chat string) (*Leftover, error) {
	leftovers, err := load[Leftover](o.leftoversPath())
	if i := slices.IndexFunc(leftovers, inChat(chat)); i >= 0 {
		return &leftovers[i], nil
	}
	return nil, err
}

// SaveLeftover replaces the chat's record. Call it before touching the composer.
func (o *Outbox) SaveLeftover(leftover Leftover) error {
	return update(o.leftoversPath(), func(all []Leftover) []Leftover {
		return append(slices.DeleteFunc(all, inChat(leftover.Chat)), leftover)
	})
}

// DropLeftover records that the chat's composer holds nothing of ours.
func (o *Outbox) DropLeftover(chat string) error {
	return update(o.leftoversPath(), func(all []Leftover) []Leftover { return slices.DeleteFunc(all, inChat(chat)) })
}

func inChat(chat string) func(Leftover) bool {
	return func(leftover Leftover) bool { return leftover.Chat == chat }
}
