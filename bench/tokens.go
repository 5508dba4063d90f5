package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

const tokenMessages = 100

func benchTokens(b *bench) {
	tokenizer := b.start(b.node("count-tokens.mjs"))
	measure := func(work string, reply toolReply) {
		text, structured := reply.parts()
		records, rows := reply.listing().Messages, decode[struct{ Messages [][]any }]([]byte(text)).Messages
		same(work, []int{len(records), len(rows)}, []int{tokenMessages, tokenMessages})
		for i, record := range records {
			if !slices.Contains(rows[i], any(record.Text)) || !slices.Contains(rows[i], any(record.Author)) {
				check(fmt.Errorf("%s: %v lacks a part of %v", work, rows[i], record))
			}
		}
		var indented bytes.Buffer
		check(json.Indent(&indented, decode[struct{ Messages json.RawMessage }](structured).Messages, "", "  "))
		compare(work, samples{decode[float64](tokenizer.ask(text))}, "The records as indented JSON", samples{decode[float64](tokenizer.ask(indented.String()))}, tokens, atMost(0.5))
	}

	scenario := account(2 * tokenMessages)
	p := b.openPage(scenario)
	ours := p.serveProduct()
	for _, scenario.Generation = range []string{standin.Newer, standin.Older} {
		check(p.Reset(b.ctx, scenario))
		measure("100 messages from `read_messages`, "+scenario.Generation+" markup", ours.call("read_messages", object{"chat": longChat, "limit": tokenMessages}))
	}

	batch, talk := archive.Batch{Chat: groupChat(0), Source: archive.SourceTap}, newTalker(0)
	for _, message := range standin.History(tokenMessages, lastDay) {
		batch.Records = append(batch.Records, talk.record(message.Time, message.Text))
	}
	must(archive.Open(archive.Options{Dir: filepath.Join(b.scratch, "archive"), Zone: time.UTC}).NewWriter().Append(b.ctx, batch))
	measure("100 messages from `archive_read`", ours.call("archive_read", object{"group": batch.Chat.Name, "limit": tokenMessages}))
}
