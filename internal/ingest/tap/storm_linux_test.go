package tap_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	processes "github.com/shirou/gopsutil/v4/process"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

var (
	stormSize = flag.Int("messages", 1500, "how many messages the storm sends; the full test is 100000")
	stormSeed = flag.Uint64("seed", 1, "the seed of the storm's faults")
)

const (
	stormGroups = 50
	// memoryCeiling, in MB, holds whatever the number of messages.
	memoryCeiling = 64
)

func TestAStormLeavesEachMessageExactlyOnce(t *testing.T) {
	t.Run("while the page keeps its messages", func(t *testing.T) { storm(t, false) })
	t.Run("and when reloads empty the page", func(t *testing.T) { storm(t, true) })
}

func storm(t *testing.T, reloads bool) {
	var scenario standin.Scenario
	for i := range stormGroups {
		scenario.Chats = append(scenario.Chats, standin.Chat{
			Name: fmt.Sprint("Group ", i), Group: true, Members: []standin.Person{eva, teo},
			Messages: []standin.Message{{Text: fmt.Sprint("before ", i), MinutesAgo: twoDays}},
		})
	}
	r := newRig(t, scenario, archive.Selection{})
	running := r.spawn(nil, "archive", "run")
	running.awaitOutput("msg=capturing")

	done := make(chan error, 1)
	go func() { done <- browser.Burst(t.Context(), standin.Burst{Count: *stormSize}) }()
	random, faults := rand.New(rand.NewPCG(*stormSeed, 0)), map[string]int{}
	// Faults come at most this far apart: several in a short storm, and with calm between them in a long one.
	spread := min(time.Duration(*stormSize)*time.Second/2000, 12*time.Second)
	var peaks [4]uint64
	for began, bursting, deck := time.Now(), true, []int(nil); bursting; {
		select {
		case err := <-done:
			must(t, err)
			bursting = false
		case <-time.After(time.Duration(random.Int64N(int64(spread)))):
		}
		quarter := min(3, int(time.Since(began).Seconds()*2000)/(*stormSize))
		peaks[quarter] = max(peaks[quarter], running.megabytes())
		switch {
		case len(deck) > 0:
		case quarter < 2 || len(faults) == 0:
			deck = random.Perm(3)
		default:
			// One process lives through the end, so that growth would show.
			deck = random.Perm(2)
		}
		switch {
		case deck[0] == 2:
			faults["kills"]++
			running.end(syscall.SIGKILL)
			running = r.spawn(nil, "archive", "run")
		case deck[0] == 1 && reloads:
			faults["reloads"]++
			must(t, browser.Reload(t.Context()))
		default:
			faults["dropped sockets"]++
			must(t, browser.DropSockets())
		}
		deck = deck[1:]
	}

	// Each group's last message is stored in any case, and after all that came before it.
	must(t, browser.Burst(t.Context(), standin.Burst{Count: stormGroups, Prefix: "last "}))
	eventually(t, func() string {
		if got := bytes.Count(bytes.Join(r.lines(), nil), []byte(`"last `)); got < stormGroups {
			time.Sleep(time.Second / 4)
			return fmt.Sprintf("%d groups have their last message, want %d", got, stormGroups)
		}
		return ""
	})
	r.awaitState(coverage.StateCapturing, "")
	r.awaitBackfill()
	stored := map[[3]string]int{}
	for _, text := range r.lines() {
		var line struct{ GroupName, MsgID, Body string }
		must(t, json.Unmarshal(text, &line))
		stored[[3]string{line.GroupName, line.MsgID, line.Body}]++
	}
	for i, chat := range scenario.Chats {
		messages, err := browser.Messages(t.Context(), chat.Name)
		must(t, err)
		gaps := r.gaps(fmt.Sprint("group-", i))
		if len(gaps) > 0 {
			t.Errorf("%s has gaps: %v", chat.Name, gaps)
		}
		for _, message := range messages {
			key := [3]string{chat.Name, message.ID, message.Text}
			if stored[key] != 1 {
				t.Fatalf("%v from %v is stored %d times; the gaps are %v", key, message.Time, stored[key], gaps)
			}
			delete(stored, key)
		}
	}
	if len(stored) > 0 || slices.Max(peaks[:]) > memoryCeiling {
		t.Errorf("%d lines were never sent; the ceiling of memory is %d MB", len(stored), memoryCeiling)
	}
	t.Logf("%d messages, faults %v, highest resident memory in each quarter %v MB", *stormSize, faults, peaks)
}

// lines reads the files as jq would, without the archive's own reader.
func (r *rig) lines() (lines [][]byte) {
	days, err := filepath.Glob(filepath.Join(r.Archive.Dir(), "*", "*.ndjson"))
	must(r.T, err)
	for _, day := range days {
		content, err := os.ReadFile(day)
		must(r.T, err)
		for line := range bytes.Lines(content) {
			lines = append(lines, line)
		}
	}
	return lines
}

func (p *process) megabytes() uint64 {
	running, err := processes.NewProcess(int32(p.Process.Pid))
	must(p.t, err)
	memory, err := running.MemoryInfo()
	must(p.t, err)
	return memory.RSS >> 20
}
