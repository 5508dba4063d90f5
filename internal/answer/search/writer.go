package search

import (
	"cmp"
	"slices"

	"github.com/ncruces/go-sqlite3"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// A writer changes the index within one transaction.
type writer struct {
	db      *database
	pending []pendingRow
	// counts is the change in each sender's number of messages.
	counts map[int64]int64
	added  int
	words  *wordList
}

type pendingRow struct {
	row
	day   int64
	terms string
	// keepsID marks a new revision of a message, which keeps its id.
	keepsID bool
}

// replaceDay makes the index hold records for a day, touching only the messages that differ.
func (w *writer) replaceDay(file archive.DayFile, records []archive.Record) error {
	folder, err := w.db.findOrAdd(`SELECT id FROM folders WHERE slug = ?`, `INSERT INTO folders (slug) VALUES (?)`, file.Slug)
	if err != nil {
		return err
	}
	day, err := w.db.findOrAdd(`SELECT id FROM days WHERE folder = ? AND day = ?`,
		`INSERT INTO days (folder, day, stamp, count) VALUES (?, ?, '', 0)`, folder, string(file.Day))
	if err != nil {
		return err
	}
	stored := map[string]row{}
	err = w.db.each(`SELECT `+rowColumns+` FROM messages m WHERE day = ?`, func(s *sqlite3.Stmt) bool {
		old := scanRow(s)
		stored[old.key] = old
		return true
	}, day)
	if err != nil {
		return err
	}
	// A new message takes the last id of its second, so those after it need new ids too.
	var renumbered int64
	for i := range records {
		record := &records[i]
		sender, err := w.db.addSender(senderOf(file.Slug, record), folder)
		if err != nil {
			return err
		}
		next, err := newRow(record, sender)
		if err != nil {
			return err
		}
		old, keepsID := stored[next.key]
		if keepsID = keepsID && old.id>>sequenceBits == record.TS && record.TS != renumbered; keepsID {
			next.id = old.id
		} else {
			renumbered = record.TS
		}
		if keepsID && next == old {
			delete(stored, next.key)
		} else {
			w.pending = append(w.pending, pendingRow{next, day, termsOf(record, folder, sender, w.words), keepsID})
		}
	}
	for _, old := range stored {
		if err := w.remove(old); err != nil {
			return err
		}
	}
	if file.Stamp == "" {
		return w.db.exec(`DELETE FROM days WHERE id = ?`, day)
	}
	var oldest, newest int64
	if len(records) > 0 {
		oldest, newest = records[0].TS, records[len(records)-1].TS
	}
	return w.db.exec(`UPDATE days SET stamp = ?, count = ?, oldest = ?, newest = ? WHERE id = ?`, file.Stamp, int64(len(records)), oldest, newest, day)
}

func (w *writer) remove(old row) error {
	w.counts[old.sender]--
	if err := w.db.exec(`DELETE FROM messages WHERE id = ?`, old.id); err != nil {
		return err
	}
	return w.db.exec(`DELETE FROM terms WHERE rowid = ?`, old.id)
}

// flush writes the pending rows: revisions first, so that nothing takes their ids.
func (w *writer) flush() error {
	var fresh []*pendingRow
	for i := range w.pending {
		if next := &w.pending[i]; !next.keepsID {
			fresh = append(fresh, next)
		} else if err := w.insert(next); err != nil {
			return err
		}
	}
	slices.SortStableFunc(fresh, func(a, b *pendingRow) int { return cmp.Compare(a.id, b.id) })
	newest, err := w.db.number(`SELECT max(id) FROM messages`)
	if err != nil {
		return err
	}
	var previous int64
	for _, next := range fresh {
		if next.id>>sequenceBits != previous>>sequenceBits && next.id <= newest {
			if previous, err = w.db.number(`SELECT max(id) FROM messages WHERE id >= ?1 AND id < ?1 + ?2`, next.id, int64(1)<<sequenceBits); err != nil {
				return err
			}
		}
		next.id = max(next.id, previous+1)
		previous = next.id
		if err := w.insert(next); err != nil {
			return err
		}
	}
	w.pending = w.pending[:0]
	return nil
}

func (w *writer) insert(next *pendingRow) error {
	w.added++
	w.counts[next.sender]++
	err := w.db.exec(`INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?)`, next.id, next.day, next.sender, next.key, next.body, next.extras)
	if err != nil {
		return err
	}
	return w.db.exec(`INSERT INTO terms (rowid, text) VALUES (?, ?)`, next.id, next.terms)
}

func (w *writer) finish() error {
	if err := w.flush(); err != nil {
		return err
	}
	if err := w.words.store(w.db); err != nil {
		return err
	}
	for sender, change := range w.counts {
		if err := w.db.exec(`UPDATE senders SET count = count + ? WHERE id = ?`, change, sender); err != nil {
			return err
		}
	}
	return nil
}
