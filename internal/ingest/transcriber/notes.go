package transcriber

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// A note is a voice note that has its file and no transcript.
type note struct {
	slug, id, digest string
	ts               int64
}

// needsWords leaves out music and other sounds. An export does not always tell a voice note, but WhatsApp records only those as Ogg.
func needsWords(r *archive.Record) bool {
	return r.Media == "audio" && r.File.Kept() && (r.Voice || r.File.Type == "audio/ogg") && r.Transcript == nil && !r.Deleted
}

// dueNotes returns the newest limit of the notes to try now.
func (t *Transcriber) dueNotes(ctx context.Context, limit int) ([]note, error) {
	groups, err := t.archive.Groups.List()
	if err != nil {
		return nil, err
	}
	var notes []note
	for _, group := range groups {
		if t.policy.CanRead(group.Aliases()...) {
			due, err := t.dueIn(ctx, group.Slug, limit)
			if err != nil {
				return nil, err
			}
			notes = append(notes, due...)
		}
	}
	slices.SortStableFunc(notes, func(a, b note) int { return cmp.Compare(b.ts, a.ts) })
	return notes[:min(len(notes), limit)], nil
}

// dueIn reads a group's days from the newest, but for those that have not changed since they needed nothing.
func (t *Transcriber) dueIn(ctx context.Context, slug string, enough int) (due []note, _ error) {
	files, err := t.archive.Days.Files(slug)
	if err != nil {
		return nil, err
	}
	before := t.archive.Days.LoadChecked(slug, job)
	checked := maps.Clone(before)
	for _, file := range slices.Backward(files) {
		if checked[file.Day] == file.Stamp || len(due) >= enough || ctx.Err() != nil {
			continue
		}
		log, err := t.archive.Days.Read(slug, file.Day)
		if err != nil {
			slog.Warn("the voice notes of a day cannot be transcribed until it is restored", "error", err)
		}
		waiting := slices.DeleteFunc(log.Records, func(r archive.Record) bool { return !needsWords(&r) })
		if len(waiting) == 0 {
			checked[file.Day] = file.Stamp
		}
		for _, r := range waiting {
			if !t.retries[r.File.SHA256].due.After(t.archive.Now()) {
				due = append(due, note{slug, r.ID(), r.File.SHA256, r.TS})
			}
		}
	}
	if !maps.Equal(before, checked) {
		t.archive.Days.SaveChecked(slug, job, checked)
	}
	return due, context.Cause(ctx)
}
