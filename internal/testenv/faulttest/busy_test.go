package faulttest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

var busySends = flag.Int("busy-sends", 4, "how many sends TestABusyAccountCanSend makes")

// playBusyRound sends to a list that must be scrolled, and that each incoming message reorders.
func playBusyRound(t *testing.T, round, share int, total *tally) {
	const listed, archived = 120, 3
	var (
		scenario = standin.Scenario{Generation: generation(round)}
		chats    []string
	)
	for i := range listed + archived {
		chat := newChat(fmt.Sprint(100+i, "@c.us"))
		chat.Pinned, chat.Archived = i < 2, i >= listed
		scenario.Chats, chats = append(scenario.Chats, chat), append(chats, chat.ID)
	}
	d := newDealer(round, 0, total)
	scenario.OpenChat = pick(d, "", pick(d, chats[:listed]...))
	r := newRig(t, scenario, unlimited, "WAIT_CONFIRM_MS=20000")
	c := r.newCaller("a", round%4 < 2)
	stop := r.keepReceiving(chats, rand.New(rand.NewPCG(^*seed, uint64(round))))
	for serial := range share {
		e := d.send(r, pick(d, chats...), fmt.Sprint("a", serial))
		c.run(e)
		r.expectOpen(scenario.OpenChat)
		total.add("sends", 1)
		if first := e.answers[0]; first.OK {
			total.add("succeeded at the first call", 1)
		} else {
			total.add("first answer: "+first.Message, 1)
		}
	}
	total.add("incoming messages", stop())
	r.judge()
}

func TestABusyAccountCanSend(t *testing.T) {
	const largestShare = 20
	rounds := divideUp(*busySends, largestShare)
	share := divideUp(*busySends, rounds)
	inRounds(t, rounds, func(t *testing.T, round int, total *tally) { playBusyRound(t, round, share, total) }, func(total *tally) {
		if total.sum("succeeded at the first call")*100 < max(total.sum("sends"), *busySends)*99 {
			t.Error("fewer than 99% of the sends succeeded at the first call")
		}
	})
}
