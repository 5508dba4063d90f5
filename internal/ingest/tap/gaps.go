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

// safetyMargin, in seconds, allows for a clock that is ahead of WhatsApp's, and
// for a page that lost its connection some time before it noticed.
const safetyMargin = 5 * 60

// downtime is the time in which the tap was not capturing, in Unix seconds.
type downtime struct {
	// start is the last moment at which capture was known to work.
	start int64
	// earliest is the earliest start of a gap: the tap's first run, or the end of a later sweep.
	earliest int64
	reason   string
}

// gap returns the period in which a chat may have messages that are neither archived
// nor held by the page. last is the chat's newest archived message, or zero.
func (d downtime) gap(held jsbundle.TapHolding, last archive.Record) (from, to int64, found bool) {
	from = max(d.earliest, min(last.TS, d.start))
	// If the page holds an unarchived message from before the downtime, capture stopped
	// earlier than the tap knew, and the gap goes back to the last archived message.
	if held.Oldest == 0 || held.Oldest > d.start {
		from = max(from, d.start-safetyMargin)
	}
	heldFrom := cmp.Or(held.Oldest, held.Latest)
	reachesArchive := last.TS <= d.start && (slices.Contains(held.OldestIDs, last.MsgID) || held.Oldest == 0 && held.Latest == last.TS)
	switch {
	case held.Whole:
		return 0, 0, false
	case heldFrom >= from && heldFrom > d.earliest && !reachesArchive:
		// Other messages can share the oldest one's second.
		return from, heldFrom + 1, true
	case last.Source == archive.SourceTap && last.TS <= d.start && len(held.IDs) > 0 && !slices.Contains(held.IDs, last.MsgID):
		// The page holds what arrived last. If the last archived message is not among
		// that, the old times are those of messages that came late, and prove nothing.
		return last.TS, max(held.Latest, last.TS) + 1, true
	}
	return 0, 0, false
}

func (r *run) downtime() downtime {
	return downtime{start: r.health.capture.CapturedUntil().Unix(), earliest: r.since.Unix(), reason: r.health.firstProblem}
}

func (r *run) recordGaps(ctx context.Context, down downtime, holdings []jsbundle.TapHolding) error {
	removedAt, err := coverage.Removals(r.Archive)
	if err != nil {
		return err
	}
	roster, err := r.Archive.Groups.Roster()
	if err != nil {
		return err
	}
	var (
		chats []archive.Chat
		gaps  []coverage.Gap
	)
	for _, held := range holdings {
		chat := chatOf(held.Chat)
		group, _, err := roster.Find(chat)
		if err != nil {
			return err
		}
		// A gap would give a removed chat its folder back.
		if !r.Archive.Groups.Takes(group, chat) || held.Latest <= removedAt[chat.ID] {
			continue
		}
		if gap, found := r.firstDayGap(down, held); found && group.Slug == "" {
			chats, gaps = append(chats, chat), append(gaps, gap)
		}
		gap, found, err := r.absenceGap(down, held, group)
		if err != nil {
			return err
		}
		if found {
			chats, gaps = append(chats, chat), append(gaps, gap)
		}
	}
	if len(gaps) == 0 {
		return nil
	}
	return coverage.RecordChatGaps(ctx, r.Archive, chats, gaps)
}

// firstDayGap is the earlier part of today in a chat that is new to the archive.
// Answers say which days they cover, so they would pass for complete without it.
func (r *run) firstDayGap(down downtime, held jsbundle.TapHolding) (_ coverage.Gap, found bool) {
	midnight, heldFrom := r.Archive.Today().Start(r.Archive.Zone()), cmp.Or(held.Oldest, held.Latest)
	gap := coverage.Gap{From: midnight, To: r.Archive.Time(heldFrom + 1), Reason: "before the tap first saw this chat"}
	return gap, !held.Whole && heldFrom >= midnight.Unix() && heldFrom <= down.start
}

func (r *run) absenceGap(down downtime, held jsbundle.TapHolding, group archive.Group) (_ coverage.Gap, found bool, _ error) {
	swept, err := coverage.CapturedUntil(r.Archive, r.Archive.Time(down.start), group)
	if err != nil {
		return coverage.Gap{}, false, err
	}
	if swept.Unix() > down.start {
		down.start, down.earliest = swept.Unix(), swept.Unix()
	}
	last, _, err := r.Archive.Days.LastMessage(group)
	if err != nil {
		// Without it the gap is only wider, and the other groups go on.
		slog.Warn("cannot read the last archived message", "group", group.Name, "error", err)
	}
	from, to, found := down.gap(held, last)
	gap := coverage.Gap{From: r.Archive.Time(from), To: r.Archive.Time(to), Reason: down.reason}
	if found {
		slog.Warn("messages may be missing until the backfill or `whatsapp-mcp archive sweep` finds them",
			"group", held.Chat.Name, "from", gap.From.Format(time.DateTime), "to", gap.To.Format(time.DateTime))
	}
	return gap, found, nil
}
