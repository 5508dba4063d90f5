package search

import (
	"cmp"
	"context"
	"log/slog"
	"slices"

	"github.com/ncruces/go-sqlite3"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

const (
	// rowsPerCommit bounds what a cancelled build loses, and how long other processes wait.
	rowsPerCommit = 20_000
	// rowsPerWrite bounds the memory that a day of very many groups takes.
	rowsPerWrite = 10_000
)

// update makes the index agree with the files of some groups.
func (x *Index) update(ctx context.Context, slugs []string) error {
	stale, err := x.staleDays(slugs)
	if err != nil {
		return err
	}
	ctx, stopReading := context.WithCancel(ctx)
	defer stopReading()
	read := readAhead(ctx, x.archive, stale)
	words := &wordList{seen: map[string]bool{}}
	for done := 0; done < len(stale); {
		err := x.db.transact(`BEGIN IMMEDIATE`, func() error {
			w := writer{db: x.db, counts: map[int64]int64{}, words: words}
			for ; done < len(stale) && w.added < rowsPerCommit; done++ {
				progress.Report(ctx, "Indexing the archive's days", int64(done), int64(len(stale)))
				// Rising ids are the cheapest to write, so one day of all groups is written together.
				if done > 0 && stale[done].day != stale[done-1].day || len(w.pending) > rowsPerWrite {
					if err := w.flush(); err != nil {
						return err
					}
				}
				if err := x.updateDay(&w, stale[done], <-read); err != nil {
					return err
				}
			}
			return w.finish()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// staleDays returns the days that may differ from the index, oldest first.
func (x *Index) staleDays(slugs []string) ([]groupDay, error) {
	stale, unknown, err := x.tracker.take(slugs)
	if err != nil {
		return nil, err
	}
	if len(unknown) > 0 {
		// The text of a group that was deleted must not stay behind.
		err := x.db.each(`SELECT slug FROM folders`, func(s *sqlite3.Stmt) bool {
			if slug := s.ColumnText(0); !x.tracker.exists(slug) {
				unknown = append(unknown, slug)
			}
			return true
		})
		if err != nil {
			return nil, err
		}
	}
	for _, slug := range unknown {
		differing, err := x.compare(slug)
		if err != nil {
			return nil, err
		}
		stale = append(stale, differing...)
	}
	slices.SortFunc(stale, func(a, b groupDay) int { return cmp.Or(cmp.Compare(a.day, b.day), cmp.Compare(a.slug, b.slug)) })
	return slices.Compact(stale), nil
}

func (x *Index) compare(slug string) ([]groupDay, error) {
	files, err := x.archive.Days.Files(slug)
	if err != nil {
		return nil, err
	}
	stamps := make(map[archive.Day]string, len(files))
	err = x.db.each(`SELECT day, stamp FROM days WHERE folder = (SELECT id FROM folders WHERE slug = ?)`, func(s *sqlite3.Stmt) bool {
		stamps[archive.Day(s.ColumnText(0))] = s.ColumnText(1)
		return true
	}, slug)
	var differing []groupDay
	for _, file := range files {
		if stamps[file.Day] != file.Stamp {
			differing = append(differing, groupDay{slug, file.Day})
		}
		delete(stamps, file.Day)
	}
	for gone := range stamps {
		differing = append(differing, groupDay{slug, gone})
	}
	return differing, err
}

// updateDay looks at the file while it holds the write lock, and takes the
// stamp before the content. So no process can store an older day over a newer one.
func (x *Index) updateDay(w *writer, at groupDay, read readDay) error {
	delete(x.unreadable, at)
	file, err := x.archive.Days.File(at.slug, at.day)
	if err != nil {
		return err
	}
	current, err := x.db.number(`SELECT 1 FROM days WHERE folder = (SELECT id FROM folders WHERE slug = ?) AND day = ? AND stamp = ?`,
		at.slug, string(at.day), file.Stamp)
	if err != nil || current == 1 {
		return err
	}
	log := read.log
	if read.stamp != file.Stamp {
		log, err = x.archive.Days.Read(at.slug, at.day)
	}
	if err != nil {
		// One bad file must not end all searching. Every answer names its day as a gap.
		slog.Warn("a day of the archive cannot be searched", "error", err)
		x.unreadable[at] = true
		return nil
	}
	if log.Unreadable > 0 {
		// A stamp that no file has makes every process read the day again, and so learn of the gap.
		x.unreadable[at], file.Stamp = true, "damaged"
	}
	return w.replaceDay(file, log.Records)
}
