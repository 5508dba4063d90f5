package attachments

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// maxTries comes to about a week. A file that WhatsApp has not delivered by then is recorded as missing.
	maxTries = 50
	// maxDoublings keeps the wait between two tries to a few hours.
	maxDoublings = 8
	// firstPatience is enough for most pictures and voice notes.
	firstPatience = 3 * time.Second
)

// errLater puts a file back without a word.
var errLater = errors.New("the chat is locked")

// lane fetches one file at a time.
type lane struct {
	retries bool
	news    chan struct{}
}

func (l lane) wake() {
	select {
	case l.news <- struct{}{}:
	default:
	}
}

// Fetch works through the queue until the context ends.
func (k *Keeper) Fetch(ctx context.Context, page *jsbundle.Page) {
	var retrying sync.WaitGroup
	defer retrying.Wait()
	retrying.Go(func() { k.work(ctx, page, k.second) })
	k.work(ctx, page, k.first)
}

func (k *Keeper) work(ctx context.Context, page *jsbundle.Page, in lane) {
	// What went wrong before may be over now, so each file that waits gets one try at once.
	early, err := k.lots(in)
	if err != nil {
		slog.Warn("files wait to be kept", "error", err)
	}
	for {
		lot, idle, err := k.nextLot(in)
		if err == nil && idle > 0 && len(early) > 0 {
			lot, early, idle = early[0], early[1:], 0
		}
		if err == nil && idle == 0 {
			err = k.fetchLot(ctx, page, lot)
		}
		if ctx.Err() != nil {
			return
		}
		wake := in.news
		if err != nil {
			slog.Warn("files wait to be kept", "error", err)
			idle, wake = k.Retry, nil
		}
		select {
		case <-ctx.Done():
			return
		case <-wake:
		case <-time.After(idle):
		}
	}
}

func (k *Keeper) lots(in lane) ([]coverage.Lot, error) {
	k.noting.Lock()
	defer k.noting.Unlock()
	lots, err := k.queue.Lots()
	return slices.DeleteFunc(lots, func(lot coverage.Lot) bool { return lot.Tries > 0 != in.retries }), err
}

// nextLot returns the newest lot that is due, so that new messages go before history, or else how long to wait.
func (k *Keeper) nextLot(in lane) (_ coverage.Lot, idle time.Duration, _ error) {
	lots, err := k.lots(in)
	idle = time.Hour
	for _, lot := range slices.Backward(lots) {
		if idle = time.Until(lot.Due); idle <= 0 {
			return lot, 0, nil
		}
	}
	return coverage.Lot{}, idle, err
}

// fetchLot returns an error when the next lot would fare no better.
func (k *Keeper) fetchLot(ctx context.Context, page *jsbundle.Page, lot coverage.Lot) error {
	files, err := k.queue.Files(lot)
	if err != nil {
		return err
	}
	var (
		again []coverage.WantedFile
		full  error
	)
	for _, file := range files {
		err := k.keep(ctx, page, file, lot.Tries)
		switch {
		case err == nil:
			continue
		case ctx.Err() != nil, errors.Is(err, cdp.ErrClosed), errors.Is(err, cdp.ErrContextGone), jsbundle.TagOf(err) == jsbundle.Moved:
			return err
		case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
			full = err
		case len(again) == 0 && lot.Tries > 0 && !errors.Is(err, errLater):
			slog.Warn("a file could not be kept, and will be tried again", "error", err)
		}
		again = append(again, file)
	}
	if len(again) > 0 {
		if _, err := k.queue.Add(again, time.Now().Add(k.pauseAfter(lot.Tries)), lot.Tries+1); err != nil {
			return err
		}
		k.second.wake()
	}
	return errors.Join(full, k.queue.Remove(lot))
}

// pauseAfter gives no pause after the first try, which may only have been too short.
func (k *Keeper) pauseAfter(earlierTries int) time.Duration {
	if earlierTries == 0 {
		return 0
	}
	return k.Retry << min(earlierTries-1, maxDoublings)
}

// keep returns nil once the message says what became of its file, or the file is no longer wanted.
func (k *Keeper) keep(ctx context.Context, page *jsbundle.Page, wanted coverage.WantedFile, tries int) error {
	chat, lastTry := archive.Chat{ID: wanted.ChatID}, tries+1 >= maxTries
	group, found, err := k.archive.Groups.Find(chat)
	switch {
	case err != nil:
		return err
	case found && k.archive.Groups.Locked(group):
		return errLater
	case !found || !k.archive.Groups.WantsAllOf(group, chat) || !k.Kinds.Include(wanted.Media, wanted.Voice):
		return nil
	}
	patience := store.TimeFor(wanted.Size)
	if tries == 0 {
		patience = firstPatience
	}
	file, err := k.fetch(ctx, page, wanted, patience)
	if lastTry && (errors.Is(err, store.ErrNotDelivered) || errors.Is(err, wait.ErrTimeout)) {
		file, err = archive.File{State: archive.FileMissing}, nil
	}
	if err != nil {
		return err
	}
	_, err = k.writer.Amend(ctx, group.Slug, archive.Amendment{ID: wanted.MsgID, TS: wanted.TS, File: &file})
	if lastTry && errors.Is(err, archive.ErrNoMessage) {
		return nil
	}
	return err
}

// finalStates are the answers that another try would not change.
var finalStates = map[error]archive.FileState{
	store.ErrExpired: archive.FileExpired, store.ErrTooLarge: archive.FileTooLarge, store.ErrViewOnce: archive.FileViewOnce,
	store.ErrNoMessage: archive.FileMissing, store.ErrNoFile: archive.FileMissing,
}

func (k *Keeper) fetch(ctx context.Context, page *jsbundle.Page, wanted coverage.WantedFile, patience time.Duration) (archive.File, error) {
	file, found, err := k.archive.Files.Find(wanted.SHA256)
	if found || err != nil {
		return file, err
	}
	// The phone is not asked for expired files: a backfill would have it upload thousands.
	request := store.FileRequest{Key: wanted.Key, MaxBytes: k.MaxBytes, Wait: patience}
	err = store.FetchFile(ctx, page, request, func(content io.Reader) (err error) {
		file, err = k.archive.Files.Put(ctx, content)
		return err
	})
	if errors.Is(err, wait.ErrTimeout) {
		store.ReleaseFile(ctx, page, wanted.Key)
	}
	for cause, state := range finalStates {
		if errors.Is(err, cause) {
			return archive.File{State: state}, nil
		}
	}
	return file, err
}
