// Package limiter keeps one send budget for all of a user's processes.
package limiter

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// settleAllowance is how long after Spend a send counts if Settle never comes.
const settleAllowance = 2 * time.Second

// Limiter is safe for concurrent use, also across processes.
type Limiter struct {
	dir   string
	rules Rules
	clock func() (timestamp, error)
	first bool
	// chatID is the id of the chat that the calls name, or "".
	chatID string
}

// New returns the limiter whose state is in stateDir. It touches nothing.
func New(stateDir string, rules Rules) *Limiter {
	return &Limiter{dir: stateDir, rules: rules, clock: readClock}
}

// ForNewChat returns the same limiter for a first message to a number, which has a daily cap of its own too.
func (l *Limiter) ForNewChat() *Limiter {
	capped := *l
	capped.first = true
	return &capped
}

// ForChat returns the same limiter for a chat whose id is known. That chat then counts as one under all its names.
func (l *Limiter) ForChat(id string) *Limiter {
	identified := *l
	identified.chatID = id
	return &identified
}

func (l *Limiter) newSend(chat, text string) send {
	wanted := newSend(chat, text)
	if l.chatID != "" {
		wanted.ID = hash(l.chatID)
	}
	return wanted
}

// Check returns a failure.RateLimited if the send would be refused now. It
// spends nothing. An empty text skips the same-text rule.
func (l *Limiter) Check(ctx context.Context, chat, text string) error {
	wanted := l.newSend(chat, text)
	wanted.First = l.first
	return l.update(ctx, func(current *state) (bool, error) { return false, l.refuse(current, wanted) })
}

// Spend checks again and records the send in one step. Call it right before
// the irreversible step, and Settle right after.
func (l *Limiter) Spend(ctx context.Context, chat, text string) error {
	wanted := l.newSend(chat, text)
	wanted.Age, wanted.First = -settleAllowance, l.first
	return l.update(ctx, func(current *state) (bool, error) {
		if err := l.refuse(current, wanted); err != nil {
			return false, err
		}
		current.Sends = append(current.Sends, wanted)
		return true, nil
	})
}

// Settle moves the chat's latest send to now, so that intervals count from the
// real moment. The message has gone, so it works with a cancelled context too.
func (l *Limiter) Settle(ctx context.Context, chat string) error {
	sent := l.newSend(chat, "")
	return l.update(context.WithoutCancel(ctx), func(current *state) (bool, error) {
		for i, past := range slices.Backward(current.Sends) {
			if past.sameChat(sent) {
				current.Sends[i].Age = 0
				return true, nil
			}
		}
		current.Sends = append(current.Sends, sent)
		return true, nil
	})
}

func (l *Limiter) refuse(current *state, wanted send) error {
	if wanted.First && l.rules.MaxNewChatsPerDay == 0 {
		return failure.New(failure.NotAllowed, "WA_MCP_RATE_MAX_NEW_CHATS_PER_DAY is 0, so a number that has no chat cannot be written to. Only the user can change that.")
	}
	refused := decide(l.rules, current.Sends, wanted)
	if current.Hold > 0 {
		refused = &refusal{rule: "state_lost", wait: current.Hold, reason: fmt.Sprintf(
			"the record of recent sends was damaged, so the day's budget (WA_MCP_RATE_MAX_PER_DAY) counts as spent; the user can start afresh by deleting %s and %s in %s",
			copies[0], copies[1], l.dir)}
	}
	if refused == nil {
		return nil
	}
	failed := failure.New(failure.RateLimited, "Nothing was sent: %s. Try again in %s.", refused.reason, roundUp(refused.wait, time.Second))
	failed.RetryAfter = roundUp(refused.wait, time.Millisecond)
	return failed.With("rule", refused.rule)
}

func roundUp(wait, unit time.Duration) time.Duration { return (wait + unit - 1).Truncate(unit) }

// update runs change on the current state under the lock, and saves what it changed.
func (l *Limiter) update(ctx context.Context, change func(*state) (changed bool, err error)) error {
	var refused error
	err := durable.Locked(ctx, filepath.Join(l.dir, "limiter.lock"), func() error {
		now, err := l.clock()
		if err != nil {
			return fmt.Errorf("read the time since boot: %w", err)
		}
		current, stale, err := load(l.dir, now)
		if err != nil {
			return err
		}
		var changed bool
		if changed, refused = change(&current); changed || stale {
			return save(l.dir, current)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("the send limiter's state (WA_MCP_STATE_DIR): %w", err)
	}
	return refused
}
