package search

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// formatVersion is part of the file's name, so that two releases never share
// one. Raise it with any change to the schema or to the terms.
const formatVersion = 2

// A message's id is its time followed by its sequence number in that second, so the
// order of ids is the order of time, and the newest hits need no sorting.
// terms holds text that tokenize has folded: FTS5 only splits it at spaces. It
// scans a page from its start, so its pages are small. words lists the words
// in terms that can have other forms.
const schema = `
CREATE TABLE generation (id INTEGER NOT NULL);
INSERT INTO generation VALUES (random());
CREATE TABLE folders (id INTEGER PRIMARY KEY, slug TEXT NOT NULL UNIQUE);
CREATE TABLE days (id INTEGER PRIMARY KEY, folder INTEGER NOT NULL, day TEXT NOT NULL,
	stamp TEXT NOT NULL, count INTEGER NOT NULL, oldest INTEGER, newest INTEGER, UNIQUE (folder, day));
CREATE TABLE senders (id INTEGER PRIMARY KEY, folder INTEGER NOT NULL, sender_id TEXT NOT NULL, name TEXT NOT NULL,
	from_me INTEGER NOT NULL, count INTEGER NOT NULL, UNIQUE (folder, sender_id, name, from_me));
CREATE TABLE messages (id INTEGER PRIMARY KEY, day INTEGER NOT NULL, sender INTEGER NOT NULL,
	key TEXT NOT NULL, body TEXT NOT NULL, extras TEXT NOT NULL);
CREATE INDEX messages_by_day ON messages (day);
CREATE TABLE words (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE VIRTUAL TABLE terms USING fts5 (text, content='', contentless_delete=1, tokenize='ascii');
INSERT INTO terms (terms, rank) VALUES ('pgsz', 1000), ('hashsize', 8000000);`

// errReplaced means that another process built the index anew.
var errReplaced = errors.New("the search index was replaced")

// errNotOurs means that the file is a database, but lacks our tables or cannot be written to.
var errNotOurs = errors.New("the file has other tables or another header than the search index")

// A database is one connection to the index. It keeps SQLite's rollback journal:
// the index is then one file, which anyone may delete at any time.
type database struct {
	conn       *sqlite3.Conn
	path       string
	file       fs.FileInfo
	generation int64
	statements map[string]*sqlite3.Stmt

	// Rows of senders never change their meaning, so they are kept.
	senders   map[int64]sender
	senderIDs map[sender]int64
}

// connect returns a database even with an error, for the caller to close or discard.
func connect(ctx context.Context, path string) (*database, error) {
	db := &database{
		path: path, statements: map[string]*sqlite3.Stmt{},
		senders: map[int64]sender{}, senderIDs: map[sender]int64{},
	}
	if err := createPrivate(path); err != nil {
		return db, fmt.Errorf("the search index needs a folder that it can write to: %w", err)
	}
	var err error
	if db.file, err = os.Stat(path); err != nil {
		return db, errors.Join(errReplaced, err)
	}
	if db.conn, err = sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE); err != nil {
		return db, err
	}
	db.conn.SetInterrupt(ctx)
	if err := errors.Join(db.conn.BusyHandler(waitForOthers), fts5.Register(db.conn)); err != nil {
		return db, err
	}
	if err := db.conn.Exec(`PRAGMA synchronous=NORMAL; PRAGMA cache_size=-8192`); err != nil {
		return db, err
	}
	if err := db.createSchema(); err != nil {
		return db, err
	}
	tables, err := db.number(`SELECT count(*) FROM sqlite_schema WHERE name IN ('generation', 'folders', 'days', 'senders', 'messages', 'words', 'terms')`)
	if err != nil {
		return db, err
	}
	if readOnly, _ := db.conn.ReadOnly("main"); tables != 7 || readOnly {
		return db, errNotOurs
	}
	db.generation, err = db.number(`SELECT id FROM generation`)
	return db, err
}

func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func (db *database) createSchema() error {
	const countTables = `SELECT count(*) FROM sqlite_schema`
	if tables, err := db.number(countTables); err != nil || tables > 0 {
		return err
	}
	// With a checksum in each page, damage is an error and never a wrong answer.
	if err := db.conn.EnableChecksums("main"); err != nil {
		return err
	}
	if err := db.exec(`BEGIN IMMEDIATE`); err != nil {
		return err
	}
	tables, err := db.number(countTables)
	if err == nil && tables == 0 {
		err = db.conn.Exec(schema)
	}
	if err != nil {
		return err
	}
	return db.exec(`COMMIT`)
}

// waitForOthers waits while another process writes, for about ten minutes at most.
func waitForOthers(ctx context.Context, attempts int) bool {
	const pause, timeout = 5 * time.Millisecond, 10 * time.Minute
	if attempts%100 == 99 {
		progress.Report(ctx, "Waiting for another process to update the search index", 0, 0)
	}
	time.Sleep(pause)
	return time.Duration(attempts)*pause < timeout
}

// moved reports whether the path no longer leads to this database.
func (db *database) moved() bool {
	now, err := os.Stat(db.path)
	return err != nil || db.file == nil || !os.SameFile(now, db.file)
}

// close also rolls back an open transaction.
func (db *database) close() error {
	for _, statement := range db.statements {
		// Close repeats the error of the statement's last run, which is already reported.
		if err := statement.Close(); err != nil && !isSQLite(err) {
			return err
		}
	}
	return db.conn.Close()
}

func isSQLite(err error) bool { return errors.As(err, new(sqlite3.ErrorCode)) }

// transact runs work between begin and COMMIT. After an error the database must be closed.
func (db *database) transact(begin string, work func() error) error {
	if err := db.exec(begin); err != nil {
		return err
	}
	generation, err := db.number(`SELECT id FROM generation`)
	if err != nil {
		return err
	}
	if generation != db.generation {
		return errReplaced
	}
	if err := work(); err != nil {
		return err
	}
	return db.exec(`COMMIT`)
}

// each calls visit for the rows of a query until it returns false. Arguments are int64 or string.
func (db *database) each(sql string, visit func(*sqlite3.Stmt) bool, arguments ...any) error {
	statement := db.statements[sql]
	var err error
	if statement == nil {
		if statement, _, err = db.conn.PrepareFlags(sql, sqlite3.PREPARE_PERSISTENT); err != nil {
			return err
		}
		db.statements[sql] = statement
	}
	for i, argument := range arguments {
		if text, isText := argument.(string); isText {
			err = statement.BindText(i+1, text)
		} else {
			err = statement.BindInt64(i+1, argument.(int64))
		}
		if err != nil {
			return err
		}
	}
	for statement.Step() {
		if !visit(statement) {
			break
		}
	}
	if err := statement.Err(); err != nil {
		return err
	}
	return statement.Reset()
}

func (db *database) exec(sql string, arguments ...any) error {
	return db.each(sql, func(*sqlite3.Stmt) bool { return true }, arguments...)
}

// findOrAdd returns the id of the row that find selects, which add inserts if need be. One
// upsert with RETURNING would open a savepoint, and FTS5 writes out its buffer at each.
func (db *database) findOrAdd(find, add string, arguments ...any) (int64, error) {
	id, err := db.number(find, arguments...)
	if err != nil || id != 0 {
		return id, err
	}
	err = db.exec(add, arguments...)
	return db.conn.LastInsertRowID(), err
}

// number returns the first value of a query, or 0 without one.
func (db *database) number(sql string, arguments ...any) (value int64, err error) {
	err = db.each(sql, func(row *sqlite3.Stmt) bool {
		value = row.ColumnInt64(0)
		return false
	}, arguments...)
	return value, err
}
