// Package finder searches the messages that this device has stored, newest first, and can go on where it stopped.
package finder

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/timeline"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Hit is a message and its chat.
type Hit struct {
	Chat   string `json:"chat"`
	ChatID string `json:"chatId"`
	history.Message
}

// Search is a search as far as it has come. As JSON, another process can go on with it.
type Search struct {
	Filter Filter
	// Hits have been found and not handed out yet, newest first.
	Hits []Hit
	// Ended is set once nothing is left to look at.
	Ended bool
	// Scanned counts the messages looked at. Reached is the local time of the last.
	Scanned int
	Reached string
	// Oldest is the local time of the oldest message seen. With AtStart, this device has none before it.
	Oldest  string
	AtStart bool
	// Chats has the state of each chat that has been read from, by the page's own id.
	Chats map[string]*chatState
}

type chatState struct {
	timeline.Mark
	// Unread is how many of the messages still to come are unread. Album is that of the last one counted.
	Unread int
	Album  string
	// Ended is set when the chat has nothing more to give, and AtStart when its first message has been seen.
	Ended, AtStart, MoreOnPhone bool
}

// MoreOnPhone counts the chats that were searched to their start on this device, and that begin earlier on the phone.
func (s *Search) MoreOnPhone() (chats int) {
	for _, state := range s.Chats {
		if state.MoreOnPhone {
			chats++
		}
	}
	return chats
}

// source is one track of a search.
type source struct {
	pageID string
	chat   store.Chat
	state  *chatState
}

// Run goes on until it has limit hits, the search has ended or the deadline has passed.
func (s *Search) Run(ctx context.Context, page *jsbundle.Page, chats []store.Chat, limit int, deadline time.Time) error {
	tracks, sources := s.tracks(page, chats)
	firstPage := limit + 1
	if len(tracks) > 1 {
		firstPage = min(firstPage, 20)
	}
	line, matches, scannedBefore := timeline.New(tracks, s.Filter.Since, firstPage), s.Filter.matcher(), s.Scanned
	for len(s.Hits) < limit && !line.Ended() {
		track, message, err := line.Next(ctx)
		if err != nil {
			return err
		}
		from := sources[track]
		s.Chats[from.pageID] = from.state
		if message == nil {
			progress.Report(ctx, "Searching messages", int64(s.Scanned), 0)
			if track.Chat().Locked {
				line.Drop(track)
			} else if s.Scanned > scannedBefore && time.Now().After(deadline) {
				break
			}
			continue
		}
		s.Scanned, s.Reached = s.Scanned+1, message.Local
		if s.Filter.Unread && !from.state.takeUnread(message) {
			if from.state.Ended {
				line.Drop(track)
			}
		} else if matches(message) {
			s.Hits = append(s.Hits, Hit{Chat: from.chat.Name, ChatID: from.chat.ID, Message: history.RecordOf(message)})
		}
	}
	s.Ended, s.AtStart = line.Ended(), !s.Filter.Unread
	for track, from := range sources {
		s.note(track, from.state)
	}
	return nil
}

func (s *Search) tracks(page *jsbundle.Page, chats []store.Chat) (tracks []*timeline.Track, sources map[*timeline.Track]source) {
	if s.Chats == nil {
		s.Chats = map[string]*chatState{}
	}
	sources = map[*timeline.Track]source{}
	for _, chat := range chats {
		// A chat's own time only saves reading it, so it is not relied on where that is cheap.
		newest := cmp.Or(max(chat.LastTS, chat.NewestTS), math.MaxInt64)
		if len(chats) == 1 {
			newest = math.MaxInt64
		}
		for _, pageID := range chat.PageIDs {
			state := cmp.Or(s.Chats[pageID], &chatState{Mark: timeline.Mark{Newest: newest}, Unread: chat.Unread, Ended: s.Filter.Unread && chat.Unread == 0})
			if !state.Ended {
				track := timeline.NewTrack(page, pageID, state.Mark)
				tracks, sources[track] = append(tracks, track), source{pageID, chat, state}
			}
		}
	}
	return tracks, sources
}

func (s *Search) note(track *timeline.Track, state *chatState) {
	state.Mark, state.Ended, state.AtStart = track.Mark, state.Ended || track.Exhausted(), state.AtStart || track.Done()
	s.AtStart = s.AtStart && state.AtStart
	if track.Oldest != nil {
		s.Oldest = min(cmp.Or(s.Oldest, track.Oldest.Local), track.Oldest.Local)
	}
	if track.Done() && track.MoreOnPhone() && !s.Filter.Unread && (track.Oldest == nil || track.Oldest.TS >= s.Filter.Since) {
		state.MoreOnPhone = true
	}
}

// takeUnread is given a chat's messages newest first, and reports whether one is unread. The page only
// counts them. It counts an album that was sent as one once, and neither notices nor deleted messages.
func (c *chatState) takeUnread(message *store.Message) bool {
	switch {
	case message.Album != "" && message.Album == c.Album:
		return true
	case c.Unread == 0:
		c.Ended = true
		return false
	case message.FromMe || message.System || message.Deleted:
		return false
	}
	c.Unread, c.Album = c.Unread-1, message.Album
	return true
}
