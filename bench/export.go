package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
)

const mediaOmitted = "<Media omitted>"

// exportFile is an Android export in US English, with 400 messages a day.
func (b *bench) exportFile(size int) string {
	const name = "WhatsApp Chat with Club.txt"
	return filepath.Join(b.cached(fmt.Sprint("export-", size), func(dir string) {
		const apart = 24 * time.Hour / 400
		var text []byte
		talk := newTalker(0)
		for i := range size {
			body := talk.sentence()
			switch talk.IntN(20) {
			case 0:
				body = mediaOmitted
			case 1:
				body += "\n" + talk.sentence()
			case 2:
				body += " ¿mañana? 😊 https://example.com/" + word(i)
			}
			at := lastDay.Add(-time.Duration(size-i) * apart)
			text = fmt.Appendf(text, "%s - %s: %s\n", at.Format("1/2/06, 3:04 PM"), people[talk.IntN(len(people))], body)
		}
		check(os.WriteFile(filepath.Join(dir, name), text, 0o600))
	}), name)
}

// parsed is what a side reports. The digest is of each message's time, sender and text.
type parsed struct {
	Milliseconds float64
	Digest       string
}

// parseExport keeps every entry, as the baseline does.
func (b *bench) parseExport(path string) parsed {
	var entries []chatexport.Entry
	runtime.GC()
	elapsed := timed(func() {
		source := must(chatexport.Open(path))
		export := must(chatexport.Inspect(b.ctx, source, chatexport.Options{Zone: time.UTC, Now: time.Now()}))
		check(export.Entries(b.ctx, "", func(entry chatexport.Entry) error {
			entries = append(entries, entry)
			return nil
		}))
		check(source.Close())
	})
	digest := sha256.New()
	for _, entry := range entries {
		if entry.Media != "" {
			entry.Body = mediaOmitted
		}
		fmt.Fprintf(digest, "%d %s %s\n", entry.TS, entry.Sender, entry.Body)
	}
	return parsed{elapsed, fmt.Sprintf("%x", digest.Sum(nil))}
}

func benchExport(b *bench) {
	size := b.size(200_000, 20_000)
	path := b.exportFile(size)
	command := b.node("parse-export.mjs")
	command.Env = append(command.Env, "TZ=UTC")
	node := b.start(command)
	theirs := func() parsed { return decode[parsed](node.ask(path)) }
	same("the parsed export", b.parseExport(path).Digest, theirs().Digest)
	times := interleave(b.size(9, 2), func() float64 { return b.parseExport(path).Milliseconds }, func() float64 { return theirs().Milliseconds })
	compare("Parse an export of "+count(size)+" messages", times[0], "`whatsapp-chat-parser`", times[1], milliseconds, faster(3))
	if !b.full {
		return
	}
	var memory samples
	times = interleave(3, func() float64 {
		elapsed, peak := b.importExport(10 * size)
		memory = append(memory, peak)
		return elapsed
	}, func() float64 {
		elapsed, _ := b.importExport(size)
		return elapsed
	})
	compare("Import "+count(10*size)+" messages", times[0], "Ours for "+count(size), times[1], milliseconds, atMost(11))
	under("Its peak memory", memory, megabytes, 150)
}

func (b *bench) importExport(size int) (elapsed, memory float64) {
	dir := must(os.MkdirTemp(b.scratch, ""))
	command := b.command([]string{"ARCHIVE_DIR=" + dir}, product, "archive", "import", "--json", b.exportFile(size))
	var output bytes.Buffer
	command.Stdout = &output
	elapsed = timed(func() {
		check(command.Start())
		// The figure is gone once the process has ended.
		for peak, err := peakMemory(command.Process.Pid); err == nil; peak, err = peakMemory(command.Process.Pid) {
			memory = peak
			b.sleep(10 * time.Millisecond)
		}
		check(command.Wait())
	})
	same("messages imported", decode[struct{ Added int }](output.Bytes()).Added, size)
	return elapsed, memory
}
