package tap

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// batchSize keeps each visit to the page's main thread to a few milliseconds.
	batchSize = 1000
	// batchInterval lets a burst share its writes. A message after a quiet time does not wait.
	batchInterval = 500 * time.Millisecond
	// abandonAfter is how long the page's listener outlives a tap that has died.
	abandonAfter = 30 * time.Second
	// stopTimeout is the time for the last batch and for taking the listener out.
	stopTimeout = 3 * time.Second
	// loadingTime is how long after a listener's start a chat that appears may be an old one that the page loaded late.
	loadingTime = 10 * time.Minute
)

// listener drives the page's listener until something interrupts it. The next one
// starts from the messages that the page holds, and records a gap for the rest.
type listener struct {
	*run
	page *jsbundle.Page

	// down is the absence that ended at startedAt.
	down      downtime
	startedAt time.Time
	// delivering is set while WhatsApp is still receiving what it missed. Its database then lags behind.
	delivering bool
	// stopFetching is set while files are being fetched.
	stopFetching func()

	state string
	// windowErr is set while WhatsApp is offline or has crashed. Whatever still arrives is stored.
	windowErr error
	// These are the last look at the window and the last batch, by the wall clock, which runs during a suspend.
	checkedAt, takenAt time.Time
	// canTake is false until the gaps are recorded, and while a batch is on its way to the disk.
	canTake bool
	// retryChats names the chats of the last batch that could not be stored.
	retryChats []string
	// storeErr is the last failure to store. It is cleared once the whole queue is stored.
	storeErr error
	warned   map[string]bool
}

func (l *listener) now() time.Time { return l.Archive.Now().Round(0) }

