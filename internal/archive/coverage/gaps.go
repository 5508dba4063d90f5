package coverage

import (
	"context"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const gapsFile = "gaps.json"

// Gap is a time in which messages may have been missed.
type Gap struct {
	From   time.Time `json:"from"`
	To     time.Time `json:"to"`
	Reason string    `json:"reason"`
	// Open marks a gap that is still growing: To is now.
	Open bool `json:"open,omitempty"`
}

// DamagedDay is the gap of a day whose files cannot be read in full.
func DamagedDay(day archive.Day, zone *time.Location) Gap {
	period := day.Period(zone)
	return Gap{From: period.Since, To: period.Until.Add(-time.Second), Reason: "a file of this day cannot be read in full"}
}

// without returns what is left of the gap outside a period.
func (g Gap) without(period archive.Period) []Gap {
	if !period.Overlaps(g.From, g.To) {
		return []Gap{g}
	}
	var rest []Gap
	if g.From.Before(period.Since) {
		rest = append(rest, Gap{From: g.From, To: period.Since, Reason: g.Reason})
	}
	if !period.Until.IsZero() && period.Until.Before(g.To) {
		rest = append(rest, Gap{From: period.Until, To: g.To, Reason: g.Reason, Open: g.Open})
	}
	return rest
}

// storedGap is the gap of one group or, if Group is empty, of all groups but Except.
type storedGap struct {
	Gap
	Group  string   `json:"group,omitempty"`
	Except []string `json:"except,omitempty"`
}

func (s storedGap) concerns(slug string) bool {
	return s.Group == slug || (s.Group == "" && !slices.Contains(s.Except, slug))
}

type gapsDocument struct {
	disk.Versioned
	Gaps []storedGap `json:"gaps"`
}

// AllGroups stands for a slug where a gap concerns every group.
const AllGroups = ""

// RecordGap notes that a group, or AllGroups, may lack messages.
func RecordGap(ctx context.Context, a *archive.Archive, slug string, gap Gap) error {
	return recordGaps(ctx, a, []storedGap{{Gap: gap, Group: slug}})
}

// RecordChatGaps notes one gap for each of some chats, which may have no folder yet.
func RecordChatGaps(ctx context.Context, a *archive.Archive, chats []archive.Chat, gaps []Gap) error {
	groups, err := a.Groups.RegisterAll(ctx, chats)
	if err != nil {
		return err
	}
	added := make([]storedGap, len(gaps))
	for i, gap := range gaps {
		added[i] = storedGap{Gap: gap, Group: groups[i].Slug}
	}
	return recordGaps(ctx, a, added)
}

func recordGaps(ctx context.Context, a *archive.Archive, added []storedGap) error {
	for i, gap := range added {
		added[i].Gap = Gap{From: gap.From.Truncate(time.Second), To: gap.To.Truncate(time.Second), Reason: gap.Reason}
	}
	if added = slices.DeleteFunc(added, func(gap storedGap) bool { return !gap.From.Before(gap.To) }); len(added) == 0 {
		return nil
	}
	return changeGaps(ctx, a, func(gaps []storedGap) []storedGap {
		for _, gap := range added {
			gaps = append(closeGaps(gaps, gap.Group, archive.Period{Since: gap.From, Until: gap.To}), gap)
		}
		return gaps
	})
}

// RecordLocks notes which of these chats are under Chat Lock now. A group that
// comes out of hiding gets a gap for what was not stored.
func RecordLocks(ctx context.Context, a *archive.Archive, chats []archive.Chat) error {
	return a.Groups.SetLocks(ctx, chats, func(group archive.Group) error {
		return recordGapAfterLastMessage(ctx, a, group, a.Now(), "the chat was under Chat Lock")
	})
}

func recordGapAfterLastMessage(ctx context.Context, a *archive.Archive, group archive.Group, until time.Time, reason string) error {
	last, found, err := a.Days.LastMessage(group)
	if err != nil || !found {
		return err
	}
	// Most exports tell only the minute, so one that was made just now reaches to the end of it.
	if last.Source == archive.SourceImport {
		last.TS += 60 - last.TS%60
	}
	return RecordGap(ctx, a, group.Slug, Gap{From: a.Time(last.TS), To: until, Reason: reason})
}

// CloseGaps notes that a group, or AllGroups, is now complete within a period.
func CloseGaps(ctx context.Context, a *archive.Archive, slug string, period archive.Period) error {
	gaps, err := loadGaps(a)
	if err != nil || !slices.ContainsFunc(gaps, func(gap storedGap) bool {
		return period.Overlaps(gap.From, gap.To) && (slug == AllGroups || gap.concerns(slug))
	}) {
		return err
	}
	return changeGaps(ctx, a, func(gaps []storedGap) []storedGap { return closeGaps(gaps, slug, period) })
}

func closeGaps(gaps []storedGap, slug string, period archive.Period) []storedGap {
	left := make([]storedGap, 0, len(gaps)+1)
	for _, gap := range gaps {
		if !period.Overlaps(gap.From, gap.To) || (slug != AllGroups && !gap.concerns(slug)) {
			left = append(left, gap)
			continue
		}
		if slug != AllGroups && gap.Group == AllGroups {
			left = append(left, storedGap{Gap: gap.Gap, Except: append(slices.Clone(gap.Except), slug)})
			gap = storedGap{Gap: gap.Gap, Group: slug}
		}
		for _, rest := range gap.without(period) {
			left = append(left, storedGap{rest, gap.Group, gap.Except})
		}
	}
	return left
}

func changeGaps(ctx context.Context, a *archive.Archive, change func([]storedGap) []storedGap) error {
	return disk.Exclusively(ctx, a.Dir(), func() error {
		gaps, err := loadGaps(a)
		if err != nil {
			return err
		}
		return disk.Save(a.Path(disk.CaptureFolder, gapsFile), gapsDocument{disk.Current, change(gaps)})
	})
}

// Recorded is the gaps that are written down, without those that follow from the state of capture.
type Recorded []storedGap

// LoadRecorded reads them for all groups.
func LoadRecorded(a *archive.Archive) (Recorded, error) { return loadGaps(a) }

// Of returns those of one group.
func (r Recorded) Of(slug string) (gaps []Gap) {
	for _, gap := range r {
		if gap.concerns(slug) {
			gaps = append(gaps, gap.Gap)
		}
	}
	return gaps
}

func loadGaps(a *archive.Archive) ([]storedGap, error) {
	var document gapsDocument
	err := disk.Load(a.Path(disk.CaptureFolder, gapsFile), &document)
	return document.Gaps, err
}
