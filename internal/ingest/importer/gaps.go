package importer

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// settleGaps closes the gaps that an export spans. If it does not reach what the
// archive had of the group before, or the tap's start, the time between is a gap.
func settleGaps(ctx context.Context, into *archive.Archive, slug string, before archive.Group, exported archive.Period) error {
	health, err := coverage.HealthOf(into)
	if err != nil {
		return err
	}
	between := coverage.Gap{Reason: "no export covers this time, and the tap had not started"}
	switch {
	case before.First == "":
		between.From, between.To = exported.Until, health.Since
	case archive.DayOf(exported.Until) < before.First:
		between.From, between.To = exported.Until, earlier(before.First.Start(into.Zone()), health.Since)
	case archive.DayOf(exported.Since) > before.Last:
		between.From, between.To = before.Last.Add(1).Start(into.Zone()), earlier(exported.Since, health.Since)
	}
	if err := coverage.RecordGap(ctx, into, slug, between); err != nil {
		return err
	}
	return coverage.CloseGaps(ctx, into, slug, exported)
}

func earlier(t, unlessZero time.Time) time.Time {
	if !unlessZero.IsZero() && unlessZero.Before(t) {
		return unlessZero
	}
	return t
}
