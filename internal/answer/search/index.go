// Package search keeps a full-text index of the archive in SQLite FTS5.
//
// The index is derived from the day files. Each use first takes in what has
// changed, and a missing or damaged index is built again. Any number of
// processes may share it.
package search

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// Index is safe for concurrent use.
type Index struct {
	archive *archive.Archive
	path    string

	// lock is a mutex that a caller can stop waiting for. It guards what follows.
	lock       chan struct{}
	db         *database
	tracker    *tracker
	unreadable map[groupDay]bool
}

// A groupDay is one day of one group.
type groupDay struct {
	slug string
	day  archive.Day
}

// New touches no file.
func New(source *archive.Archive) *Index {
	return &Index{
		archive:    source,
		path:       indexPath(source, formatVersion, source.HidesDeleted()),
		tracker:    newTracker(source),
		lock:       make(chan struct{}, 1),
		unreadable: map[groupDay]bool{},
	}
}

func indexPath(source *archive.Archive, version int, hidesDeleted bool) string {
	name := fmt.Sprintf("search-%d.sqlite", version)
	if hidesDeleted {
		name = fmt.Sprintf("search-%d-without-deleted.sqlite", version)
	}
	return filepath.Join(source.Dir(), archive.CacheFolder, name)
}

// removeEarlierFormats frees the room of earlier releases' indexes, which would also keep the text of removed chats.
func (x *Index) removeEarlierFormats() (err error) {
	for version := 1; version < formatVersion; version++ {
		err = errors.Join(err, removeFile(indexPath(x.archive, version, false)), removeFile(indexPath(x.archive, version, true)))
	}
	return err
}

func removeFile(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Use brings the index up to date for some groups, at least one, and lets read
// query them. After a rebuild, read runs again.
func (x *Index) Use(ctx context.Context, slugs []string, read func(*View) error) error {
	if err := x.acquire(ctx); err != nil {
		return err
	}
	defer func() { <-x.lock }()
	const attempts = 3
	for attempt := 1; ; attempt++ {
		err := x.try(ctx, slugs, read)
		if err == nil {
			return nil
		}
		if own, ok := errors.AsType[readerError](err); ok {
			return own.error
		}
		replaced := errors.Is(err, errReplaced) || isSQLite(err) && x.db.moved()
		damaged := !replaced && isDamage(err)
		if damaged {
			slog.Warn("the search index is damaged, and is built again", "file", x.path, "cause", err)
		}
		dropErr := x.drop(damaged)
		if ctx.Err() != nil {
			return errors.Join(ctx.Err(), dropErr)
		}
		if dropErr != nil || attempt == attempts || !replaced && !damaged && !mayBeDamage(err) {
			return fmt.Errorf("use the search index %s (`whatsapp-mcp archive reindex` builds it again): %w", x.path, errors.Join(err, dropErr))
		}
	}
}

// A readerError comes from the caller's function, so the index is not at fault.
type readerError struct{ error }

func (x *Index) acquire(ctx context.Context) error {
	for {
		select {
		case x.lock <- struct{}{}:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
			progress.Report(ctx, "Waiting for the search index", 0, 0)
		}
	}
}

func (x *Index) try(ctx context.Context, slugs []string, read func(*View) error) (err error) {
	if x.db == nil {
		if x.db, err = connect(ctx, x.path); err != nil {
			return err
		}
		if err := x.removeEarlierFormats(); err != nil {
			return err
		}
	} else if x.db.moved() {
		return errReplaced
	}
	x.db.conn.SetInterrupt(ctx)
	if err := x.update(ctx, slugs); err != nil {
		return err
	}
	var own error
	err = x.db.transact(`BEGIN`, func() error {
		if own = read(&View{index: x, slugs: slugs}); isSQLite(own) {
			return own
		}
		return nil
	})
	if err == nil && own != nil {
		return readerError{own}
	}
	return err
}

// isDamage reports whether err proves that the file is bad. Nothing else may delete
// the index, because a large one takes minutes to build.
func isDamage(err error) bool {
	signs := []error{errNotOurs, sqlite3.CORRUPT, sqlite3.NOTADB, sqlite3.IOERR_DATA, sqlite3.IOERR_SHORT_READ}
	return slices.ContainsFunc(signs, func(sign error) bool { return errors.Is(err, sign) })
}

// mayBeDamage reports whether err is worth a new connection, which checks the file.
func mayBeDamage(err error) bool {
	return errors.Is(err, sqlite3.ERROR) || errors.Is(err, sqlite3.READONLY) || errors.Is(err, sqlite3.IOERR_DELETE_NOENT)
}

// drop closes the database and forgets all that was known of it.
func (x *Index) drop(remove bool) (err error) {
	x.tracker = newTracker(x.archive)
	clear(x.unreadable)
	if x.db != nil {
		err = x.db.close()
		x.db = nil
	}
	if remove {
		err = errors.Join(err, removeFile(x.path))
	}
	return err
}

// Discard deletes every index of the archive, so that the next Use builds it again.
func (x *Index) Discard(ctx context.Context) error {
	if err := x.acquire(ctx); err != nil {
		return err
	}
	defer func() { <-x.lock }()
	return errors.Join(x.drop(true), removeFile(indexPath(x.archive, formatVersion, !x.archive.HidesDeleted())), x.removeEarlierFormats())
}

// Close waits for a running Use.
func (x *Index) Close() error {
	x.lock <- struct{}{}
	defer func() { <-x.lock }()
	return x.drop(false)
}
