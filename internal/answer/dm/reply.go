package dm

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

const (
	// maxWait is how long a reply waits for its turn.
	maxWait = 48 * time.Hour
	// Each try can switch the user's open chat, so the pause between tries grows.
	firstRetry = time.Second
	lastRetry  = 5 * time.Minute
)

// Run replies until ctx ends. A chat's replies go in order, and one chat that
// has to wait does not hold up another.
func (r *Responder) Run(ctx context.Context) {
	for ctx.Err() == nil {
		q, wait := r.next()
		if q != nil {
			r.recordOutcome(ctx, q, r.reply(ctx, q))
			continue
		}
		select {
		case <-ctx.Done():
		case <-r.wake:
		case <-time.After(wait):
		}
	}
}

// next returns a question whose turn has come, or else the time until one's may.
func (r *Responder) next() (*question, time.Duration) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	wait, blocked := maxWait, map[string]bool{}
	for _, q := range r.ledger.Questions {
		if q.Done || blocked[q.ChatID] {
			continue
		}
		left := q.notBefore.Sub(r.options.Now())
		if left <= 0 {
			return q, 0
		}
		wait, blocked[q.ChatID] = min(wait, left), true
	}
	return nil, wait
}

var errTooLate = errors.New("it has waited for two days")

func (r *Responder) reply(ctx context.Context, q *question) error {
	r.mutex.Lock()
	asked, last := *q, r.ledger.before(q)
	r.mutex.Unlock()
	if r.age(&asked) > maxWait {
		return errTooLate
	}
	if asked.Reply == "" {
		groups, err := r.policy(asked)
		if err != nil {
			return err
		}
		next := Question{Text: asked.Text, Groups: groups, Last: last}
		if asked.Asker != config.Me {
			next.AskerIDs = append(slices.Clone(asked.Aliases), asked.ChatID)
		}
		answer, err := r.answer(ctx, next)
		if err != nil {
			return err
		}
		asked.Reply = replyPrefix + " " + answer.Text
		r.remember(&asked, answer.Memory)
	}
	if wanted, err := r.storeReply(q, asked.Reply); err != nil || !wanted {
		return err
	}
	sent, err := r.options.Send(ctx, whatsapp.Outgoing{
		To: whatsapp.Address{Name: asked.ChatName, Holding: asked.MessageID}, Text: asked.Reply, Key: asked.key(),
	})
	if err == nil && !sent.Duplicate {
		slog.Info("answered a question", "chat", asked.ChatName)
	}
	return err
}

// answer gives up on a question that causes a panic. It is stored, and would else end the capture at every start.
func (r *Responder) answer(ctx context.Context, q Question) (_ assistant.Answer, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = failure.New(failure.InvalidArgument, "answering panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	return r.options.Answer(ctx, q)
}

// policy shows a direct chat to nobody but the user. A chat of unknown kind may
// be one, so an asker gets it only by its name, never by "*".
func (r *Responder) policy(asked question) (access.Policy, error) {
	if asked.Asker == config.Me {
		return access.Policy{Read: asked.Groups}, nil
	}
	groups, err := r.options.Archive.Groups.List()
	if err != nil {
		return access.Policy{}, err
	}
	// Listing what is allowed also withholds a chat that is imported meanwhile.
	// No folder is "/": it only keeps the list from being empty, which means all.
	allowed := access.Policy{Read: []string{"/"}}
	var withheld []archive.Group
	for _, group := range groups {
		kind, err := r.options.Archive.Groups.Kind(group)
		if err != nil {
			return access.Policy{}, err
		}
		if kind == archive.KindGroup || kind == archive.KindUnknown && len(asked.Groups) > 0 {
			allowed.Read = append(allowed.Read, group.Slug+"/")
		} else {
			withheld = append(withheld, group)
		}
	}
	for _, group := range withheld {
		if allowed.CanRead(group.Aliases()...) { // Its name is spelt like an allowed folder.
			allowed.Deny = append(allowed.Deny, group.Aliases()...)
		}
	}
	return access.Policy{Read: asked.Groups, Within: &allowed}, nil
}

// remember is saved with the reply. A "gracias" between two questions does not part them.
func (r *Responder) remember(q *question, memory assistant.Memory) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if memory.Tool != "" || r.ledger.before(q).Tool == "" {
		r.ledger.Last[q.Asker] = lastQuestion{q.TS, memory}
	}
}

// storeReply stores the reply, unless its question was deleted meanwhile.
func (r *Responder) storeReply(q *question, reply string) (wanted bool, _ error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if q.Done {
		return false, nil
	}
	q.Reply = reply
	return true, r.save()
}

func (r *Responder) recordOutcome(ctx context.Context, q *question, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err != nil {
		if ctx.Err() != nil {
			return
		}
		if wait, again := retryAfter(err, q.failures); again {
			q.notBefore = r.options.Now().Add(wait)
			q.failures++
			slog.Warn("a reply waits", "chat", q.ChatName, "for", wait.Round(time.Millisecond), "reason", err)
			return
		}
		slog.Error("a question stays unanswered", "chat", q.ChatName, "reason", err)
	}
	q.finish()
	if err := r.save(); err != nil {
		slog.Error("could not record an answer; the send's own record prevents a second one", "error", err)
	}
}

// retryAfter gives up only on a failure that waiting cannot fix.
func retryAfter(err error, failures int) (wait time.Duration, again bool) {
	failed, keyed := errors.AsType[*failure.Error](err)
	switch {
	case errors.Is(err, errTooLate), keyed && (failed.Key == failure.NotAllowed || failed.Key == failure.InvalidArgument):
		return 0, false
	case keyed && failed.RetryAfter > 0:
		return failed.RetryAfter, true
	case keyed && (failed.Key == failure.WindowHidden || failed.Key == failure.NotRunning || failed.Key == failure.NotLoggedIn):
		// These tries touch nothing, so the reply can follow soon after the window is back.
		failures = min(failures, 4)
	}
	return min(firstRetry<<min(failures, 16), lastRetry), true
}
