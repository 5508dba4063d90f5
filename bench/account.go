package main

import (
	"fmt"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

const (
	fewChats = 40
	// With many chats, work may take sizeRatio times as long, or sizeSlack milliseconds more.
	sizeRatio = 1.2
	sizeSlack = 200
	oldChat   = "La última"
)

// accountOf has the same unread chats, and the same last chat, whatever its size.
func accountOf(chats int) standin.Scenario {
	scenario, now := account(10), time.Now()
	for i := len(scenario.Chats); i < chats-1; i++ {
		scenario.Chats = append(scenario.Chats, standin.Chat{Name: fmt.Sprint("Chat ", i), Messages: standin.History(3, now.Add(-time.Duration(i)*time.Hour))})
	}
	scenario.Chats = append(scenario.Chats[:chats-1], standin.Chat{Name: oldChat, Messages: standin.History(60, now.AddDate(-1, 0, 0))})
	return scenario
}

// benchAccount shows how little the size of an account matters.
func benchAccount(b *bench) {
	many := b.size(3000, 300)
	type side struct {
		*page
		server
		// sends has the chats in the list's order. A send lifts the last one, which makes the next the last.
		sends []standin.Chat
	}
	var sides []*side
	for _, size := range []int{many, fewChats} {
		scenario := accountOf(size)
		p := b.openPage(scenario)
		settings := append(p.settings(), fmt.Sprint("STATE_DIR=", b.scratch, "/", size),
			"RATE_MIN_INTERVAL_MS=0", "RATE_MAX_PER_MINUTE=1000", "TYPING_ENABLED=false", "TYPING_THINK_BEFORE_SEND_MS=0")
		sides = append(sides, &side{p, b.serve(b.command(settings, product)), scenario.Chats})
	}
	// Each piece of work returns its answer's size, which must be the same on both sides.
	listed := func(tool string, arguments object) func(*side) int {
		return func(s *side) int {
			found := s.call(tool, arguments).listing()
			return len(found.Chats) + len(found.Messages)
		}
	}
	for _, work := range []struct {
		name string
		do   func(*side) int
		want int
	}{
		{"`list_chats`", listed("list_chats", object{}), 20},
		{"`get_unread`", listed("get_unread", object{}), 26},
		{"`find_messages` in the last chat", listed("find_messages", object{"chat": oldChat}), 20},
		{"`read_messages` of the last chat", listed("read_messages", object{"chat": oldChat}), 20},
		{"`send_message` to the last chat", func(s *side) int {
			last := s.sends[len(s.sends)-1]
			s.sends = s.sends[:len(s.sends)-1]
			s.call("send_message", object{"chat": last.Name, "text": "hola"}).parts()
			return 1
		}, 1},
	} {
		var timings []func() float64
		for _, s := range sides {
			timings = append(timings, func() float64 { return timed(func() { same(work.name, work.do(s), work.want) }) })
		}
		interleave(1, timings...)
		times := interleave(b.size(9, 2), timings...)
		limit := max(sizeRatio, 1+sizeSlack/times[1].median())
		compare(fmt.Sprintf("%s, %s chats", work.name, count(many)), times[0], fmt.Sprintf("The same with %d", fewChats), times[1], milliseconds, atMost(limit))
	}
	for _, s := range sides {
		same("the sends", len(must(s.Truth(b.ctx)).Sent), 1+b.size(9, 2))
	}
}
