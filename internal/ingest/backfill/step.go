package backfill

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

const (
	// pageSize keeps each visit to the page short. Most gaps are small, so a walk starts with less.
	pageSize      = 200
	firstPageSize = 40
	// queryTimeout is below the time after which the page's listener takes the tap for dead.
	queryTimeout = 15 * time.Second
)

// turn is a chat's place in the round.
type turn struct {
	pageID string
	state  *coverage.ChatBackfill
	// pager outlives a step only while it looks for its place after a deleted message.
	pager *store.Pager
	// busy is how long the page took for the last step.
	busy time.Duration
}

// step stores one page of a chat's newest walk, and reports whether the chat has more to do.
func (f *Filler) step(ctx context.Context, t *turn) (more bool, _ error) {
	walk := &t.state.History
	if last := len(t.state.CatchUps) - 1; last >= 0 {
		walk = &t.state.CatchUps[last]
	}
	pager, messages, err := f.read(ctx, t, walk)
	if err != nil {
		return false, fmt.Errorf("read the history: %w", err)
	}
	if len(messages) == 0 && !pager.Done() {
		t.pager = pager
		return true, nil
	}
	if len(messages) == 0 && !t.state.Pending() {
		return false, nil
	}
	// The chat may have been locked or renamed since the plan was made.
	seen := pager.Chat()
	chat := archive.Chat{ID: seen.ID, Name: seen.Name, Direct: seen.Direct, Locked: seen.Locked}
	group, _, err := f.Archive.Groups.Find(chat)
	if err != nil {
		return false, err
	}
	if !f.Archive.Groups.WantsAllOf(group, chat) {
		delete(f.state.Chats, t.pageID)
		return false, nil
	}
	next := pager.Position()
	if whole := wholeSeconds(messages); !pager.Done() && len(whole) > 0 {
		messages, next = whole, whole[len(whole)-1].Position()
	}
	if len(messages) > 0 {
		slices.Reverse(messages)
		if err := f.Store(context.WithoutCancel(ctx), seen, messages); err != nil {
			return false, err
		}
		if group, _, err = f.Archive.Groups.Find(chat); err != nil {
			return false, err
		}
	}
	if pager.Done() {
		err = f.reachTop(ctx, group, t.state.ArchivedFrom, walk, firstTime(messages, next.TS), pager.MoreOnPhone())
	} else {
		err = f.reach(ctx, group, walk, newest(messages)+1)
	}
	if err != nil {
		return false, err
	}
	walk.Key, walk.TS = next.Key, next.TS
	if walk == &t.state.History {
		t.state.AtTop = pager.Done()
	} else if pager.Done() || walk.Until <= walk.Since {
		t.state.CatchUps = t.state.CatchUps[:len(t.state.CatchUps)-1]
	}
	return t.state.Pending(), nil
}

func (f *Filler) read(ctx context.Context, t *turn, walk *coverage.Walk) (*store.Pager, []store.Message, error) {
	pager, count := cmp.Or(t.pager, store.NewPager(f.page, t.pageID, store.Position{Key: walk.Key, TS: walk.TS})), pageSize
	if t.pager = nil; walk.Key == "" {
		count = firstPageSize
	}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	began := time.Now()
	messages, err := pager.Next(ctx, count)
	t.busy = time.Since(began)
	return pager, messages, err
}

// wholeSeconds leaves out the oldest second of a page, which the next one may continue.
// Within a second the files keep the order of writing, and pages come newest first.
func wholeSeconds(newestFirst []store.Message) []store.Message {
	end := len(newestFirst)
	for end > 0 && newestFirst[end-1].TS == newestFirst[len(newestFirst)-1].TS {
		end--
	}
	return newestFirst[:end]
}

// newest is all that a page proves. The database keeps the order of arrival, so
// a page can end with a message that was written long before those that follow.
func newest(messages []store.Message) int64 {
	return slices.MaxFunc(messages, func(a, b store.Message) int { return cmp.Compare(a.TS, b.TS) }).TS
}

// firstTime is when a chat begins, given its oldest page and the time of its first record. WhatsApp
// dates a chat's first notices by when this device made the chat, which can be after its first message.
func firstTime(oldestFirst []store.Message, first int64) int64 {
	if at := slices.IndexFunc(oldestFirst, func(m store.Message) bool { return !m.System }); at >= 0 {
		return min(first, oldestFirst[at].TS)
	}
	return first
}

// reach notes that a walk has stored everything from a moment on.
func (f *Filler) reach(ctx context.Context, group archive.Group, walk *coverage.Walk, moment int64) error {
	if moment < walk.Until && group.Slug != "" {
		if err := coverage.CloseGaps(ctx, f.Archive, group.Slug, archive.Period{Since: f.Archive.Time(moment), Until: f.Archive.Time(walk.Until)}); err != nil {
			return err
		}
	}
	walk.Until = min(walk.Until, moment)
	return nil
}

// reachTop ends a walk at the device's oldest message, whose time is 0 if it has none.
func (f *Filler) reachTop(ctx context.Context, group archive.Group, archivedFrom int64, walk *coverage.Walk, oldest int64, moreOnPhone bool) error {
	if group.Slug == "" {
		return nil
	}
	oldest = cmp.Or(oldest, walk.Until)
	first, err := f.firstArchived(group)
	if err != nil {
		return err
	}
	// Answers say which days they cover, so a first day that only the backfill has filled would pass for whole.
	if moreOnPhone && first >= oldest && (archivedFrom == 0 || oldest < archivedFrom) {
		partial := coverage.Gap{From: group.First.Start(f.Archive.Zone()), To: f.Archive.Time(oldest), Reason: coverage.NotOnDevice}
		if err := coverage.RecordGap(ctx, f.Archive, group.Slug, partial); err != nil {
			return err
		}
	}
	// An archive that has older messages than the device shows that the chat was cleared, or that they disappear.
	if cleared := first != 0 && first/60 < oldest/60; !moreOnPhone && !cleared {
		oldest = 0
	}
	return f.reach(ctx, group, walk, oldest)
}

// firstArchived returns the time of a group's oldest message, or 0.
func (f *Filler) firstArchived(group archive.Group) (int64, error) {
	if group.First == "" {
		return 0, nil
	}
	day, err := f.Archive.Days.Read(group.Slug, group.First)
	if len(day.Records) == 0 {
		return 0, err
	}
	return day.Records[0].TS, err
}
