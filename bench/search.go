package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"
)

// archived is a line of a day file.
type archived struct {
	TS                                           int64
	MsgID, GroupName, SenderID, SenderName, Body string
	FromMe                                       bool

	line []byte
}

func dayFiles(archiveDir string) []string {
	return must(filepath.Glob(filepath.Join(archiveDir, "*", "????-??-??.ndjson")))
}

// searchData is an archive with its index, and its messages as a table and as one file, newest first.
func (b *bench) searchData(size int) string {
	const groups, perDay = 10, 2000
	return b.cached(fmt.Sprint("search-", size), func(dir string) {
		archiveDir := filepath.Join(dir, "archive")
		b.writeArchive(archiveDir, groups, size/perDay, perDay)
		check(b.command([]string{"ARCHIVE_DIR=" + archiveDir}, product, "archive", "reindex").Run())

		var all []archived
		for _, file := range dayFiles(archiveDir) {
			for line := range bytes.Lines(must(os.ReadFile(file))) {
				message := decode[archived](line)
				message.line = line
				all = append(all, message)
			}
		}
		same("messages generated", len(all), size)
		slices.SortFunc(all, func(a, b archived) int { return cmp.Compare(a.TS, b.TS) })
		var joined []byte
		for _, message := range slices.Backward(all) {
			joined = append(joined, message.line...)
		}
		check(os.WriteFile(filepath.Join(dir, "newest-first.ndjson"), joined, 0o600))

		db := must(sqlite3.Open(filepath.Join(dir, "like.sqlite")))
		check(db.Exec(likeTable + `; BEGIN`))
		insert, _, err := db.Prepare(`INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?, ?)`)
		check(err)
		for _, m := range all {
			check(insert.BindInt64(1, m.TS))
			for i, text := range []string{m.Body, m.MsgID, m.GroupName, m.SenderName, m.SenderID} {
				check(insert.BindText(2+i, text))
			}
			check(insert.BindBool(7, m.FromMe))
			check(insert.Exec())
		}
		check(insert.Close())
		check(db.Exec(`COMMIT`))
		check(db.Close())
	})
}

func benchSearch(b *bench) {
	size := b.size(1_000_000, 50_000)
	dir := b.searchData(size)
	ours := b.serve(b.command([]string{"ARCHIVE_DIR=" + filepath.Join(dir, "archive")}, product))
	likeServer := b.serve(b.command(nil, must(os.Executable()), "-"+serveLikeFlag, filepath.Join(dir, "like.sqlite")))
	for _, query := range []struct {
		kind   string
		words  []string
		wanted goal
	}{
		{"a rare word", []string{word(size / 20)}, faster(20)},
		{"two words", []string{word(100), word(200)}, faster(20)},
		{"the 100th commonest word", []string{word(99)}, faster(1)},
		{"the commonest word", []string{word(0)}, faster(0)},
	} {
		arguments := object{"query": strings.Join(query.words, " ")}
		pattern := strings.Join(query.words, ".*")
		if len(query.words) == 2 {
			pattern += "|" + query.words[1] + ".*" + query.words[0]
		}
		ripgrep := func() []byte {
			return must(b.command(nil, "rg", "--no-config", "--ignore-case", "--no-unicode", fmt.Sprint("--max-count=", firstPage), pattern, filepath.Join(dir, "newest-first.ndjson")).Output())
		}
		var want []said
		for line := range bytes.Lines(ripgrep()) {
			message := decode[archived](line)
			want = append(want, said{message.MsgID, message.SenderName, message.Body})
		}
		same(query.kind, ours.call("archive_search", arguments).listing().Messages, want)
		same(query.kind+" with LIKE", likeServer.call("archive_search", arguments).listing().Messages, want)

		// The slower a side, the fewer calls make its figure.
		side := func(work func()) func() float64 { return typical(min(max(int(50/timed(work)), 3), 100), work) }
		times := interleave(b.size(11, 3),
			side(func() { ours.call("archive_search", arguments) }),
			side(func() { likeServer.call("archive_search", arguments) }),
			side(func() { ripgrep() }))
		best, name := times[1], "`LIKE` (ripgrep: "+milliseconds.format(times[2].median())+")"
		if times[2].median() < best.median() {
			best, name = times[2], "ripgrep (`LIKE`: "+milliseconds.format(times[1].median())+")"
		}
		compare(fmt.Sprintf("Search %s messages for %s, %d hits", count(size), query.kind, len(want)), times[0], name, best, milliseconds, query.wanted)
	}
}
