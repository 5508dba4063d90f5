package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

const (
	tapGroups = 50
	tapRate   = 500
	// tapLag is the time after a burst in which the tap has stored its end.
	tapLag = time.Second
)

// stored counts the archived messages whose text begins with prefix.
func (b *bench) stored(prefix string) (found int) {
	for _, file := range dayFiles(filepath.Join(b.scratch, "archive")) {
		found += bytes.Count(must(os.ReadFile(file)), []byte(`"body":"`+prefix))
	}
	return found
}

// withTap runs work once `archive run` has caught up with the page and its database.
func (p *page) withTap(marker string, work func(pid int)) {
	b := p.bench
	command := b.command(p.settings(), product, "archive", "run")
	var log bytes.Buffer
	command.Stderr = &log
	check(command.Start())
	defer func() {
		if err := errors.Join(command.Process.Signal(syscall.SIGTERM), command.Wait()); err != nil {
			check(fmt.Errorf("archive run: %w\n%s", err, &log))
		}
	}()
	// The second marker can only come after all that the page held at the start.
	for number := 1; number <= 2; number++ {
		must(p.Receive(b.ctx, groupChat(0).Name, standin.Message{From: people[1], Text: marker}))
		for deadline := time.Now().Add(2 * time.Minute); b.stored(marker) < number; b.sleep(250 * time.Millisecond) {
			if time.Now().After(deadline) {
				check(errors.New("the tap stores nothing"))
			}
		}
	}
	captured := archive.Open(archive.Options{Dir: filepath.Join(b.scratch, "archive")})
	for backlog := must(coverage.BacklogOf(captured)); backlog != (coverage.Backlog{}); backlog = must(coverage.BacklogOf(captured)) {
		if backlog.Problem != "" {
			check(errors.New(backlog.Problem))
		}
		b.sleep(250 * time.Millisecond)
	}
	b.sleep(tapLag)
	work(command.Process.Pid)
}

func benchTap(b *bench) {
	var scenario standin.Scenario
	for i := range tapGroups {
		scenario.Chats = append(scenario.Chats, standin.Chat{Name: groupChat(i).Name, Group: true, Messages: standin.History(b.size(200, 20), time.Now().Add(-time.Minute), people[:5]...)})
	}
	p := b.openPage(scenario)
	size, bursts := tapRate*b.size(8, 2), 0
	burst := func() (prefix string, threadTime float64) {
		bursts++
		prefix = fmt.Sprintf("burst %d: ", bursts)
		before := p.threadTime()
		check(p.Burst(b.ctx, standin.Burst{Count: size, PerSecond: tapRate, Prefix: prefix}))
		b.sleep(tapLag)
		return prefix, p.threadTime() - before
	}
	burst()

	var idle, idlePage, busy, memory samples
	times := interleave(b.size(5, 1), func() (threadTime float64) {
		p.withTap(fmt.Sprintf("marker %d.", bursts), func(pid int) {
			// Idle, the tap checks the page every five seconds.
			quiet := time.Duration(b.size(10, 5)) * time.Second
			own, page := processorTime(pid), p.threadTime()
			b.sleep(quiet)
			idle = append(idle, (processorTime(pid)-own)/float64(quiet.Milliseconds())*100)
			idlePage = append(idlePage, (p.threadTime()-page)/float64(quiet.Milliseconds())*100)

			var prefix string
			own = processorTime(pid)
			prefix, threadTime = burst()
			busy = append(busy, (processorTime(pid)-own)/float64(size*1000/tapRate)*100)
			memory = append(memory, must(peakMemory(pid)))
			for waited := 0; b.stored(prefix) < size && waited < 30; waited++ {
				b.sleep(time.Second)
			}
			same("messages of the burst in the archive", b.stored(prefix), size)
		})
		return threadTime
	}, func() float64 {
		_, threadTime := burst()
		return threadTime
	})
	under("The tap, idle", idle, ofCore, 1)
	under("The page's main thread meanwhile", idlePage, ofCore, 0)
	under("The tap at 500 messages a second", busy, ofCore, 0)
	under("Its peak memory", memory, megabytes, 50)
	compare("The page's main thread for "+count(size)+" messages", times[0], "The page without the tap", times[1], milliseconds, atMost(1.05))
}
