package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"time"
)

// benchRelease measures what a user waits for, beside an earlier binary.
func benchRelease(b *bench) {
	if b.earlier == "" {
		return
	}
	p := b.openPage(account(600))
	archiveDir := filepath.Join(b.searchData(b.size(1_000_000, 50_000)), "archive")
	command := func(binary string) *exec.Cmd {
		return b.command(append(p.settings(), "ARCHIVE_DIR="+archiveDir, "STATE_DIR="+filepath.Join(b.scratch, fmt.Sprint("state-", binary == product)),
			"RATE_MIN_INTERVAL_MS=0", "RATE_COOLDOWN_CHAT_MS=0", "RATE_MAX_PER_MINUTE=1000",
			// The default pace, without its randomness.
			"TYPING_MIN_DELAY_MS=80", "TYPING_MAX_DELAY_MS=80", "TYPING_THINK_BEFORE_SEND_MS=0"), binary)
	}
	servers := map[string]server{product: b.serve(command(product)), b.earlier: b.serve(command(b.earlier))}
	row := func(work string, timeOf func(binary string) float64) {
		sides := []func() float64{func() float64 { return timeOf(product) }, func() float64 { return timeOf(b.earlier) }}
		interleave(1, sides...)
		times := interleave(b.size(11, 2), sides...)
		compare(work, times[0], "The earlier binary", times[1], milliseconds, atMost(0))
	}
	call := func(tool string, arguments func() object) func(string) float64 {
		return func(binary string) float64 {
			p.closeChat()
			return timed(func() { servers[binary].call(tool, arguments()).parts() })
		}
	}
	row("Start to the reply to `tools/list`", func(binary string) float64 {
		var s server
		defer func() { check(s.stop()) }()
		return timed(func() {
			s = b.serve(command(binary))
			s.request("tools/list", object{})
		})
	})
	row("List 20 chats", call("list_chats", func() object { return object{} }))
	row("Read 50 messages", call("read_messages", func() object { return object{"chat": longChat, "limit": jobMessages} }))
	row("Send 20 characters", call("send_message", func() object {
		return object{"chat": people[1], "text": fmt.Sprintf("hola %015d", time.Now().UnixMilli())}
	}))
	row("Search a million messages", call("archive_search", func() object { return object{"query": word(100) + " " + word(200)} }))
}
