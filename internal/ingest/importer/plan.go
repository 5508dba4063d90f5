package importer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
)

// maxPerHour is about seventy messages a second.
const maxPerHour = 250_000

// plan says when each hour is complete. Exports are not always in time order, and
// the archive must see equal messages of one minute together to count them.
type plan struct {
	hours            map[int64]hourPlan
	entries, notices int
	earliest, latest int64
	// start is where the export begins to be complete: its oldest message. Notices
	// may date from the group's creation, and a reset clock from 1970.
	start    int64
	evidence archive.Evidence
	// me is the user's name, if given. marksMine is set if the export itself marks their messages.
	me        string
	marksMine bool
	doubts    map[chatexport.Doubt]*tally
}

// tally counts the entries of one kind, and remembers the first.
type tally struct {
	count, line int
	example     string
}

func (t *tally) add(line int, example string) {
	if t.count++; t.count == 1 {
		t.line, t.example = line, example
	}
}

func (t *tally) warning(what string) string {
	return strings.TrimSuffix(fmt.Sprintf("%s (%d, the first on line %d): %s", what, t.count, t.line, t.example), ": ")
}

func (p *plan) warnings() (warnings []string) {
	for _, doubt := range slices.Sorted(maps.Keys(p.doubts)) {
		warnings = append(warnings, p.doubts[doubt].warning(string(doubt)))
	}
	return warnings
}

type hourPlan struct{ entries, lastLine int }

func hourOf(entry chatexport.Entry) int64 { return entry.TS / 3600 }

func planOf(ctx context.Context, export *chatexport.Export, me, chatName string) (plan, error) {
	p := plan{hours: map[int64]hourPlan{}, earliest: math.MaxInt64, start: math.MaxInt64, me: me, doubts: map[chatexport.Doubt]*tally{}}
	foundMe := me == ""
	err := export.Entries(ctx, "Counting", func(entry chatexport.Entry) error {
		hour := hourPlan{p.hours[hourOf(entry)].entries + 1, entry.Line}
		if hour.entries > maxPerHour {
			return fmt.Errorf("more than %d messages are dated in the hour of line %d, which no real chat has", maxPerHour, entry.Line)
		}
		if entry.TS <= 0 {
			return fmt.Errorf("line %d is dated at the very start of 1970; correct or delete it", entry.Line)
		}
		p.hours[hourOf(entry)] = hour
		p.earliest, p.latest = min(p.earliest, entry.TS), max(p.latest, entry.TS)
		if entry.Doubt != "" {
			p.doubts[entry.Doubt] = cmp.Or(p.doubts[entry.Doubt], &tally{})
			p.doubts[entry.Doubt].add(entry.Line, "")
		}
		if p.marksMine = p.marksMine || entry.Mine; entry.Album {
			return nil
		}
		if p.entries++; entry.Notice {
			p.notices++
		} else if time.Unix(entry.TS, 0).Year() >= chatexport.FirstYear {
			p.start = min(p.start, entry.TS)
		}
		record := baseRecord(entry, me)
		record.GroupName = chatName
		p.evidence.Add(&record)
		foundMe = foundMe || entry.Sender == me
		return nil
	})
	if err == nil && !foundMe && !p.marksMine {
		err = fmt.Errorf("--me: nobody called %q writes in this export; give the name exactly as it stands there", me)
	}
	return p, err
}