// listen always ends with an error.
func (l *listener) listen(ctx context.Context) error {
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
	l.takenAt, l.warned = l.now(), map[string]bool{}
	held, err := l.tap.Start(ctx, jsbundle.TapSettings{
		Direct: l.DirectChats, Since: l.since.Unix(), Capacity: l.Limits.Capacity, AbandonMs: abandonAfter.Milliseconds(),
	})
	if err != nil {
		return err
	}
	defer l.stop(ctx)
	l.down, l.startedAt = l.downtime(), l.now()
	l.backfill.Attach(l.page)
	if err := l.meet(ctx, held); err != nil {
		return err
	}
	l.backfill.Plan()
	defer l.backfill.Save()
	defer l.fetchFiles(ctx, false)
	l.canTake = true
	for {
		more, err := l.storeBatch(ctx)
		if err != nil {
			return err
		}
		healthy := l.storeErr == nil && l.windowErr == nil
		l.fetchFiles(ctx, healthy)
		switch {
		case more && l.storeErr == nil:
		case healthy && !l.delivering && l.backfill.Due():
			err = l.backfill.Work(ctx, time.Now().Add(min(batchInterval, l.Limits.CheckEvery)))
		default:
			err = l.waitForNews(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// meet takes note of chats before any of their messages is stored, because after that nothing shows that older ones are missing.
func (l *listener) meet(ctx context.Context, holdings []jsbundle.TapHolding) error {
	if l.Met != nil {
		if err := l.Met(ctx, holdings); err != nil {
			return err
		}
	}
	for _, held := range holdings {
		l.backfill.Add(held.PageID, chatOf(held.Chat))
	}
	if l.now().Sub(l.startedAt) > loadingTime {
		return nil
	}
	return l.recordGaps(ctx, l.down, holdings)
}

// fetchFiles starts or stops the goroutine that fetches files.
func (l *listener) fetchFiles(ctx context.Context, on bool) {
	if on && l.stopFetching == nil {
		ctx, cancel := context.WithCancel(ctx)
		var fetching sync.WaitGroup
		fetching.Go(func() { l.files.Fetch(ctx, l.page) })
		l.stopFetching = func() {
			cancel()
			fetching.Wait()
		}
	} else if !on && l.stopFetching != nil {
		l.stopFetching()
		l.stopFetching = nil
	}
}

func (l *listener) checkWindow(ctx context.Context) error {
	view, err := l.page.Window(ctx)
	if err != nil {
		return err
	}
	l.state, l.checkedAt = view.State, l.now()
	if !receivesMessages(view.State) {
		return errState(view.State)
	}
	summary, err := store.Summarize(ctx, l.page)
	if err != nil {
		return err
	}
	before := l.windowErr
	switch {
	case view.State == jsbundle.StateCrashed:
		l.windowErr = errState(view.State)
	case summary.Offline(view):
		l.windowErr = errOffline
	default:
		// When the trouble is over, a new listener has to look for gaps.
		return before
	}
	return nil
}

var errOffline = errors.New("WhatsApp has no connection") //nolint:staticcheck // It starts with a proper name.

// waitForNews returns when the page has news, the next check is due, or a failed write is to be tried again.
func (l *listener) waitForNews(ctx context.Context) error {
	if err := wait.Pause(ctx, min(batchInterval, l.Limits.CheckEvery)-l.now().Sub(l.takenAt).Abs()); err != nil {
		return err
	}
	limit := l.Limits.CheckEvery - l.now().Sub(l.checkedAt).Abs()
	if l.storeErr != nil {
		limit = min(limit, batchInterval)
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := l.tap.Wait(limited); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

// storeBatch stores one batch. The next one acknowledges it to the page.
func (l *listener) storeBatch(ctx context.Context) (more bool, _ error) {
	if l.now().Sub(l.takenAt) > abandonAfter {
		return false, errors.New("the tap or the computer was suspended")
	}
	audit := l.now().Sub(l.checkedAt).Abs() >= l.Limits.CheckEvery
	if audit {
		if err := l.checkWindow(ctx); err != nil {
			return false, err
		}
	}
	l.takenAt, l.canTake = l.now(), false
	batch, err := jsbundle.TakeAs[pageBatch](ctx, l.tap, jsbundle.TapRequest{Again: l.retryChats, Limit: batchSize, Audit: audit})
	if err != nil {
		return false, err
	}
	if batch.Ended != "" {
		return false, errors.New(batch.Ended)
	}
	if err := l.recordChanges(ctx, batch.TapBatch); err != nil {
		return false, err
	}
	// A batch that has left the page is stored, even while the tap is being stopped.
	if l.retryChats, err = l.write(context.WithoutCancel(ctx), batch.Chats); err != nil || !batch.More {
		l.storeErr = err
	}
	l.canTake = true
	switch problem := cmp.Or(l.storeErr, l.windowErr); {
	case batch.Outdated != "":
		return false, changedError{errChanged(batch.Outdated)}
	case problem != nil:
		l.health.broken(problem.Error())
	case !batch.More:
		l.notUnderstoodSince = time.Time{}
		l.health.working(l.takenAt)
	}
	return batch.More, nil
}

// recordChanges records the gaps and locks that a batch tells of, and has the backfill follow them.
func (l *listener) recordChanges(ctx context.Context, batch jsbundle.TapBatch) error {
	l.delivering = batch.Delivering
	if err := l.recordUnreadable(ctx, batch); err != nil {
		return err
	}
	if len(batch.Locks)+len(batch.Appeared) == 0 {
		return nil
	}
	chats := make([]archive.Chat, len(batch.Locks))
	for i, chat := range batch.Locks {
		chats[i] = chatOf(chat)
	}
	if err := coverage.RecordLocks(ctx, l.Archive, chats); err != nil {
		return err
	}
	if err := l.meet(ctx, batch.Appeared); err != nil {
		return err
	}
	l.backfill.Update(chats)
	l.backfill.Plan()
	return nil
}

// recordUnreadable records a gap for a new message that could not be read.
func (l *listener) recordUnreadable(ctx context.Context, batch jsbundle.TapBatch) error {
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
		From: l.health.capture.CapturedUntil(), To: l.takenAt.Add(time.Second), Reason: "a message in the page could not be read",
	})
}

func (l *listener) warnOnce(warning string) {
	if !l.warned[warning] {
		l.warned[warning] = true
		slog.Warn(warning)
	}
}

// stop removes the page's listener. If the page cannot be reached, the listener removes itself later.
func (l *listener) stop(ctx context.Context) {
	stopping := ctx.Err() != nil
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	var err error
	// Asking for another batch would acknowledge one that never arrived.
	if stopping && l.canTake {
		_, err = l.storeBatch(ctx)
	}
	if err = errors.Join(err, l.tap.Stop(ctx)); err != nil {
		slog.Debug("could not remove the listener from the page", "error", err)
	}
}
