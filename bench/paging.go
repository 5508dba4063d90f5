package main

import (
	"os"
	"slices"
)

func benchPaging(b *bench) {
	length := b.size(5000, 500)
	p := b.openPage(account(length))
	ours := p.serveProduct()
	// Each side starts in a chat that has just been opened.
	reopen := func() {
		p.closeChat()
		ours.call("read_messages", object{"chat": longChat, "limit": 1}).listing()
	}
	var drawing [2]samples
	measured := func(side int, work func()) float64 {
		before := p.threadTime()
		elapsed := timed(work)
		drawing[side] = append(drawing[side], p.threadTime()-before)
		return elapsed
	}
	pageBack := func() float64 {
		reopen()
		arguments := object{"chat": longChat, "older": length, "limit": length}
		var reply toolReply
		elapsed := measured(0, func() { reply = ours.call("read_messages", arguments) })
		read := reply.listing()
		for next := read; next.Meta.NextCursor != ""; {
			arguments["cursor"] = next.Meta.NextCursor
			next = ours.call("read_messages", arguments).listing()
			read.Messages = append(read.Messages, next.Messages...)
		}
		same("paging", texts(read.Messages), p.newest(length))
		return elapsed
	}
	deliverChunks := string(must(os.ReadFile("bench/baselines/deliver-chunks.js")))
	times := interleave(b.size(3, 1), pageBack, func() float64 {
		reopen()
		var oldest string
		elapsed := measured(1, func() { oldest = p.evaluate(deliverChunks) })
		same("the oldest message delivered", oldest, must(p.Messages(b.ctx, longChat))[0].DataID)
		return elapsed
	})
	compare("Page back through "+count(length)+" messages", times[0], "The stand-in delivering its chunks, unread", times[1], milliseconds, atMost(1.25))
	compare("The page's main thread meanwhile", drawing[0], "The same", drawing[1], milliseconds, atMost(0))
	if !b.full {
		return
	}
	shorter := count(length)
	length *= 10
	check(p.Reset(b.ctx, account(length)))
	compare("Page back through "+count(length), slices.Repeat(samples{pageBack()}, len(times[0])), "Ours through "+shorter, times[0], milliseconds, atMost(11))
}
