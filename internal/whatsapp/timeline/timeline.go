// Package timeline goes back through the stored messages of one chat or of many, newest first.
package timeline

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// maxPage keeps one call into the page under a second.
const maxPage = 500

// Mark is how far a track has come. Another process can go on from it.
type Mark struct {
	// From is before the last message that was given.
	From store.Position
	// Newest is the time of the next message, or a later one. A chat is not read before its time has come.
	Newest int64
}

// Track is the way back through one of the page's chats.
type Track struct {
	*store.Pager
	Mark
	// Oldest is the oldest message fetched so far, whether it has been given or not.
	Oldest *store.Message

	fetched  []store.Message
	pageSize int
	// inPeriod is set until a whole page is from before the period. The database keeps
	// the order of arrival, so one old message does not prove that the period is over.
	inPeriod bool
}

// NewTrack takes the page's own id of a chat.
func NewTrack(page *jsbundle.Page, pageID string, mark Mark) *Track {
	return &Track{Pager: store.NewPager(page, pageID, mark.From), Mark: mark, inPeriod: mark.From.Key != ""}
}

// Exhausted reports whether every message that this device has of the chat has been given.
func (t *Track) Exhausted() bool { return len(t.fetched) == 0 && t.Done() }

// Timeline merges tracks by time, and keeps the order within each.
type Timeline struct {
	tracks byNewest
	since  int64
}

// New fetches nothing more of a chat once it is past since. firstPage is how many messages to fetch of a chat at first.
func New(tracks []*Track, since int64, firstPage int) *Timeline {
	t := &Timeline{tracks: slices.Clone(tracks), since: since}
	for _, track := range tracks {
		track.pageSize = min(firstPage, maxPage)
	}
	heap.Init(&t.tracks)
	return t
}

// Ended reports whether there is nothing more to give or to fetch.
func (t *Timeline) Ended() bool {
	for len(t.tracks) > 0 && len(t.tracks[0].fetched) == 0 && (t.tracks[0].Done() || !t.tracks[0].inPeriod && t.tracks[0].Newest < t.since) {
		heap.Pop(&t.tracks)
	}
	return len(t.tracks) == 0
}

// Next returns the next older message and its track, or a nil track at the end.
// To let its caller keep to a deadline, it returns a track and no message after each fetch.
func (t *Timeline) Next(ctx context.Context) (track *Track, message *store.Message, err error) {
	if t.Ended() {
		return nil, nil, nil
	}
	if track = t.tracks[0]; len(track.fetched) > 0 {
		message, track.fetched = &track.fetched[0], track.fetched[1:]
		track.Mark = Mark{From: message.Position(), Newest: message.TS}
	} else {
		track.fetched, err = track.Next(ctx, track.pageSize)
		track.pageSize = min(4*track.pageSize, maxPage)
		if len(track.fetched) > 0 {
			track.inPeriod = slices.ContainsFunc(track.fetched, func(m store.Message) bool { return m.TS >= t.since })
			if oldest := slices.MinFunc(track.fetched, byTime); track.Oldest == nil || oldest.TS < track.Oldest.TS {
				track.Oldest = &oldest
			}
		}
	}
	if len(track.fetched) > 0 {
		track.Newest = turnOf(track.fetched)
	}
	heap.Fix(&t.tracks, 0)
	return track, message, err
}

func byTime(a, b store.Message) int { return cmp.Compare(a.TS, b.TS) }

// turnOf is the time at which the first of a track's messages is due. One that came late must not hold back
// the newer ones behind it. Notices do not count: a chat's first is dated by when this device made the chat.
func turnOf(next []store.Message) int64 {
	const lookAhead = 20
	due := next[0].TS
	for i := range min(len(next), lookAhead) {
		if !next[i].System {
			due = max(due, next[i].TS)
		}
	}
	return due
}

// Drop gives up on a track.
func (t *Timeline) Drop(track *Track) {
	if at := slices.Index(t.tracks, track); at >= 0 {
		heap.Remove(&t.tracks, at)
	}
}

type byNewest []*Track

func (b *byNewest) Len() int           { return len(*b) }
func (b *byNewest) Less(i, j int) bool { return (*b)[i].Newest > (*b)[j].Newest }
func (b *byNewest) Swap(i, j int)      { (*b)[i], (*b)[j] = (*b)[j], (*b)[i] }
func (b *byNewest) Push(track any)     { *b = append(*b, track.(*Track)) }

func (b *byNewest) Pop() any {
	last := (*b)[len(*b)-1]
	*b = (*b)[:len(*b)-1]
	return last
}
