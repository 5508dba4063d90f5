package main

import (
	"fmt"
	"slices"
)

// ownQuery is the least that any reader of the database has to do: it keeps the records in the page.
const ownQuery = `(async () => {
	const chat = require("WAWebCollections").Chat.getModelsArray().find((chat) => chat.formattedTitle === %q);
	let anchor = { remote: chat.id }, total = 0;
	while (total < %d) {
		const { messages } = await require("WAWebDBMessageFindLocal").msgFindBefore({ anchor, count: 500 });
		[anchor, total] = [messages[0].id, total + messages.length];
	}
	return total;
})()`

// microsPerRecord is what WhatsApp's own client took to load and decrypt one: 4,999 in 5.6 s on two shared cores.
const microsPerRecord = 1100

func benchPaging(b *bench) {
	length := b.size(5000, 500)
	scenario := account(length)
	p := b.openPage(scenario)
	stored, scrolling := p.serveProduct(), b.serve(b.command(append(p.settings(), "SOURCE=rows"), product))
	pageBack := func(ours server) func() float64 {
		return func() float64 {
			// Each round starts in a chat that has just been opened.
			p.closeChat()
			ours.call("read_messages", object{"chat": longChat, "limit": 1}).listing()
			arguments := object{"chat": longChat, "older": length, "limit": length}
			var reply toolReply
			elapsed := timed(func() { reply = ours.call("read_messages", arguments) })
			read := reply.listing()
			for next := read; next.Meta.NextCursor != ""; {
				arguments["cursor"] = next.Meta.NextCursor
				next = ours.call("read_messages", arguments).listing()
				read.Messages = append(read.Messages, next.Messages...)
			}
			same("paging", texts(read.Messages), p.newest(length))
			return elapsed
		}
	}
	query := func() float64 {
		return timed(func() {
			reply := p.send("Runtime.evaluate", object{"expression": fmt.Sprintf(ownQuery, longChat, length), "awaitPromise": true})
			same("the page's query", decode[struct{ Result struct{ Value int } }](reply).Result.Value, length)
		})
	}
	work := "Read " + count(length) + " messages"
	instant := interleave(b.size(3, 1), pageBack(stored), query)
	compare(work+" from a database that costs nothing", instant[0], "The page's own query", instant[1], milliseconds, atMost(0))

	scenario.Faults.RecordMicros = microsPerRecord
	check(p.SetFaults(b.ctx, scenario.Faults))
	times := interleave(b.size(3, 1), pageBack(stored), query, pageBack(scrolling))
	compare(work, times[0], "The page's own query", times[1], milliseconds, atMost(1.25))
	compare(work, times[0], "Ours by scrolling", times[2], milliseconds, faster(3))
	if !b.full {
		return
	}
	shorter := count(length)
	length *= 10
	check(p.Reset(b.ctx, account(length)))
	compare("Scroll back through "+count(length), slices.Repeat(samples{pageBack(scrolling)()}, len(times[2])), "Ours through "+shorter, times[2], milliseconds, atMost(11))
}
