package lookup

import (
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// Scope says what a result is about, and how far it can be trusted.
type Scope struct {
	// Group is the full name of the one group that was looked at. It is empty for several.
	Group string `json:"group,omitempty"`
	// Sender is the full name of the person that was asked for.
	Sender string `json:"sender,omitempty"`
	// Since and Until are the period asked for, as dates or dates and times. Both are included.
	Since    string   `json:"since,omitempty"`
	Until    string   `json:"until,omitempty"`
	Coverage Coverage `json:"coverage"`
}

// Coverage is what the archive holds of the groups that were looked at.
type Coverage struct {
	FirstDay archive.Day    `json:"firstDay,omitempty"`
	LastDay  archive.Day    `json:"lastDay,omitempty"`
	Zone     string         `json:"timeZone"`
	Capture  coverage.State `json:"capture"`
	// Gaps are the latest of those that touch the period, oldest first. EarlierGaps counts the rest.
	Gaps        []Gap `json:"gaps"`
	EarlierGaps int   `json:"earlierGaps,omitempty"`
}

// Gap is a time in which messages may have been missed.
type Gap struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Reason string `json:"reason,omitempty"`
	// Open marks a gap that is still growing.
	Open bool `json:"open,omitempty"`
}

const (
	maxGaps      = 10
	minuteLayout = "2006-01-02 15:04"
)

func (q *resolvedRequest) describeScope() error {
	report, err := coverage.Of(q.archive, q.period, q.groups...)
	if err != nil {
		return err
	}
	zone := q.archive.Zone().String()
	if zone == "Local" {
		zone = q.Now().Format("UTC-07:00")
	}
	q.scope.Coverage = Coverage{FirstDay: report.First, LastDay: report.Last, Zone: zone, Capture: report.Capture.State, Gaps: []Gap{}}
	q.scope.Since, q.scope.Until = formatPeriod(q.period)
	if len(q.groups) == 1 {
		q.scope.Group = Clip(q.groups[0].Name, maxName)
	}
	for _, gap := range q.redactGaps(report.Gaps) {
		q.addGap(gap)
	}
	return nil
}

func (q *resolvedRequest) addUnreadable(days []archive.Day) {
	for _, day := range days {
		span := day.Period(q.archive.Zone())
		if q.period.Overlaps(span.Since, span.Until) {
			q.addGap(coverage.Gap{From: span.Since, To: span.Until.Add(-time.Second), Reason: "a file of this day cannot be read; the log names it"})
		}
	}
}

func (q *resolvedRequest) addGap(gap coverage.Gap) {
	covered := &q.scope.Coverage
	next := Gap{gap.From.Format(minuteLayout), gap.To.Format(minuteLayout), Clip(gap.Reason, maxName), gap.Open}
	at := len(covered.Gaps)
	for at > 0 && covered.Gaps[at-1].From > next.From {
		at--
	}
	if covered.Gaps = slices.Insert(covered.Gaps, at, next); len(covered.Gaps) > maxGaps {
		covered.Gaps = covered.Gaps[1:]
		covered.EarlierGaps++
	}
}
