package assistant

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// footer names the groups and periods that were looked at, and their gaps. It
// comes from the tools' results, so no model can leave it out or get it wrong.
func (p phrasebook) footer(scopes ...lookup.Scope) string {
	const mostGaps = 3
	var lines []string
	var gaps []lookup.Gap
	earlier := 0
	for _, scope := range scopes {
		if line := printable.Line(p.describe(scope)); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
		for _, gap := range scope.Coverage.Gaps {
			if gap.Groups == nil {
				gap.Groups = []string{cmp.Or(scope.Group, p.say(everyGroup))}
			}
			gaps = append(gaps, gap)
		}
		earlier = max(earlier, scope.Coverage.EarlierGaps)
	}
	slices.SortStableFunc(gaps, func(a, b lookup.Gap) int { return cmp.Compare(a.From, b.From) })
	gaps = slices.CompactFunc(gaps, func(a, b lookup.Gap) bool {
		return slices.Equal(a.Groups, b.Groups) && a.From == b.From && (a.To == b.To || a.Open && b.Open)
	})
	unlisted := max(len(gaps)-mostGaps, 0)
	if earlier+unlisted > 0 {
		lines = append(lines, p.say(earlierGaps, earlier+unlisted))
	}
	for _, gap := range gaps[unlisted:] {
		groups := printable.Line(strings.Join(gap.Groups, ", "))
		if gap.Open {
			lines = append(lines, p.say(openGapLine, groups, gap.From))
		} else {
			lines = append(lines, p.say(gapLine, groups, gap.From, gap.To))
		}
	}
	return "\n\n" + strings.Join(lines, "\n")
}

func (p phrasebook) describe(scope lookup.Scope) string {
	first, last := string(scope.Coverage.FirstDay), string(scope.Coverage.LastDay)
	period := p.span(scope.Since, scope.Until)
	if period == "" {
		period = p.say(wholeArchive, cmp.Or(p.span(first, last), "-"))
	}
	line := p.say(scopeLine, cmp.Or(scope.Group, p.say(allGroups)), period)
	if scope.Sender != "" {
		line += " " + p.say(senderLine, p.person(scope.Sender))
	}
	if scope.To != "" {
		line += " " + p.say(toLine, p.person(scope.To))
	}
	if first == "" {
		line += " " + p.say(nothingArchived)
	}
	since, until := dayOf(scope.Since), dayOf(scope.Until)
	outside := func(day string) bool { return day != "" && (day < first || day > last) }
	if first != "" && (outside(since) || outside(until)) {
		line += " " + p.say(onlyCovers, p.span(first, last))
	}
	return line
}

func (p phrasebook) span(since, until string) string {
	switch {
	case since == until:
		return since
	case dayOf(since) == dayOf(until) || len(since) > len(until) && until != "":
		// A day's edge is written without its time.
		since, until = (since + " 00:00")[:len("2006-01-02 15:04")], (until + " 23:59")[:len("2006-01-02 15:04")]
		return p.say(fromTo, since, strings.TrimPrefix(until, dayOf(since)+" "))
	case until == "":
		return p.say(sinceOnly, since)
	case since == "":
		return p.say(untilOnly, until)
	}
	return p.say(fromTo, since, until)
}

func dayOf(moment string) string { return moment[:min(len(moment), len(time.DateOnly))] }
