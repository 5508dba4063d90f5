package main

import "slices"

func benchPaging(b *bench) {
	length := b.size(5000, 500)
	p := b.openPage(account(length))
	ours := p.serveProduct()
	pageBack := func() float64 {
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
	times := interleave(b.size(3, 1), pageBack)[0]
	under("Page back through "+count(length)+" messages", times, milliseconds, 0)
	if !b.full {
		return
	}
	shorter := count(length)
	length *= 10
	check(p.Reset(b.ctx, account(length)))
	compare("Page back through "+count(length), slices.Repeat(samples{pageBack()}, len(times)), "Ours through "+shorter, times, milliseconds, atMost(11))
}
