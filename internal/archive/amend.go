package archive

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/match"
)

// ErrNoMessage is returned for an Amendment of a message that is not stored.
var ErrNoMessage = errors.New("the archive has no such message")

// Amendment adds a file, a transcript or both to a stored message.
type Amendment struct {
	// ID is the message's Record.ID or its MsgID, and TS its time.
	ID         string
	TS         int64
	File       *File
	Transcript *Transcript
}

// Amend appends revisions that change nothing else in their messages, so an edit
// that came meanwhile stays. A kept file is never replaced. An amendment that
// fails does not stop the others.
func (w *Writer) Amend(ctx context.Context, slug string, amendments ...Amendment) (result Result, _ error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	err := disk.Exclusively(ctx, w.archive.Dir(), func() error {
		group, failures := w.archive.Groups.Get(slug)
		if failures != nil {
			return failures
		}
		for _, amendment := range amendments {
			changed, err := w.amend(group, amendment)
			switch {
			case err != nil:
				failures = errors.Join(failures, fmt.Errorf("amend message %q: %w", amendment.ID, err))
			case changed:
				result.Revised++
			default:
				result.Unchanged++
			}
			w.forgetOldDays()
		}
		return failures
	})
	return result, err
}

func (w *Writer) amend(group Group, amendment Amendment) (changed bool, _ error) {
	known, err := w.related(group.Slug, []Record{{TS: amendment.TS, MsgID: amendment.ID}})
	if err != nil {
		return false, err
	}
	at := slices.IndexFunc(known, func(stored match.Stored) bool { return stored.ID() == amendment.ID })
	if at < 0 {
		at = slices.IndexFunc(known, func(stored match.Stored) bool { return stored.MsgID == amendment.ID })
	}
	if at < 0 || amendment.ID == "" {
		return false, ErrNoMessage
	}
	next, changed := match.Amend(*known[at].Record, amendment.File, amendment.Transcript)
	if !changed {
		return false, nil
	}
	return true, w.store(group, []match.Stored{{Record: &next, Day: known[at].Day}})
}
