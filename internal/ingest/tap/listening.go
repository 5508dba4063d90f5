package tap

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// batchSize keeps each visit to the page's main thread to a few milliseconds.
	batchSize = 1000
	// gatherFor lets a burst share its writes. A message after a quiet time does not wait.
	gatherFor = 500 * time.Millisecond
	// abandonAfter is how long the page's listener outlives a tap that has died.
	abandonAfter = 30 * time.Second
	// farewell is the time for the last batch and for taking the listener out.
	farewell = 3 * time.Second
)

// listening is one listener in one document. Whatever interrupts it, the next
// one starts from what the page holds and records what that does not cover.
type listening struct {
	*run
	page *jsbundle.Page

	state   string
	offline bool
	// checked and taken are wall-clock times, which go on during a suspend.
	checked, taken time.Time
	// inStep is false until the gaps are recorded, and from asking for a batch until it is dealt with.
	inStep bool
	// again names the chats of the last batch that could not be stored.
	again []string
	// unstored is why, until the queue has once been emptied without a failure.
	unstored error
	warned   map[string]bool
}

func (l *listening) now() time.Time { return l.Archive.Now().Round(0) }

// listen always ends with an error.
func (l *listening) listen(ctx context.Context) error {
	if err := l.checkWindow(ctx); err != nil {
		return err
	}
	size, err := l.tap.Check(ctx)
	if err != nil {
		return err
	}
	if size.Chats == 0 && l.state != jsbundle.StateReady {
		return errState(l.state)
	}
	l.taken, l.warned = l.now(), map[string]bool{}
	holdings, err := l.tap.Start(ctx, jsbundle.TapSettings{
		Direct: l.DirectChats, Since: l.since.Unix(), Capacity: l.Limits.Capacity, AbandonMs: abandonAfter.Milliseconds(),
	})
	if err != nil {
		return err
	}
	defer l.stop(ctx)
	// Gaps go first: once newer messages are stored, nothing would show the hole.
	if err := l.recordGaps(ctx, holdings); err != nil {
		return err
	}
	l.inStep = true
	for {
		more, err := l.drain(ctx)
		if err == nil && (!more || l.unstored != nil) {
			err = l.await(ctx)
		}
		if err != nil {
			return err
		}
	}
}

func (l *listening) checkWindow(ctx context.Context) error {
	view, err := l.page.Window(ctx)
	if err != nil {
		return err
	}
	wasOffline := l.offline
	l.state, l.offline, l.checked = view.State, view.Offline, l.now()
	if !receives(view.State) {
		return errState(view.State)
	}
	if wasOffline && !view.Offline {
		return errOffline
	}
	return nil
}

var errOffline = errors.New("WhatsApp has no connection") //nolint:staticcheck // A name.

// await returns when the page has news or the next check is due.
func (l *listening) await(ctx context.Context) error {
	if err := wait.Pause(ctx, min(gatherFor, l.Limits.CheckEvery)-l.now().Sub(l.taken).Abs()); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, l.Limits.CheckEvery-l.now().Sub(l.checked).Abs())
	defer cancel()
	if err := l.tap.Wait(limited); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

// drain stores one batch. The next one acknowledges it to the page.
func (l *listening) drain(ctx context.Context) (more bool, _ error) {
	if l.now().Sub(l.taken) > abandonAfter {
		return false, errors.New("the tap or the computer was suspended")
	}
	audit := l.now().Sub(l.checked).Abs() >= l.Limits.CheckEvery
	if audit {
		if err := l.checkWindow(ctx); err != nil {
			return false, err
		}
	}
	l.taken, l.inStep = l.now(), false
	batch, err := l.tap.Take(ctx, jsbundle.TapRequest{Again: l.again, Limit: batchSize, Audit: audit})
	if err != nil {
		return false, err
	}
	if batch.Ended != "" {
		return false, errors.New(batch.Ended)
	}
	if err := l.noteTrouble(ctx, batch); err != nil {
		return false, err
	}
	// A batch that has left the page is stored, even while the tap is being stopped.
	if l.again, err = l.store(context.WithoutCancel(ctx), batch.Chats); err != nil || !batch.More {
		l.unstored = err
	}
	l.inStep = true
	switch problem := l.problem(); {
	case batch.Outdated != "":
		return false, changedError{errChanged(batch.Outdated)}
	case problem != nil:
		l.health.broken(problem.Error())
	case !batch.More:
		l.strangeSince = time.Time{}
		l.health.working(l.taken)
	}
	return batch.More, nil
}

func (l *listening) problem() error {
	if l.offline {
		return cmp.Or(l.unstored, errOffline)
	}
	return l.unstored
}

// noteTrouble makes a gap of a new message that could not be read.
func (l *listening) noteTrouble(ctx context.Context, batch jsbundle.TapBatch) error {
	for _, warning := range batch.Warnings {
		l.warnOnce(warning)
	}
	lost := false
	for _, message := range batch.Unreadable {
		l.warnOnce("a message in the page cannot be read: " + message.Why)
		lost = lost || message.Live
	}
	if !lost {
		return nil
	}
	return coverage.RecordGap(ctx, l.Archive, coverage.AllGroups, coverage.Gap{
		From: l.health.capture.CapturedUntil(), To: l.taken.Add(time.Second), Reason: "a message in the page could not be read",
	})
}

func (l *listening) warnOnce(warning string) {
	if !l.warned[warning] {
		l.warned[warning] = true
		slog.Warn(warning)
	}
}

// stop takes the listener out. If the page cannot be reached, it leaves by itself.
func (l *listening) stop(ctx context.Context) {
	stopping := ctx.Err() != nil
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewell)
	defer cancel()
	var err error
	// Asking for another batch would acknowledge one that never arrived.
	if stopping && l.inStep {
		_, err = l.drain(ctx)
	}
	if err = errors.Join(err, l.tap.Stop(ctx)); err != nil {
		slog.Debug("could not take leave of the page", "error", err)
	}
}
