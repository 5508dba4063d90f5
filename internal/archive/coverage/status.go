package coverage

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// Status is the state of capture and of every group.
type Status struct {
	// OK is false when capture is broken, a group cannot be read or a kept file is gone.
	OK      bool   `json:"ok"`
	Dir     string `json:"dir"`
	Capture Health `json:"capture"`
	// SweepFailure is set when the last sweep did not understand the page.
	SweepFailure *SweepFailure `json:"sweepFailure,omitempty"`
	// Backfill is set while history or files are still to be fetched.
	Backfill *Backlog      `json:"backfill,omitempty"`
	Groups   []GroupStatus `json:"groups"`
}

// GroupStatus is a group with its newest message and all its known gaps.
type GroupStatus struct {
	archive.Group
	// Kind and Files are set by CheckAllDays.
	Files       *archive.FileCount `json:"files,omitempty"`
	Kind        archive.Kind       `json:"kind,omitempty"`
	LastMessage *archive.Record    `json:"lastMessage"`
	Gaps        []Gap              `json:"gaps"`
	// Unreadable counts the torn or damaged lines of the last day.
	Unreadable int `json:"unreadable,omitempty"`
	// Problem says why the last day cannot be read.
	Problem string `json:"problem,omitempty"`
}

// StatusOf describes the groups for whose aliases visible returns true. It reads
// only the last day of each.
func StatusOf(a *archive.Archive, visible func(names ...string) bool) (Status, error) {
	snapshot, err := Load(a)
	if err != nil {
		return Status{}, err
	}
	groups, err := a.Groups.List()
	if err != nil {
		return Status{}, err
	}
	health, sweeps := snapshot.Health, snapshot.sweeps
	status := Status{OK: !health.Broken() && sweeps.Failure == nil, Dir: a.Dir(), Capture: health, SweepFailure: sweeps.Failure, Groups: []GroupStatus{}}
	backlog, err := BacklogOf(a)
	if err != nil {
		return Status{}, err
	}
	if backlog != (Backlog{}) {
		status.Backfill = &backlog
	}
	for _, group := range groups {
		if !visible(group.Aliases()...) {
			continue
		}
		described := GroupStatus{Group: group, Gaps: snapshot.Of(archive.Period{}, group).Gaps}
		if group.Last != "" {
			log, err := a.Days.Read(group.Slug, group.Last)
			if err != nil {
				described.Problem, status.OK = err.Error(), false
			}
			if described.Unreadable = log.Unreadable; len(log.Records) > 0 {
				described.LastMessage = &log.Records[len(log.Records)-1]
			}
		}
		if described.Unreadable > 0 || described.Problem != "" {
			described.addDamaged(group.Last, a.Zone())
		}
		status.Groups = append(status.Groups, described)
	}
	return status, nil
}

// CheckAllDays adds the damaged days before each group's last one to its gaps,
// and sets its Kind and Files. The first call on an archive reads every day.
func (s *Status) CheckAllDays(ctx context.Context, a *archive.Archive) error {
	var checks errgroup.Group
	checks.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(s.Groups) && ctx.Err() == nil; i++ {
		progress.Report(ctx, "Checking the day files", int64(i), int64(len(s.Groups)))
		checks.Go(func() error { return s.Groups[i].checkAllDays(a) })
	}
	err := cmp.Or(checks.Wait(), context.Cause(ctx))
	s.OK = s.OK && !slices.ContainsFunc(s.Groups, func(group GroupStatus) bool { return group.Files != nil && group.Files.Lost > 0 })
	return err
}

func (g *GroupStatus) checkAllDays(a *archive.Archive) error {
	days, err := a.Days.Summaries(g.Slug)
	if err != nil {
		return err
	}
	for _, day := range days {
		if day.Damaged && day.Day != g.Last {
			g.addDamaged(day.Day, a.Zone())
		}
	}
	g.Kind = g.KindGiven(days)
	g.Files, err = a.Files.Count(days)
	return err
}

func (g *GroupStatus) addDamaged(day archive.Day, zone *time.Location) {
	g.Gaps = append(g.Gaps, DamagedDay(day, zone))
	slices.SortStableFunc(g.Gaps, func(a, b Gap) int { return a.From.Compare(b.From) })
}
