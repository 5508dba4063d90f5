package backfill

import (
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// askFor forgets what was read if a kind of file is wanted that was not wanted then.
func askFor(state *coverage.Backfill, media []string) {
	if slices.ContainsFunc(media, func(kind string) bool { return !slices.Contains(state.Media, kind) }) {
		// A history that was half read still leaves the same time unknown.
		maps.DeleteFunc(state.Chats, func(_ string, chat *coverage.ChatBackfill) bool { return chat.AtTop })
		for _, chat := range state.Chats {
			chat.History, chat.CatchUps = coverage.Walk{}, nil
		}
	}
	state.Media = media
}

func (f *Filler) plan(now time.Time) error {
	known, err := coverage.LoadRecorded(f.Archive)
	if err != nil {
		return err
	}
	roster, err := f.Archive.Groups.Roster()
	if err != nil {
		return err
	}
	// At first, chats can still be loading. One that is not there much later has been deleted.
	if now.Sub(f.attachedAt) > lookAgainEvery/2 {
		maps.DeleteFunc(f.state.Chats, func(pageID string, _ *coverage.ChatBackfill) bool { return f.chats[pageID].ID == "" })
	}
	var catchUps, histories, finished []*turn
	for _, pageID := range slices.Sorted(maps.Keys(f.chats)) {
		chat := f.chats[pageID]
		group, _, err := roster.Find(chat)
		if err != nil {
			return err
		}
		if !f.Archive.Groups.WantsAllOf(group, chat) {
			delete(f.state.Chats, pageID)
			continue
		}
		state := f.state.Chats[pageID]
		if state == nil {
			state = &coverage.ChatBackfill{}
			if f.state.Chats[pageID] = state; group.First != "" {
				state.ArchivedFrom = group.First.Start(f.Archive.Zone()).Unix()
			}
		}
		state.ChatID = chat.ID
		gaps := known.Of(group.Slug)
		planWalks(state, gaps, now.Unix())
		switch next := (&turn{pageID: pageID, state: state}); {
		case state.Pending() && len(gaps) > 0:
			catchUps = append(catchUps, next)
		case state.Pending():
			histories = append(histories, next)
		case now.Sub(f.readAt[pageID]) > lookAgainEvery/2:
			finished = append(finished, next)
		}
	}
	if left := len(catchUps) + len(histories); left > 0 && !f.announced {
		slog.Info("backfilling from WhatsApp's database", "chats", left)
		f.announced = true
	}
	f.turns = slices.Concat(catchUps, histories, finished)
	return nil
}

// planWalks makes sure that some walk will pass through each gap that the device can fill.
func planWalks(chat *coverage.ChatBackfill, gaps []coverage.Gap, now int64) {
	// A gap ends at a message's time, and WhatsApp's clock can be ahead of ours.
	for _, gap := range gaps {
		now = max(now, gap.To.Unix())
	}
	if chat.History.Key == "" && !chat.AtTop {
		chat.History.Until, chat.CatchUps = now, nil
		return
	}
	since := now
	for _, gap := range gaps {
		from, to := max(gap.From.Unix(), chat.History.Until), gap.To.Unix()
		if from < to && !slices.ContainsFunc(chat.CatchUps, func(walk coverage.Walk) bool { return walk.Since <= from && to <= walk.Until }) {
			since = min(since, from)
		}
	}
	if since == now {
		return
	}
	// One that has not begun would start from the same message.
	if last := len(chat.CatchUps) - 1; last >= 0 && chat.CatchUps[last].Key == "" {
		since, chat.CatchUps = min(since, chat.CatchUps[last].Since), chat.CatchUps[:last]
	}
	chat.CatchUps = append(chat.CatchUps, coverage.Walk{Since: since, Until: now})
}
