// Package backfill copies history from the page's own database to the archive: all of it
// once, and after that whatever a gap may hold. It opens no chat. The tap drives it between
// its own batches, so that nothing else records a gap while the backfill closes one.
package backfill

import (
	"context"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// lookAgainEvery is how often finished chats are asked for older messages, which the phone can still be sending.
	lookAgainEvery = time.Hour
	// saveEvery bounds what a killed process reads a second time.
	saveEvery = 2 * time.Second
)

// Options connect a Filler to the tap.
type Options struct {
	Archive *archive.Archive
	// Store puts a chat's messages on disk, oldest first. It may get one twice.
	Store func(context.Context, jsbundle.TapChat, []store.Message) error
	// Media is the kinds of file that Store asks for. A new kind has every history read again.
	Media []string
	// Retry is the wait after a chat has failed. It doubles while failures go on.
	Retry time.Duration
}

// Filler is the backfill of one run of the tap. It is not safe for concurrent use.
type Filler struct {
	Options
	state   *coverage.Backfill
	savedAt time.Time

	page *jsbundle.Page
	// chats is what the page has, by its id.
	chats map[string]archive.Chat
	// turns are the chats with work left. Each reads a page and goes to the back, so that recent days come first in all.
	turns []*turn
	// readAt is when each chat was last read, by its id.
	readAt map[string]time.Time
	// planAt is when the work is planned next.
	planAt, attachedAt time.Time
	// unconfirmed is a chat's failure that may only mean that the page was reloaded. If so, the tap attaches anew.
	unconfirmed error
	// failed is set once a chat has failed under this plan, and retry is the last wait after that.
	failed    bool
	retry     time.Duration
	announced bool
}

// Open loads what earlier runs have left to do.
func Open(options Options) (*Filler, error) {
	state, err := coverage.LoadBackfill(options.Archive)
	if err != nil {
		return nil, err
	}
	askFor(state, options.Media)
	return &Filler{Options: options, state: state, readAt: map[string]time.Time{}}, nil
}

// Attach starts over with a page whose chats are not known yet.
func (f *Filler) Attach(page *jsbundle.Page) {
	f.page, f.chats, f.turns, f.unconfirmed = page, map[string]archive.Chat{}, nil, nil
	f.attachedAt = time.Now()
}

// Add tells of a chat that the page has under pageID. Call Plan before any of its messages is stored.
func (f *Filler) Add(pageID string, chat archive.Chat) { f.chats[pageID] = chat }

// Update tells that a chat was locked or unlocked.
func (f *Filler) Update(changed []archive.Chat) {
	byID := map[string]archive.Chat{}
	for _, chat := range changed {
		byID[chat.ID] = chat
	}
	for pageID, chat := range f.chats {
		if now, found := byID[chat.ID]; found {
			f.chats[pageID] = now
		}
	}
}

// Plan turns new chats and new gaps into work.
func (f *Filler) Plan() {
	now := time.Now()
	f.planAt, f.failed = now.Add(lookAgainEvery), false
	if err := f.plan(now); err != nil {
		f.turns = nil
		f.fail(err)
	}
	f.settle()
}

// Due reports whether Work has something to do.
func (f *Filler) Due() bool {
	return len(f.turns) > 0 || f.unconfirmed != nil || time.Now().After(f.planAt)
}

// Work reads at least one page, and more until a moment. It rests as long as the page has
// worked, so the user keeps half of it. It fails only when the context ends.
func (f *Filler) Work(ctx context.Context, until time.Time) error {
	if f.unconfirmed != nil {
		f.fail(f.unconfirmed)
		f.unconfirmed = nil
		f.Save()
	}
	if time.Now().After(f.planAt) {
		f.Plan()
	}
	for len(f.turns) > 0 {
		current := f.turns[0]
		f.turns = f.turns[1:]
		more, err := f.step(ctx, current)
		f.readAt[current.pageID] = time.Now()
		switch {
		case err != nil && !f.failed:
			f.unconfirmed = err
			return ctx.Err()
		case more:
			f.turns = append(f.turns, current)
		}
		if len(f.turns) == 0 || time.Since(f.savedAt) > saveEvery {
			f.settle()
		}
		if err := wait.Pause(ctx, current.busy); err != nil || time.Now().After(until) {
			return err
		}
	}
	return nil
}

func (f *Filler) fail(err error) {
	slog.Error("the backfill could not read or store a chat, and will try again", "error", err)
	f.retry = min(max(2*f.retry, f.Retry), lookAgainEvery)
	f.failed, f.state.Problem, f.planAt = true, err.Error(), time.Now().Add(f.retry)
}

// settle saves the state, and notes when all is done.
func (f *Filler) settle() {
	if !f.failed && f.unconfirmed == nil && len(f.turns) == 0 {
		f.state.Problem, f.retry = "", 0
		if f.announced {
			slog.Info("the backfill is complete")
		}
		f.announced = false
	}
	f.Save()
}

// Save writes down how far each chat has come. A failure costs only a second reading.
func (f *Filler) Save() {
	f.savedAt = time.Now()
	if err := f.state.Save(f.Archive); err != nil {
		slog.Warn("cannot record how far the backfill has come", "error", err)
	}
}
