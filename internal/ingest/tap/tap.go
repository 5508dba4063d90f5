// Package tap copies messages from the page's own collection to the archive as
// they arrive, and drives the backfill and the fetching of files. It only reads: it opens no chat and takes no window lock.
package tap

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/attachments"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/backfill"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Limits pace the tap. Zero means the default.
type Limits struct {
	// CheckEvery is the time between two looks at the window's state and the
	// collection's shape, and between two reports to the archive.
	CheckEvery time.Duration
	// Grace is how long a loaded page may show a collection that is not understood.
	Grace time.Duration
	// Capacity is how many messages may wait in the page.
	Capacity int
	// Retry is the wait after the backfill of a chat or the fetch of a file has failed.
	Retry time.Duration
}

func (l Limits) withDefaults() Limits {
	return Limits{
		CheckEvery: cmp.Or(l.CheckEvery, coverage.HeartbeatEvery/2),
		Grace:      cmp.Or(l.Grace, 15*time.Second),
		Capacity:   cmp.Or(l.Capacity, 50_000),
		Retry:      cmp.Or(l.Retry, time.Minute),
	}
}

// Tap is one archive's listener.
type Tap struct {
	// Window should serve nothing else, since other calls can replace its connection.
	Window  *whatsapp.Client
	Archive *archive.Archive
	// DirectChats makes the page report chats with one person too.
	DirectChats bool
	// Heard, if set, gets each message of a direct chat at least once, unless the chat is under Chat Lock.
	// It gets nothing from the backfill.
	Heard func(jsbundle.TapChat, []jsbundle.TapMessage)
	// Met, if set, is told of chats before the archive is asked whether it takes them.
	Met func(context.Context, []jsbundle.TapHolding) error
	// Files says which attachments are kept.
	Files  attachments.Options
	Limits Limits
}

// run is the state of one Run.
type run struct {
	Tap
	health   *health
	writer   *archive.Writer
	files    *attachments.Keeper
	backfill *backfill.Filler
	// tap is reused while its session lasts, because a session never frees a bundle that was installed through it.
	tap     *jsbundle.Tap
	session cdp.Session
	// since is when a tap first ran on this archive.
	since time.Time
	// notUnderstoodSince is when the collection was first not understood.
	notUnderstoodSince time.Time
}

const (
	firstRetry = 100 * time.Millisecond
	lastRetry  = 2 * time.Second
)

// Run captures until ctx ends, through reloads, relaunches and a full disk. It
// fails if it cannot claim the archive, or if the page's collection has changed.
func (t Tap) Run(ctx context.Context) (err error) {
	capture, err := coverage.StartCapture(ctx, t.Archive)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, capture.Close()) }()
	state, err := coverage.HealthOf(t.Archive)
	if err != nil {
		return err
	}
	t.Limits = t.Limits.withDefaults()
	r := &run{Tap: t, health: newHealth(capture, t.Limits.CheckEvery), writer: t.Archive.NewWriter(), since: state.Since}
	r.Files.Retry = t.Limits.Retry
	r.files = attachments.New(t.Archive, r.writer, r.Files)
	r.backfill, err = backfill.Open(backfill.Options{Archive: t.Archive, Store: r.storeHistory, Media: t.Files.Kinds, Retry: t.Limits.Retry})
	if err != nil {
		return err
	}
	for retry := firstRetry; ; retry = min(2*retry, lastRetry, t.Limits.CheckEvery) {
		began := time.Now()
		err := r.attach(ctx)
		if ctx.Err() != nil {
			return nil
		}
		r.health.broken(err.Error())
		if _, final := errors.AsType[changedError](err); final {
			return failure.New(failure.SelectorsOutdated, "%w", err)
		}
		if time.Since(began) > lastRetry {
			retry = firstRetry
		}
		if wait.Pause(ctx, retry) != nil {
			return nil
		}
	}
}

// attach listens to the page for as long as it can, and says why it stopped.
func (r *run) attach(ctx context.Context) error {
	var cause error
	err := r.Window.Inspect(ctx, func(session cdp.Session, page *jsbundle.Page) error {
		if session != r.session {
			r.session, r.tap = session, jsbundle.NewTap(session, r.Window.Scripts())
		}
		l := &listener{run: r, page: page}
		cause = l.listen(ctx)
		cause = r.explain(cause, l.state)
		return nil
	})
	if failure.KeyOf(err) == failure.NotRunning {
		return errors.New("WhatsApp is not running with a CDP port; start it with `whatsapp-mcp launch`") //nolint:staticcheck // It starts with a proper name.
	}
	return cmp.Or(err, cause)
}
