package coverage

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const sweepsFile = "sweeps.json"

// SweepFailure is a sweep that did not understand the page. The next successful sweep clears it.
type SweepFailure struct {
	At     time.Time `json:"at"`
	Reason string    `json:"reason"`
}

type sweepsDocument struct {
	disk.Versioned
	Failure *SweepFailure `json:"failure,omitempty"`
	// Until is, by slug, how far sweeps have filled a group since the tap last worked.
	Until map[string]time.Time `json:"until,omitempty"`
}

func loadSweeps(a *archive.Archive) (document sweepsDocument, _ error) {
	err := disk.Load(a.Path(disk.CaptureFolder, sweepsFile), &document)
	return document, err
}

func changeSweeps(ctx context.Context, a *archive.Archive, change func(*sweepsDocument)) error {
	return disk.Exclusively(ctx, a.Dir(), func() error {
		document, err := loadSweeps(a)
		if err != nil {
			return err
		}
		document.Versioned = disk.Current
		change(&document)
		return disk.Save(a.Path(disk.CaptureFolder, sweepsFile), document)
	})
}

// RecordSweepFailure makes Status fail until the next RecordSweep.
func RecordSweepFailure(ctx context.Context, a *archive.Archive, reason string) error {
	return changeSweeps(ctx, a, func(document *sweepsDocument) {
		document.Failure = &SweepFailure{At: a.Time(a.Now().Unix()), Reason: reason}
	})
}

// RecordSweep notes that a group is complete within a period.
func RecordSweep(ctx context.Context, a *archive.Archive, slug string, period archive.Period) error {
	if err := CloseGaps(ctx, a, slug, period); err != nil {
		return err
	}
	health, err := HealthOf(a)
	if err != nil {
		return err
	}
	return changeSweeps(ctx, a, func(document *sweepsDocument) {
		document.Failure = nil
		if reached := document.reached(slug, health.BrokenSince()); !reached.IsZero() && period.Contains(reached.Unix()) {
			if document.Until == nil {
				document.Until = map[string]time.Time{}
			}
			document.Until[slug] = period.Until
		}
	})
}

// CapturedUntil returns how far a group is captured: until tapped, when the tap
// last worked, or until the end of the sweeps that carried on from there.
func CapturedUntil(a *archive.Archive, tapped time.Time, group archive.Group) (time.Time, error) {
	document, err := loadSweeps(a)
	return document.reached(group.Slug, tapped).In(a.Zone()), err
}

func (d sweepsDocument) reachedByAll(tapped time.Time, groups []archive.Group) time.Time {
	least := tapped
	for i, group := range groups {
		if reached := d.reached(group.Slug, tapped); i == 0 || reached.Before(least) {
			least = reached
		}
	}
	return least
}

func (d sweepsDocument) reached(slug string, tapped time.Time) time.Time {
	if swept := d.Until[slug]; swept.After(tapped) {
		return swept
	}
	return tapped
}
