// Package importer brings an exported chat into the archive.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/notice"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
)

// Options give what an export does not say. Each may be empty.
type Options struct {
	// Chat is the chat's name, and Into the folder of an archived group.
	Chat, Into string
	Order      chatexport.DateOrder
	// Me is the user's own name in the export.
	Me string
	// Kind, if given, overrules what the export's messages suggest.
	Kind archive.Kind
	// Policy says which other chats a warning may name.
	Policy access.Policy
	// Index brings the search index up to date for a folder. It runs beside the writing.
	Index func(ctx context.Context, slug string) error
}

// Report describes a finished import.
type Report struct {
	Group     string               `json:"group"`
	Slug      string               `json:"slug"`
	Kind      archive.Kind         `json:"kind"`
	DateOrder chatexport.DateOrder `json:"dateOrder"`
	Entries   int                  `json:"entries"`
	Notices   int                  `json:"notices"`
	Earliest  time.Time            `json:"earliest"`
	Latest    time.Time            `json:"latest"`
	Added     int                  `json:"added"`
	Revised   int                  `json:"revised"`
	Unchanged int                  `json:"unchanged"`
	// Withdrawn counts the lines of earlier imports that were doubles, or no messages.
	Withdrawn int        `json:"withdrawn,omitempty"`
	Files     FileCounts `json:"files"`
	Warnings  []string   `json:"warnings,omitempty"`
}

// Import writes nothing until the whole file has been read without a fault. If
// it is interrupted after that, running it again adds the rest.
func Import(ctx context.Context, into *archive.Archive, source *chatexport.Source, options Options) (Report, error) {
	export, err := chatexport.Inspect(ctx, source, chatexport.Options{Zone: into.Zone(), Order: options.Order, Now: into.Now()})
	if err != nil {
		return Report{}, err
	}
	plan, err := planOf(ctx, export, options.Me, cmp.Or(export.ChatName(), options.Chat))
	if err != nil {
		return Report{}, err
	}
	chat, before, hints, err := target(ctx, into, options, export, &plan.evidence)
	if err != nil {
		return Report{}, err
	}
	files := &fileKeeper{files: into.Files, attachments: export.Attachments(), stored: map[*chatexport.Attachment]*archive.File{}}
	batch := archive.Batch{Chat: chat, Source: archive.SourceImport, Series: &archive.Series{}}
	index := startIndexer(ctx, options.Index)
	result, err := write(ctx, into.NewWriter(), batch, export, plan, files, index)
	if failure := index.finish(); failure != nil {
		hints = append(hints, "the next search will have to index these messages: "+failure.Error())
	}
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return Report{}, fmt.Errorf("stopped after adding %d messages; import again to add the rest: %w", result.Added, err)
	}
	group := batch.Series.Group()
	kind, err := into.Groups.Kind(group)
	if err != nil {
		return Report{}, err
	}
	report := Report{
		Group: group.Name, Slug: group.Slug, Kind: kind, DateOrder: export.Order, Entries: plan.entries, Notices: plan.notices,
		Earliest: into.Time(plan.earliest), Latest: into.Time(plan.latest),
		Added: result.Added, Revised: result.Revised, Unchanged: result.Unchanged, Withdrawn: result.Withdrawn, Files: files.counts,
		Warnings: slices.Concat(export.Warnings, plan.warnings(), files.warnings(source.TextOnly()), hints),
	}
	err = settleGaps(ctx, into, group.Slug, before, archive.Period{Since: into.Time(min(plan.start, plan.latest)), Until: report.Latest})
	if files.failure != nil {
		err = errors.Join(fmt.Errorf("all messages were imported, but only %d of their files; import again to add the rest: %w", files.counts.Kept, files.failure), err)
	}
	return report, err
}

// A batch is offered once it has this many messages, or this many files that wait for them.
const (
	batchSize  = 4000
	batchFiles = 50
)

// write offers the entries in batches of whole hours.
func write(ctx context.Context, writer *archive.Writer, batch archive.Batch, export *chatexport.Export, p plan, files *fileKeeper, index *indexer) (archive.Result, error) {
	var total archive.Result
	filesOffered := 0
	flush := func() error {
		result, err := writer.Append(ctx, batch)
		if total.Add(result); err == nil {
			index.wrote(batch.Series.Group().Slug)
		}
		batch.Records, filesOffered = batch.Records[:0], files.counts.Kept
		return err
	}
	// unfinished holds the records of the hours that have more lines to come.
	unfinished := map[int64][]archive.Record{}
	err := export.Entries(ctx, "Importing", func(entry chatexport.Entry) error {
		hour := hourOf(entry)
		if unfinished[hour] == nil {
			unfinished[hour] = slices.Grow(unfinished[hour], p.hours[hour].entries)
		}
		record := p.recordOf(entry)
		files.keep(ctx, entry, &record)
		unfinished[hour] = append(unfinished[hour], record)
		if entry.Line != p.hours[hour].lastLine {
			return nil
		}
		batch.Records = append(batch.Records, unfinished[hour]...)
		if delete(unfinished, hour); len(batch.Records) < batchSize && files.counts.Kept < filesOffered+batchFiles {
			return nil
		}
		return flush()
	})
	if err == nil && len(unfinished) > 0 {
		err = errors.New("the file changed while it was being read")
	}
	if err == nil {
		err = flush()
	}
	return total, err
}

func (p *plan) recordOf(entry chatexport.Entry) archive.Record {
	record := baseRecord(entry, p.me)
	if (p.me != "" || p.marksMine) && !entry.Notice {
		record.FromMe = new(entry.Mine || p.me != "" && entry.Sender == p.me)
	}
	if entry.Edited || record.Poll != nil {
		record.AsOf = p.latest
	}
	for i, person := range record.Mentions {
		record.Mentions[i].Me = p.me != "" && person.Name == p.me
	}
	if entry.Notice {
		_, record.Notice = notice.Read(entry.Body)
	}
	return record
}

// baseRecord has what an entry tells by itself.
func baseRecord(entry chatexport.Entry, me string) archive.Record {
	record := archive.Record{
		TS: entry.TS, SenderName: entry.Sender, Body: entry.Body, Media: entry.Media, Filename: entry.Filename,
		System: entry.Notice, Deleted: entry.Deleted, Edited: entry.Edited, Forwarded: entry.Forwarded,
		Pending: entry.Pending, Withdrawn: entry.Album, Written: entry.Written,
	}
	if entry.Extra != nil {
		record.Extra = *entry.Extra
	}
	if entry.Mine {
		record.SenderName, record.FromMe = me, new(true)
	} else if me != "" && entry.Sender == me {
		record.FromMe = new(true)
	}
	return record
}
