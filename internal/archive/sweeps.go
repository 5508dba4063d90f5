package archive

import (
	"context"
	"time"
)

const sweepsFile = "sweeps.json"

// SweepFailure is a sweep that did not understand the page. It stands until one succeeds.
type SweepFailure struct {
	At     time.Time `json:"at"`
	Reason string    `json:"reason"`
}

type sweepsDocument struct {
	versioned
	Failure *SweepFailure `json:"failure,omitempty"`
	// Until is, by slug, how far sweeps have carried a group on from where the tap left off.
	Until map[string]time.Time `json:"until,omitempty"`
}

func (a *Archive) sweeps() (document sweepsDocument, _ error) {
	err := loadJSON(a.path(captureFolder, sweepsFile), &document)
	return document, err
}

func (a *Archive) changeSweeps(ctx context.Context, change func(*sweepsDocument)) error {
	return a.exclusively(ctx, func() error {
		document, err := a.sweeps()
		if err != nil {
			return err
		}
		document.versioned = currentVersion
		change(&document)
		return saveJSON(a.path(captureFolder, sweepsFile), document)
	})
}

// RecordSweepFailure makes Status fail until the next RecordSweep.
func (a *Archive) RecordSweepFailure(ctx context.Context, reason string) error {
	return a.changeSweeps(ctx, func(document *sweepsDocument) {
		document.Failure = &SweepFailure{At: a.Time(a.Now().Unix()), Reason: reason}
	})
}

// RecordSweep notes that a group is complete within a period.
func (a *Archive) RecordSweep(ctx context.Context, slug string, period Period) error {
	if err := a.CloseGaps(ctx, slug, period); err != nil {
		return err
	}
	health, err := a.Health()
	if err != nil {
		return err
	}
	return a.changeSweeps(ctx, func(document *sweepsDocument) {
		document.Failure = nil
		if reached := document.reached(slug, health.CapturedUntil); !reached.IsZero() && period.Contains(reached.Unix()) {
			if document.Until == nil {
				document.Until = map[string]time.Time{}
			}
			document.Until[slug] = period.Until
		}
	})
}

// CapturedUntil is how far the tap, which worked until tapped, and then sweeps
// have brought all of some groups.
func (a *Archive) CapturedUntil(tapped time.Time, groups ...Group) (time.Time, error) {
	document, err := a.sweeps()
	least := tapped
	for i, group := range groups {
		if reached := document.reached(group.Slug, tapped); i == 0 || reached.Before(least) {
			least = reached
		}
	}
	return least.In(a.Zone()), err
}

func (d sweepsDocument) reached(slug string, tapped time.Time) time.Time {
	if swept := d.Until[slug]; swept.After(tapped) {
		return swept
	}
	return tapped
}
