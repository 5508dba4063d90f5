package tap_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

var (
	historySize = flag.Int("history", 1000, "how many messages the backfill finds; the full test is 100000")
	historyIn   = flag.Int("chats", 2, "how many groups they are in")
	fileCount   = flag.Int("files", 30, "how many files are kept; the full test is 10000")
	largeFileMB = flag.Int64("large", 3, "the megabytes of the largest file; the full test is 200")
)

// peakMB is the most resident memory that the process has had.
func (p *process) peakMB() int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	must(p.t, err)
	kilobytes, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(status)[1]))
	must(p.t, err)
	if kilobytes >= 100_000 {
		p.t.Errorf("the tap took %d kB of memory", kilobytes)
	}
	return kilobytes / 1000
}

// awaitCount waits until a count has reached a goal, however long that takes while it grows.
func awaitCount(t *testing.T, goal int, count func() int) {
	t.Helper()
	// One step can be the largest file.
	patience := time.Minute + time.Duration(*largeFileMB)*time.Second
	for reached, grewAt := 0, time.Now(); reached < goal; {
		began := time.Now()
		if now := count(); now > reached {
			reached, grewAt = now, time.Now()
		} else if time.Since(grewAt) > patience {
			t.Fatalf("stuck at %d of %d", reached, goal)
		}
		time.Sleep(max(10*time.Since(began), 25*time.Millisecond))
	}
}

func TestAnInterruptedBackfillStoresEachMessageOnce(t *testing.T) {
	var scenario standin.Scenario
	each := *historySize / *historyIn
	for i := range *historyIn {
		chat := standin.Chat{Name: fmt.Sprint("Group ", i), Group: true}
		for n := range each {
			chat.Messages = append(chat.Messages, standin.Message{From: "Eva", Text: fmt.Sprint("message ", n), MinutesAgo: each - n})
		}
		scenario.Chats = append(scenario.Chats, chat)
	}
	r := newRig(t, scenario, archive.Selection{})
	total, began, peak := each**historyIn, time.Now(), 0
	stored := func() int { return len(r.lines()) }
	running := r.spawn(nil, "archive", "run")
	for i, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		awaitCount(t, total*(i+1)/10, stored)
		peak = max(peak, running.peakMB())
		running.end(signal)
		must(t, browser.Reload(t.Context()))
		running = r.spawn(nil, "archive", "run")
	}
	awaitCount(t, total, stored)
	r.awaitBackfill()

	seen := map[string]bool{}
	for _, text := range r.lines() {
		var line struct{ GroupName, Body string }
		must(t, json.Unmarshal(text, &line))
		seen[line.GroupName+line.Body] = true
	}
	if gaps := r.gaps("group-0"); len(seen) != total || stored() != total || len(gaps) > 0 {
		t.Errorf("%d lines hold %d of %d messages, with the gaps %v", stored(), len(seen), total, gaps)
	}
	t.Logf("%d messages in %s, highest resident memory %d MB", total, time.Since(began).Round(time.Second), max(peak, running.peakMB()))
}

func TestFilesSurviveKillsReloadsAndAFullDisk(t *testing.T) {
	chat := standin.Chat{Name: "Club", Group: true}
	for i := range *fileCount {
		chat.Messages = append(chat.Messages, standin.Message{Kind: standin.KindDocument, File: &standin.File{Name: "a.bin", Size: 20_000 + int64(i)}})
	}
	chat.Messages[*fileCount/2].File.Size = *largeFileMB << 20
	r := newRig(t, standin.Scenario{Chats: []standin.Chat{chat}, Faults: standin.Faults{MediaDelayMs: standin.NoDelay}}, archive.Selection{})
	start := func() *process { return r.spawn([]string{"WA_MCP_ARCHIVE_MEDIA=*"}, "archive", "run") }
	onDisk := func() int {
		paths, err := filepath.Glob(r.Archive.Path(".files", "??", "*"))
		must(t, err)
		return len(paths)
	}
	running, random, peak, began := start(), rand.New(rand.NewPCG(*stormSeed, 0)), 0, time.Now()
	faults := max(3, *fileCount/300)
	for i := range faults {
		awaitCount(t, *fileCount*(i+1)/(faults+2), onDisk)
		time.Sleep(time.Duration(random.Int64N(int64(10 * time.Millisecond))))
		switch i % 3 {
		case 0:
			peak = max(peak, running.peakMB())
			running.end(syscall.SIGKILL)
			r.checkKeptFiles("Club", "club")
			running = start()
		case 1:
			must(t, browser.Reload(t.Context()))
		case 2:
			// A limit on the size of files tears a write as a full disk does.
			var unlimited unix.Rlimit
			must(t, unix.Prlimit(running.Process.Pid, unix.RLIMIT_FSIZE, nil, &unlimited))
			must(t, unix.Prlimit(running.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 10_000, Max: unlimited.Max}, nil))
			r.receive("Club", standin.Message{Kind: standin.KindVideo})
			running.awaitOutput("file too large")
			r.checkKeptFiles("Club", "club")
			peak = max(peak, running.peakMB())
			running.end(syscall.SIGTERM)
			running = start()
		}
	}
	total := *fileCount + faults/3
	awaitCount(t, total, onDisk)
	r.awaitBackfill()
	leftovers, err := filepath.Glob(r.Archive.Path(".files", ".incoming", "*"))
	must(t, err)
	if kept := r.checkKeptFiles("Club", "club"); kept != total || onDisk() != total || len(leftovers) > 0 {
		t.Errorf("%d records point to %d files, want %d; partial files: %v", kept, onDisk(), total, leftovers)
	}
	t.Logf("%d files through %d faults in %s, highest resident memory %d MB", total, faults, time.Since(began).Round(time.Second), max(peak, running.peakMB()))
}
