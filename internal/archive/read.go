package archive

import (
	"cmp"
	"errors"
	"iter"
	"log/slog"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// DayLog is what a day's files hold.
type DayLog struct {
	// Records has the latest revision of each message, oldest message first.
	Records []Record
	// Unreadable counts the lines that were passed over, such as a torn last one.
	Unreadable int
}

// Read reads the files of one day, and nothing else. A day without files is empty.
func (d *Days) Read(slug string, day Day) (DayLog, error) {
	if err := checkDay(slug, day); err != nil {
		return DayLog{}, err
	}
	var log DayLog
	positions := map[string]int{}
	unreadable, err := d.scan(slug, day, func(r *Record) {
		position, seen := positions[r.ID()]
		if !seen {
			positions[r.ID()] = len(log.Records)
			log.Records = append(log.Records, *r)
		} else if r.Rev >= log.Records[position].Rev {
			log.Records[position] = *r
		}
	})
	if err != nil {
		return DayLog{}, err
	}
	if log.Unreadable = unreadable; unreadable > 0 {
		slog.Warn("passed over torn or damaged lines in the archive", "file", d.path(slug, day, plainSuffix), "lines", unreadable)
	}
	sortByTime(log.Records)
	log.Records = slices.DeleteFunc(inTrueOrder(log.Records), func(r Record) bool { return r.Withdrawn })
	if d.options.HideDeleted {
		log.Records = withoutDeleted(log.Records)
	}
	return log, nil
}

// LastMessage returns the newest message of a group's last day.
func (d *Days) LastMessage(group Group) (_ Record, found bool, _ error) {
	if group.Last == "" {
		return Record{}, false, nil
	}
	log, err := d.Read(group.Slug, group.Last)
	if err != nil || len(log.Records) == 0 {
		return Record{}, false, err
	}
	return log.Records[len(log.Records)-1], true, nil
}

func sortByTime(records []Record) {
	slices.SortStableFunc(records, func(a, b Record) int { return cmp.Compare(a.TS, b.TS) })
}

// inTrueOrder moves each message that names its successor in the same second in front of that one.
func inTrueOrder(records []Record) []Record {
	if !slices.ContainsFunc(records, func(r Record) bool { return r.Before != "" }) {
		return records
	}
	type place struct {
		ts int64
		id string
	}
	exists, leadsTo := map[place]bool{}, map[place][]int{}
	for i, r := range records {
		if exists[place{r.TS, r.ID()}] = true; r.Before != "" {
			leadsTo[place{r.TS, r.Before}] = append(leadsTo[place{r.TS, r.Before}], i)
		}
	}
	ordered, done := make([]Record, 0, len(records)), make([]bool, len(records))
	var add func(i int)
	add = func(i int) {
		if !done[i] {
			done[i] = true
			for _, earlier := range leadsTo[place{records[i].TS, records[i].ID()}] {
				add(earlier)
			}
			ordered = append(ordered, records[i])
		}
	}
	for i, r := range records {
		if !exists[place{r.TS, r.Before}] {
			add(i)
		}
	}
	for i := range records { // These name each other in a circle.
		add(i)
	}
	sortByTime(ordered)
	return ordered
}

// withoutDeleted also drops quoted text, unless the quoted message is among
// the records and so is known not to be deleted.
func withoutDeleted(records []Record) []Record {
	records = slices.DeleteFunc(records, func(record Record) bool { return record.Deleted })
	present := map[string]bool{}
	for _, record := range records {
		present[record.MsgID] = record.MsgID != ""
	}
	for _, record := range records {
		if record.ReplyTo != nil && !present[record.ReplyTo.MsgID] {
			record.ReplyTo.Body = ""
		}
	}
	return records
}

// Read yields a group's messages in a period, oldest first, holding a few days
// in memory at a time. It ends after an error. It calls damaged, if given, with
// each day in which it passed over a line.
func (a *Archive) Read(slug string, period Period, damaged ...func(Day)) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		group, err := a.Groups.Get(slug)
		if err != nil {
			yield(Record{}, err)
			return
		}
		// A file written under another zone holds some of its neighbours' hours.
		first, last := group.First, group.Last
		if !period.Since.IsZero() {
			first = max(first, DayOf(period.Since.In(a.Zone())).Add(-1))
		}
		if !period.Until.IsZero() && period.Until.Unix() < record.LastTS {
			last = min(last, DayOf(a.Time(period.Until.Unix()-1)).Add(1))
		}
		var pending []Record
		for day := first; day != "" && day <= last; day = day.Add(1) {
			records, err := a.Days.readWithin(slug, day, period, damaged)
			pending = append(pending, records...)
			sortByTime(pending)
			// What is older than this day is complete, even if the day cannot be read.
			for start := day.Start(a.Zone()).Unix(); len(pending) > 0 && pending[0].TS < start; pending = pending[1:] {
				if !yield(pending[0], nil) {
					return
				}
			}
			if err != nil {
				yield(Record{}, err)
				return
			}
			if day == last {
				break
			}
		}
		for _, record := range pending {
			if !yield(record, nil) {
				return
			}
		}
	}
}

func (d *Days) readWithin(slug string, day Day, period Period, damaged []func(Day)) ([]Record, error) {
	log, err := d.Read(slug, day)
	if hours := day.Period(d.options.Zone); errors.Is(err, errDamaged) && !period.Overlaps(hours.Since, hours.Until) {
		slog.Warn("passed over a day next to the ones asked for", "error", err)
		return nil, nil
	}
	for _, report := range damaged {
		if log.Unreadable > 0 {
			report(day)
		}
	}
	return slices.DeleteFunc(log.Records, func(r Record) bool { return !period.Contains(r.TS) }), err
}
