package lookup

import (
	"fmt"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// Scope says what a result is about, and how far it can be trusted.
type Scope struct {
	// Group is the full name of the one group that was looked at. It is empty for several.
	Group string `json:"group,omitempty"`
	// Sender is the full name of the person that was asked for.
	Sender string `json:"sender,omitempty"`
	// To is that of the person whose mentions and replies were asked for.
	To   string `json:"to,omitempty"`
	Type string `json:"type,omitempty"`
	// UntypedFiles says that Type left out attachments of unknown kind, as an export without media has.
	UntypedFiles bool `json:"untypedFiles,omitempty"`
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
	// Empty is set while nothing is archived, so that no result is taken for a quiet day.
	Empty string `json:"empty,omitempty"`
	// Gaps are the latest of those that touch the period, oldest first. EarlierGaps counts the rest.
	Gaps        []Gap `json:"gaps"`
	EarlierGaps int   `json:"earlierGaps,omitempty"`
}

// Gap is a time in which messages may have been missed.
type Gap struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Reason string `json:"reason,omitempty"`
	// Groups is the first few that the gap concerns, when several were looked at and it spares some.
	Groups []string `json:"groups,omitempty"`
	// Open marks a gap that is still growing.
	Open bool `json:"open,omitempty"`
}

// HowToFill is what to say of an empty archive.
const HowToFill = "The archive is empty. `whatsapp-mcp setup --archive` fills it from WhatsApp, and `whatsapp-mcp archive import FILE` from an exported chat."

const (
	maxGaps      = 10
	minuteLayout = "2006-01-02 15:04"
)

func (q *resolvedRequest) describeScope() error {
	snapshot, err := coverage.Load(q.archive)
	if err != nil {
		return err
	}
	report := snapshot.Of(q.period, q.groups...)
	zone := q.archive.Zone().String()
	if zone == "Local" {
		zone = q.Now().Format("UTC-07:00")
	}
	q.scope.Coverage = Coverage{FirstDay: report.First, LastDay: report.Last, Zone: zone, Capture: report.Capture.State, Gaps: []Gap{}}
	if report.First == "" {
		q.scope.Coverage.Empty = HowToFill
	}
	q.scope.Since, q.scope.Until = formatPeriod(q.period)
	if len(q.groups) == 1 {
		q.scope.Group = Clip(q.groups[0].Name, maxName)
	}
	unlisted := max(len(report.Gaps)-maxGaps, 0)
	q.scope.Coverage.EarlierGaps = unlisted
	for _, gap := range q.redactGaps(report.Gaps[unlisted:]) {
		q.addGap(gap, func(group archive.Group) bool {
			return slices.ContainsFunc(snapshot.Of(q.period, group).Gaps, func(own coverage.Gap) bool {
				return own.To.Equal(gap.To) && (own.From.Equal(gap.From) || own.Open && gap.Open)
			})
		})
	}
	return nil
}

func (q *resolvedRequest) addUnreadable(days search.DamagedDays) {
	for _, day := range days.Sorted() {
		span := day.Period(q.archive.Zone())
		if q.period.Overlaps(span.Since, span.Until) {
			q.addGap(coverage.Gap{From: span.Since, To: span.Until.Add(-time.Second), Reason: "a file of this day cannot be read; the log names it"},
				func(group archive.Group) bool { return slices.Contains(days[day], group.Slug) })
		}
	}
}

func (q *resolvedRequest) addGap(gap coverage.Gap, concerns func(archive.Group) bool) {
	covered := &q.scope.Coverage
	next := Gap{gap.From.Format(minuteLayout), gap.To.Format(minuteLayout), Clip(gap.Reason, maxName), nil, gap.Open}
	if concerned := slices.DeleteFunc(slices.Clone(q.groups), func(group archive.Group) bool { return !concerns(group) }); len(concerned) < len(q.groups) {
		const listed, nameSize = 3, 80
		for _, group := range concerned[:min(len(concerned), listed)] {
			next.Groups = append(next.Groups, Clip(group.Name, nameSize))
		}
		if len(concerned) > listed {
			next.Groups = append(next.Groups, fmt.Sprintf("+%d", len(concerned)-listed))
		}
	}
	at := len(covered.Gaps)
	for at > 0 && covered.Gaps[at-1].From > next.From {
		at--
	}
	if covered.Gaps = slices.Insert(covered.Gaps, at, next); len(covered.Gaps) > maxGaps {
		covered.Gaps = covered.Gaps[1:]
		covered.EarlierGaps++
	}
}
