// Package dm answers questions about the archive that listed people send by
// direct message: each once, in the chat that it came from.
package dm

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// maxWaiting is how many unanswered questions one chat may have.
const maxWaiting = 20

// Options connect a Responder to the rest of the program.
type Options struct {
	StateDir string
	Askers   []config.Asker
	Trigger  config.Trigger
	Archive  *archive.Archive
	Answer   func(context.Context, Question) (assistant.Answer, error)
	Send     func(context.Context, whatsapp.Outgoing) (whatsapp.Sent, error)
	Now      func() time.Time
}

// Question is what a listed person asks.
type Question struct {
	Text string
	// Groups is what they may see.
	Groups access.Policy
	// AskerIDs is their WhatsApp ids, and nil for the user.
	AskerIDs []string
	// Last is their question before this one, unless that is old.
	Last assistant.Memory
}

// Responder takes messages from the tap, and replies on a goroutine of its own.
type Responder struct {
	options Options
	path    string
	lock    *flock.Flock
	wake    chan struct{}

	mutex  sync.Mutex
	ledger ledger
}

// Open makes this process the only one that answers, and loads the questions
// that an earlier one left unanswered.
func Open(options Options) (*Responder, error) {
	if err := os.MkdirAll(options.StateDir, 0o700); err != nil {
		return nil, err
	}
	r := &Responder{
		options: options, path: filepath.Join(options.StateDir, "dm.json"),
		lock: flock.New(filepath.Join(options.StateDir, "dm.lock")), wake: make(chan struct{}, 1),
	}
	locked, err := r.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("another `archive run --assistant` is already answering (%s); stop that one first", r.lock.Path())
	}
	if r.ledger, err = load(r.path, options.Now()); err == nil {
		r.dropRevoked()
		err = r.save()
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close lets another process answer.
func (r *Responder) Close() error { return r.lock.Unlock() }

// dropRevoked keeps a reply from outliving the permission that it was made under.
func (r *Responder) dropRevoked() {
	for _, q := range r.ledger.Questions {
		if !q.Done && !slices.ContainsFunc(r.options.Askers, func(asker config.Asker) bool {
			return asker.ID == q.Asker && slices.Equal(asker.Groups, q.Groups)
		}) {
			slog.Warn("a question stays unanswered, because WA_MCP_DM_ALLOW has changed for its sender", "chat", q.ChatName)
			q.finish()
		}
	}
}

// Hear takes a chat's messages, in any state and any number of times. It waits for no reply.
func (r *Responder) Hear(chat jsbundle.TapChat, messages []jsbundle.TapMessage) {
	asker, listed := askerOf(r.options.Askers, chat)
	if !listed {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	changed := false
	for _, message := range messages {
		changed = r.hear(asker, chat, message) || changed
	}
	if !changed {
		return
	}
	if err := r.save(); err != nil {
		slog.Error("a question would not survive a restart", "error", err)
	}
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *Responder) hear(asker config.Asker, chat jsbundle.TapChat, message jsbundle.TapMessage) (changed bool) {
	waiting := 0
	for _, q := range r.ledger.Questions {
		// The id alone decides: a person's chat can change from one of their ids to the other.
		if q.MessageID == message.ID && q.Asker == asker.ID {
			withdrawn := message.Deleted && !q.Done
			if withdrawn {
				q.finish()
			}
			return withdrawn
		}
		if q.ChatID == chat.ID && !q.Done {
			waiting++
		}
	}
	text, triggered := afterTrigger(message.Body, r.options.Trigger)
	if !triggered || !isQuestion(chat, message, r.ledger.Since, r.options.Now()) {
		return false
	}
	if waiting >= maxWaiting {
		slog.Warn("ignoring a question, because too many of this chat's are waiting", "chat", chat.Name, "waiting", waiting)
		return false
	}
	r.ledger.Questions = append(r.ledger.Questions, &question{
		ChatID: chat.ID, ChatName: chat.Name, MessageID: message.ID, TS: message.TS, Asker: asker.ID, Groups: asker.Groups, Text: text,
		Aliases: chat.Aliases,
	})
	return true
}

// save forgets the answered questions that are far too old to be taken again.
// The caller holds the mutex.
func (r *Responder) save() error {
	r.ledger.Questions = slices.DeleteFunc(r.ledger.Questions, func(q *question) bool { return q.Done && r.age(q) > maxWait })
	maps.DeleteFunc(r.ledger.Last, func(_ string, last lastQuestion) bool { return r.options.Now().Sub(time.Unix(last.TS, 0)) > maxWait })
	return r.ledger.save(r.path)
}

func (r *Responder) age(q *question) time.Duration { return r.options.Now().Sub(time.Unix(q.TS, 0)) }
