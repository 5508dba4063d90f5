package archive

import (
	"context"
	"slices"
	"time"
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

// without returns what is left of the gap outside a period.
func (g Gap) without(period Period) []Gap {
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

// storedGap is one group's gap or, without Group, that of all but Except.
type storedGap struct {
	Gap
	Group  string   `json:"group,omitempty"`
	Except []string `json:"except,omitempty"`
}

func (s storedGap) concerns(slug string) bool {
	return s.Group == slug || (s.Group == "" && !slices.Contains(s.Except, slug))
}

type gapsDocument struct {
	versioned
	Gaps []storedGap `json:"gaps"`
}

type cachedGaps struct {
	stamp stamp
	gaps  []storedGap
}

// AllGroups stands for a slug where a gap concerns every group.
const AllGroups = ""

// RecordGap notes that a group, or AllGroups, may lack messages.
func (a *Archive) RecordGap(ctx context.Context, slug string, gap Gap) error {
	gap = Gap{From: gap.From.Truncate(time.Second), To: gap.To.Truncate(time.Second), Reason: gap.Reason}
	if !gap.From.Before(gap.To) {
		return nil
	}
	return a.changeGaps(ctx, func(gaps []storedGap) []storedGap {
		return append(closeGaps(gaps, slug, Period{gap.From, gap.To}), storedGap{Gap: gap, Group: slug})
	})
}

// RecordChatGap is RecordGap for a chat that may have no folder yet.
func (a *Archive) RecordChatGap(ctx context.Context, chat Chat, gap Gap) error {
	var group Group
	err := a.exclusively(ctx, func() (err error) {
		if group, _, err = a.Find(chat); err != nil {
			return err
		}
		group, err = a.register(group, group.seenAs(chat))
		return err
	})
	if err != nil {
		return err
	}
	return a.RecordGap(ctx, group.Slug, gap)
}

// CloseGaps notes that a group, or AllGroups, is now complete within a period.
func (a *Archive) CloseGaps(ctx context.Context, slug string, period Period) error {
	gaps, err := a.storedGaps()
	if err != nil || !slices.ContainsFunc(gaps, func(gap storedGap) bool { return period.Overlaps(gap.From, gap.To) }) {
		return err
	}
	return a.changeGaps(ctx, func(gaps []storedGap) []storedGap { return closeGaps(gaps, slug, period) })
}

func closeGaps(gaps []storedGap, slug string, period Period) []storedGap {
	left := []storedGap{}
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

func (a *Archive) changeGaps(ctx context.Context, change func([]storedGap) []storedGap) error {
	return a.exclusively(ctx, func() error {
		gaps, err := a.storedGaps()
		if err != nil {
			return err
		}
		return saveJSON(a.path(captureFolder, gapsFile), gapsDocument{currentVersion, change(gaps)})
	})
}

func (a *Archive) storedGaps() ([]storedGap, error) {
	path := a.path(captureFolder, gapsFile)
	current, err := stampOf(path)
	if err != nil {
		return nil, err
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if current == a.gaps.stamp && current != (stamp{}) {
		return a.gaps.gaps, nil
	}
	settled := current.settled()
	var document gapsDocument
	if err := loadJSON(path, &document); err != nil {
		return nil, err
	}
	if settled {
		a.gaps = cachedGaps{current, document.Gaps}
	}
	return document.Gaps, nil
}
