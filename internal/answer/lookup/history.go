package lookup

import (
	"cmp"
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// History is the whole past of some groups in figures, with nothing left out for size.
type History struct {
	// Days holds, by slug, each day that has messages, oldest first.
	Days map[string][]search.DayCount
	// Gaps includes the days whose files cannot be read.
	Gaps []coverage.Gap
}

// History counts messages by group and day, without reading them. It uses Group.
func (l *Library) History(ctx context.Context, request Request) (History, error) {
	q, err := l.resolve(Request{Group: request.Group})
	if err != nil {
		return History{}, err
	}
	report, err := coverage.Of(l.archive, archive.Period{}, q.groups...)
	if err != nil {
		return History{}, err
	}
	days, unreadable, err := q.dayCounts(ctx)
	history := History{Days: days, Gaps: l.redactGaps(report.Gaps)}
	for _, day := range unreadable {
		span := day.Period(l.archive.Zone())
		history.Gaps = append(history.Gaps, coverage.Gap{From: span.Since, To: span.Until, Reason: "a file of this day cannot be read"})
	}
	return history, err
}

func (q *resolvedRequest) dayCounts(ctx context.Context) (days map[string][]search.DayCount, unreadable []archive.Day, err error) {
	err = q.withIndex(ctx, func(view *search.View) (err error) {
		unreadable = view.Unreadable().Sorted()
		days, err = view.Days()
		return err
	})
	return days, unreadable, err
}

// Health says whether new messages are being archived.
func (l *Library) Health() (coverage.Health, error) {
	health, err := coverage.HealthOf(l.archive)
	health.Reason = l.redactReason(health.Reason)
	return health, err
}

// Status describes the capture and each visible group. It does not need the index.
func (l *Library) Status() (coverage.Status, error) {
	status, err := coverage.StatusOf(l.archive, l.policy.CanRead)
	status.Capture.Reason = l.redactReason(status.Capture.Reason)
	if failed := status.SweepFailure; failed != nil {
		failed.Reason = l.redactReason(failed.Reason)
	}
	if backlog := status.Backfill; backlog != nil && backlog.Problem != "" {
		backlog.Problem = cmp.Or(l.redactReason(backlog.Problem), "`whatsapp-mcp archive status` shows the cause")
	}
	for _, group := range status.Groups {
		l.redactGaps(group.Gaps)
	}
	return status, err
}

// CheckedStatus is Status with the damaged days of all the past. The first call on an archive reads every file.
func (l *Library) CheckedStatus(ctx context.Context) (coverage.Status, error) {
	status, err := l.Status()
	if err == nil {
		err = status.CheckAllDays(ctx, l.archive)
	}
	return status, err
}

// HidesChats reports whether the policy may hide a chat, and with it the reasons for gaps.
func (l *Library) HidesChats() bool { return l.policy.HidesChats() }

// redactReason drops a reason while any chat is hidden, because it could name that chat or its folder.
func (l *Library) redactReason(reason string) string {
	if l.HidesChats() {
		return ""
	}
	return reason
}

func (l *Library) redactGaps(gaps []coverage.Gap) []coverage.Gap {
	for i := range gaps {
		gaps[i].Reason = l.redactReason(gaps[i].Reason)
	}
	return gaps
}
