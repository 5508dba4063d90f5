// Package importer brings an exported chat into the archive.
package importer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatexport"
)

// Options say what an export cannot. Each may be empty.
type Options struct {
	// Chat is the chat's name, and Into the folder of an archived group.
	Chat, Into string
	Order      chatexport.DateOrder
	// Me is the user's own name in the export.
	Me string
}

// Report describes a finished import.
type Report struct {
	Group     string               `json:"group"`
	Slug      string               `json:"slug"`
	DateOrder chatexport.DateOrder `json:"dateOrder"`
	Entries   int                  `json:"entries"`
	Notices   int                  `json:"notices"`
	Earliest  time.Time            `json:"earliest"`
	Latest    time.Time            `json:"latest"`
	Added     int                  `json:"added"`
	Revised   int                  `json:"revised"`
	Unchanged int                  `json:"unchanged"`
	Warnings  []string             `json:"warnings,omitempty"`
}

// Import writes nothing until the whole file has been read without a fault. If
// it is interrupted after that, running it again adds the rest.
func Import(ctx context.Context, into *archive.Archive, source *chatexport.Source, options Options) (Report, error) {
	export, err := chatexport.Inspect(ctx, source, chatexport.Options{Zone: into.Zone(), Order: options.Order, Now: into.Now()})
	if err != nil {
		return Report{}, err
	}
	chat, before, hints, err := target(into, options, export.ChatName())
	if err != nil {
		return Report{}, err
	}
	plan, err := planOf(ctx, export, options.Me)
	if err != nil {
		return Report{}, err
	}
	result, err := write(ctx, into.NewWriter(), chat, export, plan, options.Me)
	if err != nil {
		return Report{}, fmt.Errorf("stopped after adding %d messages; import again to add the rest: %w", result.Added, err)
	}
	group, _, err := into.Find(chat)
	if err != nil {
		return Report{}, err
	}
	report := Report{
		Group: group.Name, Slug: group.Slug, DateOrder: export.Order, Entries: plan.entries, Notices: plan.notices,
		Earliest: into.Time(plan.earliest), Latest: into.Time(plan.latest),
		Added: result.Added, Revised: result.Revised, Unchanged: result.Unchanged, Warnings: append(export.Warnings, hints...),
	}
	return report, settleGaps(ctx, into, group.Slug, before, archive.Period{Since: into.Time(min(plan.start, plan.latest)), Until: report.Latest})
}

const (
	// MaxPerHour is some seventy messages a second.
	MaxPerHour = 250_000
	batchSize  = 4000
)

// plan says when each hour is complete. Exports are not always in time order, and
// the archive must see equal messages of one minute together to count them.
type plan struct {
	hours            map[int64]hourPlan
	entries, notices int
	earliest, latest int64
	// start is where the export begins to be complete: its oldest message. Notices
	// may date from the group's creation, and a reset clock from 1970.
	start int64
}

type hourPlan struct{ entries, lastLine int }

func hourOf(entry chatexport.Entry) int64 { return entry.TS / 3600 }

func planOf(ctx context.Context, export *chatexport.Export, me string) (plan, error) {
	p := plan{hours: map[int64]hourPlan{}, earliest: math.MaxInt64, start: math.MaxInt64}
	foundMe := me == ""
	err := export.Entries(ctx, "Counting", func(entry chatexport.Entry) error {
		hour := hourPlan{p.hours[hourOf(entry)].entries + 1, entry.Line}
		if hour.entries > MaxPerHour {
			return fmt.Errorf("more than %d messages are dated in the hour of line %d, which no real chat has", MaxPerHour, entry.Line)
		}
		if entry.TS <= 0 {
			return fmt.Errorf("line %d is dated at the very start of 1970; correct or delete it", entry.Line)
		}
		p.hours[hourOf(entry)] = hour
		p.earliest, p.latest = min(p.earliest, entry.TS), max(p.latest, entry.TS)
		if p.entries++; entry.Notice {
			p.notices++
		} else if time.Unix(entry.TS, 0).Year() >= chatexport.FirstYear {
			p.start = min(p.start, entry.TS)
		}
		foundMe = foundMe || entry.Sender == me
		return nil
	})
	if err == nil && !foundMe {
		err = fmt.Errorf("--me: nobody called %q writes in this export; give the name exactly as it stands there", me)
	}
	return p, err
}

func write(ctx context.Context, writer *archive.Writer, chat archive.Chat, export *chatexport.Export, p plan, me string) (archive.Result, error) {
	var total archive.Result
	batch := archive.Batch{Chat: chat, Source: archive.SourceImport, Series: &archive.Series{}}
	flush := func() error {
		result, err := writer.Append(ctx, batch)
		total.Add(result)
		batch.Records = batch.Records[:0]
		return err
	}
	open := map[int64][]archive.Record{}
	err := export.Entries(ctx, "Importing", func(entry chatexport.Entry) error {
		hour := hourOf(entry)
		if open[hour] == nil {
			open[hour] = slices.Grow(open[hour], p.hours[hour].entries)
		}
		open[hour] = append(open[hour], recordOf(entry, me))
		if entry.Line != p.hours[hour].lastLine {
			return nil
		}
		batch.Records = append(batch.Records, open[hour]...)
		if delete(open, hour); len(batch.Records) < batchSize {
			return nil
		}
		return flush()
	})
	if err == nil && len(open) > 0 {
		err = errors.New("the file changed while it was being read")
	}
	if err == nil {
		err = flush()
	}
	return total, err
}

func recordOf(entry chatexport.Entry, me string) archive.Record {
	record := archive.Record{
		TS: entry.TS, SenderName: entry.Sender, Body: entry.Body, Media: entry.Media, Filename: entry.Filename,
		System: entry.Notice, Deleted: entry.Deleted, Edited: entry.Edited,
	}
	if me != "" && !entry.Notice {
		record.FromMe = new(entry.Sender == me)
	}
	return record
}
