package outbox

import (
	"path/filepath"
	"slices"
	"time"
)

const (
	keyLifetime = 7 * 24 * time.Hour
	// After this long, the same text without a key is a new message.
	repeatWindow = time.Hour
)

// Attempt is a send whose button may have been pressed.
type Attempt struct {
	// Key is the caller's idempotency key, or "".
	Key string `json:"key,omitempty"`
	Subject
	At       time.Time `json:"at"`
	Baseline Baseline  `json:"baseline"`
	// Holding is the id of a message that tells the chat from its namesakes.
	Holding string `json:"holding,omitempty"`
	// Receipt is nil until the message has been seen in the chat.
	Receipt *Receipt `json:"receipt,omitempty"`
	// NotTaken is set when the text or file was found still unsent after the click.
	NotTaken bool `json:"notTaken,omitempty"`
	// Uncertain is set when a caller has been told that nobody can say whether it went.
	Uncertain bool `json:"uncertain,omitempty"`
	// AnsweredAt is when a caller without a key was told that it went.
	AnsweredAt time.Time `json:"answeredAt,omitzero"`
}

// Subject stands for a message's chat and content.
type Subject struct {
	// Digest has the chat as the caller named it. Also has it by its title and by its id.
	Digest string   `json:"digest"`
	Also   []string `json:"also,omitempty"`
	// ChatID tells namesakes apart, where it is known.
	ChatID string `json:"chatId,omitempty"`
}

// Is reports whether both are one message, however each named the chat.
func (s Subject) Is(other Subject) bool {
	if s.ChatID != "" && other.ChatID != "" && s.ChatID != other.ChatID {
		return false
	}
	has := func(digest string) bool { return digest == other.Digest || slices.Contains(other.Also, digest) }
	return has(s.Digest) || slices.ContainsFunc(s.Also, has)
}

// Baseline describes the end of a chat just before a send, so that an earlier
// message with the same text is not taken for the new one.
type Baseline struct {
	// Since is the time of the chat's newest message, and Alike is how many
	// messages from that minute look like the one being sent.
	Since int64 `json:"since"`
	Alike int   `json:"alike"`
	// Last identifies the newest message, unless it is one of those.
	Last string `json:"last,omitempty"`
}

// Receipt is the proof of a send.
type Receipt struct {
	MessageID string    `json:"messageId"`
	ChatID    *string   `json:"chatId"`
	Status    string    `json:"status"`
	SentAt    time.Time `json:"sentAt"`
	// PreviousDraft is the user's text that the message displaced.
	PreviousDraft string `json:"previousDraft,omitempty"`
}

func (a Attempt) same(other Attempt) bool { return a.Digest == other.Digest && a.At.Equal(other.At) }

func (o *Outbox) attemptsPath() string { return filepath.Join(o.dir, "attempts.json") }

// Earlier returns the attempt with this key or else a recent one with this
// subject that no caller knew to have gone when this call arrived, or nil.
func (o *Outbox) Earlier(key string, subject Subject, arrived time.Time) (*Attempt, error) {
	attempts, err := load[Attempt](o.attemptsPath())
	i := slices.IndexFunc(attempts, func(a Attempt) bool { return key != "" && a.Key == key })
	if i < 0 {
		i = slices.IndexFunc(attempts, func(a Attempt) bool {
			if !a.Is(subject) || arrived.Sub(a.At) >= repeatWindow {
				return false
			}
			if a.Receipt == nil {
				// A new key is the user's word that an uncertain message should be sent.
				return !a.Uncertain || key == ""
			}
			return a.Key == "" && key == "" && (a.AnsweredAt.IsZero() || arrived.Before(a.AnsweredAt))
		})
	}
	if i < 0 {
		return nil, err
	}
	return &attempts[i], nil
}

// SentAfter returns the ids of the messages that attempts after a time are known to have sent.
func (o *Outbox) SentAfter(at time.Time) (ids []string, err error) {
	attempts, err := load[Attempt](o.attemptsPath())
	for _, a := range attempts {
		if a.Receipt != nil && a.At.After(at) {
			ids = append(ids, a.Receipt.MessageID)
		}
	}
	return ids, err
}

// SaveAttempt records an attempt, or its receipt, and forgets expired ones.
func (o *Outbox) SaveAttempt(attempt Attempt) error {
	return update(o.attemptsPath(), func(all []Attempt) []Attempt {
		all = slices.DeleteFunc(all, func(a Attempt) bool {
			age := attempt.At.Sub(a.At)
			return (a.same(attempt) && (a.Key == attempt.Key || a.Key == "")) || age > keyLifetime || (a.Key == "" && age > repeatWindow)
		})
		for i := range all {
			if all[i].same(attempt) {
				all[i].Receipt, all[i].Uncertain = attempt.Receipt, attempt.Uncertain // One message, asked for under two keys.
			}
		}
		return append(all, attempt)
	})
}

// MarkNotTaken sets NotTaken on the attempt made at a time.
func (o *Outbox) MarkNotTaken(at time.Time) error {
	return update(o.attemptsPath(), func(all []Attempt) []Attempt {
		for i := range all {
			all[i].NotTaken = all[i].NotTaken || all[i].At.Equal(at)
		}
		return all
	})
}

// DropAttempt records that an attempt sent nothing.
func (o *Outbox) DropAttempt(attempt Attempt) error {
	return update(o.attemptsPath(), func(all []Attempt) []Attempt { return slices.DeleteFunc(all, attempt.same) })
}
