package tap

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// doubt, in seconds, allows for a clock that is ahead of WhatsApp's, and for a
// page that had lost its connection some time before it said so.
const doubt = 5 * 60

// absence is the time that the tap was away, in Unix seconds.
type absence struct {
	// left is the last moment known to be captured, and since is the
	// moment before which nothing is in doubt.
	left, since int64
}

// uncovered returns the part of the absence for which the page does not show
// that it holds all of a chat. last is the chat's newest archived message, or zero.
func (a absence) uncovered(held jsbundle.TapHolding, last archive.Record) (from, to int64, found bool) {
	from = max(a.since, min(last.TS, a.left))
	// Holding a message from before the absence that the archive lacks proves that the tap was deaf earlier than it knew.
	if held.Oldest == 0 || held.Oldest > a.left {
		from = max(from, a.left-doubt)
	}
	reach := cmp.Or(held.Oldest, held.Latest)
	joins := last.TS <= a.left && (slices.Contains(held.OldestIDs, last.MsgID) || held.Oldest == 0 && held.Latest == last.TS)
	if held.Whole || reach < from || reach <= a.since || joins {
		return 0, 0, false
	}
	// Other messages can share the oldest one's second.
	return from, reach + 1, true
}

func (r *run) recordGaps(ctx context.Context, holdings []jsbundle.TapHolding) error {
	away := absence{left: r.health.capture.CapturedUntil().Unix(), since: r.since.Unix()}
	for _, held := range holdings {
		// A chat that is covered even with an empty archive needs no look at the files.
		if _, _, possible := away.uncovered(held, archive.Record{}); possible {
			if err := r.recordGap(ctx, away, held); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) recordGap(ctx context.Context, away absence, held jsbundle.TapHolding) error {
	chat := chatOf(held.Chat)
	if wanted, err := r.Archive.Groups.Wants(chat); err != nil || !wanted {
		return err
	}
	group, _, err := r.Archive.Groups.Find(chat)
	if err != nil {
		return err
	}
	swept, err := coverage.CapturedUntil(r.Archive, r.Archive.Time(away.left), group)
	if err != nil {
		return err
	}
	if swept.Unix() > away.left {
		away = absence{left: swept.Unix(), since: swept.Unix()}
	}
	last, _, err := r.Archive.Days.LastMessage(group)
	if err != nil {
		// Without it the gap is only wider, and the other groups go on.
		slog.Warn("cannot read the last archived message", "group", group.Name, "error", err)
	}
	from, to, found := away.uncovered(held, last)
	if !found {
		return nil
	}
	gap := coverage.Gap{From: r.Archive.Time(from), To: r.Archive.Time(to), Reason: r.health.outage}
	slog.Warn("messages may be missing; `whatsapp-mcp archive sweep` looks for them",
		"group", chat.Name, "from", gap.From.Format(time.DateTime), "to", gap.To.Format(time.DateTime))
	return coverage.RecordChatGap(ctx, r.Archive, chat, gap)
}
