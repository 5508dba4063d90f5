// Package tap copies messages from the page's own collection to the archive as
// they arrive. It only reads: it opens no chat and takes no window lock.
package tap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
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
	// Abandon is how long the page's listener outlives a tap that has died.
	Abandon time.Duration
	// Capacity is how many messages may wait in the page.
	Capacity int
}

func (l Limits) withDefaults() Limits {
	return Limits{
		CheckEvery: cmp.Or(l.CheckEvery, archive.HeartbeatEvery/2),
		Grace:      cmp.Or(l.Grace, 15*time.Second),
		Abandon:    cmp.Or(l.Abandon, 30*time.Second),
		Capacity:   cmp.Or(l.Capacity, 50_000),
	}
}

// Tap is one archive's listener.
type Tap struct {
	// Window should serve nothing else, since other calls can replace its connection.
	Window  *whatsapp.Client
	Archive *archive.Archive
	// DirectChats makes the page report chats with one person too.
	DirectChats bool
	// Heard, if set, gets the messages of each direct chat, at least once each.
	Heard  func(jsbundle.TapChat, []jsbundle.TapMessage)
	Limits Limits
}

// run is the state of one Run.
type run struct {
	Tap
	health *health
	writer *archive.Writer
	// tap lasts as long as its session, which keeps every bundle installed through it.
	tap     *jsbundle.Tap
	session cdp.Session
	// since is when a tap first ran on this archive.
	since time.Time
	// strangeSince is when the collection was first not understood.
	strangeSince time.Time
}

const (
	firstRetry = 100 * time.Millisecond
	lastRetry  = 2 * time.Second
)

// Run captures until ctx ends, through reloads, relaunches and a full disk. It
// fails if it cannot claim the archive, or if the page's collection has changed.
func (t Tap) Run(ctx context.Context) (err error) {
	capture, err := t.Archive.StartCapture(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, capture.Close()) }()
	state, err := t.Archive.Health()
	if err != nil {
		return err
	}
	t.Limits = t.Limits.withDefaults()
	r := &run{Tap: t, health: newHealth(capture, t.Limits.CheckEvery), writer: t.Archive.NewWriter(), since: state.Since}
	for retry := firstRetry; ; retry = min(2*retry, lastRetry) {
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
		l := &listening{run: r, page: page}
		cause = l.listen(ctx)
		cause = r.judge(cause, l.state)
		return nil
	})
	if failure.KeyOf(err) == failure.NotRunning {
		return errors.New("WhatsApp is not running with a CDP port; start it with `whatsapp-mcp launch`") //nolint:staticcheck // A name.
	}
	return cmp.Or(err, cause)
}

// changedError ends the tap: waiting does not cure it.
type changedError struct{ error }

func errChanged(detail string) error {
	return fmt.Errorf("the page's message collection has changed (%s). Until whatsapp-mcp is updated or repaired, `whatsapp-mcp archive sweep` reads the groups through the window", detail)
}

// misread reports what the page code did not understand, if err is of that kind.
func misread(err error) (detail string, is bool) {
	if reported, ok := errors.AsType[*jsbundle.Failure](err); ok && (reported.Tag == jsbundle.Outdated || reported.Tag == jsbundle.Absent) {
		return reported.Detail, true
	}
	if errors.Is(err, cdp.ErrScript) {
		return err.Error(), true
	}
	return "", false
}

// judge words the end of a listening. A page that is still loading also has no
// collection, so only one that stays strange while it is ready has changed.
func (r *run) judge(err error, state string) error {
	detail, strange := misread(err)
	switch {
	case jsbundle.TagOf(err) == jsbundle.Moved, errors.Is(err, cdp.ErrContextGone):
		r.strangeSince = time.Time{}
		return errors.New("the page was reloaded")
	case errors.Is(err, cdp.ErrClosed):
		r.strangeSince = time.Time{}
		return fmt.Errorf("the link to WhatsApp broke (%w)", err)
	case !strange, state == "":
		r.strangeSince = time.Time{}
		return err
	case state != jsbundle.StateReady:
		return errState(state)
	case r.strangeSince.IsZero():
		r.strangeSince = time.Now()
	case time.Since(r.strangeSince) > r.Limits.Grace:
		return changedError{errChanged(detail)}
	}
	return errChanged(detail)
}

func errState(state string) error {
	return errors.New(map[string]string{
		jsbundle.StateLogin:     "WhatsApp shows its QR code; scan it from the phone",
		jsbundle.StateLoading:   "WhatsApp is loading",
		jsbundle.StateLocked:    "WhatsApp is locked and has not loaded its chats; unlock it",
		jsbundle.StateElsewhere: "WhatsApp is active in another window; choose to use it in this one",
		jsbundle.StateUnknown:   "WhatsApp's page is still loading or is not understood; if it lasts, run `whatsapp-mcp verify`",
	}[state])
}

// Check looks at the shape of the page's collection once. It adds no listener,
// and a running tap does not notice it. A collection that fires no events passes:
// only a running tap can tell.
func Check(ctx context.Context, window *whatsapp.Client) (size jsbundle.CollectionSize, _ error) {
	err := window.Inspect(ctx, func(session cdp.Session, page *jsbundle.Page) error {
		view, err := page.Window(ctx)
		if err != nil {
			return err
		}
		if !receives(view.State) {
			return failure.New(failure.NotLoggedIn, "%w", errState(view.State))
		}
		size, err = jsbundle.NewTap(session, window.Scripts()).Check(ctx)
		if detail, strange := misread(err); strange {
			return failure.New(failure.SelectorsOutdated, "%w", errChanged(detail))
		}
		return err
	})
	return size, err
}

// receives is true of unknown markup too, on which the collection does not depend.
func receives(state string) bool {
	return state == jsbundle.StateReady || state == jsbundle.StateLocked || state == jsbundle.StateUnknown
}
