package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

// screenful is how many chats the list shows without scrolling.
const screenful = 10

func benchList(b *bench) {
	p := b.openPage(account(10))
	ours := p.serveProduct()
	p.evaluate("void (globalThis.extractor = eval(" + string(must(json.Marshal(string(must(os.ReadFile("jsbundle/generated/page.js")))))) + "))")

	type row struct {
		chat
		Offset float64
	}
	extract := func(function, argument string) string {
		return p.evaluate(fmt.Sprintf("extractor.dispatch(%q, %s)", function, argument))
	}
	rowsOf := func(extracted string) []row {
		return decode[struct{ Value struct{ Rows []row } }]([]byte(extracted)).Value.Rows
	}
	measure := func(work string, limit, repeats int, baseline string, floor func() []string) {
		var want []chat
		for _, extracted := range floor() {
			for _, row := range rowsOf(extracted) {
				if !slices.Contains(want, row.chat) {
					want = append(want, row.chat)
				}
			}
		}
		list := func() toolReply { return ours.call("list_chats", object{"limit": limit}) }
		same(work, list().listing().Chats, want[:min(limit, len(want))])
		times := interleave(b.size(15, 3), typical(repeats, func() { list() }), typical(repeats, func() { floor() }))
		compare(work, times[0], baseline, times[1], milliseconds, atMost(1.5))
	}
	measure("`list_chats` over MCP, the 10 on screen", screenful, 100, "One bare `Runtime.evaluate` of the extractor", func() []string {
		return []string{extract("readList", "null")}
	})
	measure("`list_chats` over MCP, the default 20", 20, 5, "Bare calls that read, scroll and scroll back", func() []string {
		return []string{extract("readList", "null"), extract("scrollList", "{top: 900}"), extract("scrollList", "{top: 0}")}
	})
}
