// Package importer brings an exported chat into the archive.
package importer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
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
	group, _, err := into.Groups.Find(chat)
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

const batchSize = 4000

// write offers the entries in batches of whole hours.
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
