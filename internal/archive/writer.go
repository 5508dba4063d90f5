package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/match"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
)

// Batch is messages of one chat from one source, in the chat's order. The
// Writer fills in each record's ChatID, GroupName, Source, Rev, LocalID and Before.
//
// A sweep or an import has no ids to rely on, so equal messages are counted: a
// batch must hold all that the source has of each minute that it touches, and
// hold it once.
type Batch struct {
	Chat    Chat
	Source  Source
	Records []Record
	// Series, when set, joins the batches of one long reading.
	Series *Series
}

// Series joins the batches of one long reading of a chat, which may then be cut
// at any full hour of Unix time. The zero value is ready to use.
type Series struct {
	// group is looked up only once, because each lookup would list its growing folder.
	group  Group
	claims match.Claims
}

// Group is where the batches went. It is zero until one had records.
func (s *Series) Group() Group { return s.group }

// Result counts what became of the records offered.
type Result struct {
	Added     int `json:"added"`
	Revised   int `json:"revised"`
	Unchanged int `json:"unchanged"`
	// Skipped counts the tap's records of chats that the Selection leaves out.
	Skipped int `json:"skipped"`
	// Withdrawn counts the lines of earlier imports that were doubles, or no messages.
	Withdrawn int `json:"withdrawn,omitempty"`
}

// Add sums two results.
func (r *Result) Add(other Result) {
	r.Added += other.Added
	r.Revised += other.Revised
	r.Unchanged += other.Unchanged
	r.Skipped += other.Skipped
	r.Withdrawn += other.Withdrawn
}

// Writer adds messages to an archive. It is safe for concurrent use, and holds
// no file open between calls.
type Writer struct {
	archive *Archive

	mutex sync.Mutex
	slugs map[string]string // by chat id
	// roster is made at most once while the write lock is held. A first run brings thousands of new chats in one call.
	roster  *Roster
	indexes map[dayKey]*dayIndex
	aliases map[string]*match.Aliases // by slug
}

// NewWriter returns a writer. Keep it for as long as there is more to write.
func (a *Archive) NewWriter() *Writer {
	return &Writer{archive: a, slugs: map[string]string{}, indexes: map[dayKey]*dayIndex{}, aliases: map[string]*match.Aliases{}}
}

// Append stores what the batches add to the archive, and returns once it is on
// disk. A message already there adds nothing, or a revision if the record tells
// something new. A batch that fails does not stop the others, and offering
// everything again is always safe.
func (w *Writer) Append(ctx context.Context, batches ...Batch) (Result, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var total Result
	defer func() { w.roster = nil }()
	err := disk.Exclusively(ctx, w.archive.Dir(), func() error {
		var failures error
		for _, batch := range batches {
			result, err := w.appendBatch(batch)
			total.Add(result)
			failures = errors.Join(failures, err)
			w.forgetOldDays()
		}
		return failures
	})
	return total, err
}

func (b Batch) check() error {
	if !slices.Contains([]Source{SourceTap, SourceSweep, SourceImport}, b.Source) {
		return fmt.Errorf("invalid batch: unknown source %q", b.Source)
	}
	if b.Chat.ID == "" && b.Chat.Slug == "" && chatname.Visible(b.Chat.Name) == "" {
		return errors.New("invalid batch: the chat has neither id nor name")
	}
	for _, r := range b.Records {
		if err := record.CheckTS(r.TS); err != nil {
			return fmt.Errorf("invalid batch: message %q: %w", r.MsgID, err)
		}
	}
	return nil
}

func (w *Writer) appendBatch(batch Batch) (Result, error) {
	if err := batch.check(); err != nil {
		return Result{}, err
	}
	batch.Series = cmp.Or(batch.Series, &Series{})
	group, wanted, err := w.groupOf(batch)
	if err != nil {
		return Result{}, err
	}
	if !wanted {
		return Result{Skipped: len(batch.Records)}, nil
	}
	offered := slices.Clone(batch.Records)
	for i := range offered {
		record := &offered[i]
		record.ChatID, record.GroupName, record.Source, record.Rev, record.LocalID = batch.Chat.ID, group.Name, batch.Source, 0, ""
		if record.Before = ""; record.ChatID == "" && len(group.ChatIDs) > 0 {
			record.ChatID = group.ChatIDs[0]
		}
	}
	known, err := w.related(group.Slug, offered)
	if err != nil {
		return Result{}, err
	}
	if w.aliases[group.Slug] == nil {
		w.aliases[group.Slug] = &match.Aliases{}
	}
	outcome := match.Reconcile(known, offered, w.aliases[group.Slug], batch.Series.claims)
	if err := w.store(group, outcome.Lines); err != nil {
		return Result{}, fmt.Errorf("store messages of %q: %w", group.Name, err)
	}
	return Result{Added: outcome.Added, Revised: outcome.Revised, Unchanged: outcome.Unchanged, Withdrawn: outcome.Withdrawn}, nil
}

// groupOf finds or makes the batch's folder, and follows a rename. A batch
// without records makes none.
func (w *Writer) groupOf(batch Batch) (_ Group, wanted bool, _ error) {
	if batch.Series.group.Slug != "" {
		return batch.Series.group, true, nil
	}
	chat := batch.Chat
	group, err := w.archive.Groups.Get(w.slugs[chat.ID])
	if err != nil || chat.Slug != "" || !slices.Contains(group.ChatIDs, chat.ID) {
		if group, _, err = w.find(chat); err != nil {
			return Group{}, false, err
		}
	}
	identity := group.seenAs(chat)
	leftOut := batch.Source == SourceTap && !w.archive.options.Selection.wants(identity)
	if leftOut || group.Slug == "" && len(batch.Records) == 0 {
		return Group{}, false, nil
	}
	if group, err = w.archive.Groups.save(group, identity); err != nil {
		return Group{}, false, err
	}
	if w.roster != nil {
		w.roster.note(group)
	}
	if chat.ID != "" {
		w.slugs[chat.ID] = group.Slug
	}
	*batch.Series = Series{group, match.Claims{}}
	return group, true, nil
}

func (w *Writer) find(chat Chat) (_ Group, found bool, _ error) {
	// A name is looked up afresh, because an earlier batch may have given a folder its first days.
	if chat.ID == "" || chat.Slug != "" {
		return w.archive.Groups.Find(chat)
	}
	if w.roster == nil {
		roster, err := w.archive.Groups.Roster()
		if err != nil {
			return Group{}, false, err
		}
		w.roster = &roster
	}
	group, found, err := w.roster.Find(chat)
	if found {
		group, err = w.archive.Groups.Get(group.Slug)
	}
	return group, found, err
}
