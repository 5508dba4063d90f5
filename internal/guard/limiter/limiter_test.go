package limiter

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// machine has a clock that the test sets. Each call uses a new Limiter, as a new process would.
type machine struct {
	*testing.T
	dir string
	now timestamp
}

func newMachine(t *testing.T) *machine {
	return &machine{t, filepath.Join(t.TempDir(), "state"), timestamp{"first", time.Hour, time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)}}
}

func (m *machine) limiter() *Limiter {
	return &Limiter{dir: m.dir, rules: standard, clock: func() (timestamp, error) { return m.now, nil }}
}

func (m *machine) pass(time time.Duration) {
	m.now.Uptime += time
	m.now.Wall = m.now.Wall.Add(time)
}

func (m *machine) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *machine) send() {
	m.Helper()
	m.must(m.limiter().Spend(m.Context(), "Ana", offer))
	m.must(m.limiter().Settle(m.Context(), "Ana"))
}

// refusesFor checks the refusal, and that a retry passes at the promised time and no sooner.
func (m *machine) refusesFor(rule string, wait time.Duration) {
	m.Helper()
	err := m.limiter().Check(m.Context(), "Ana", offer)
	failed, ok := errors.AsType[*failure.Error](err)
	if !ok || failed.Key != failure.RateLimited || failed.Detail["rule"] != rule || failed.RetryAfter != wait || !strings.Contains(failed.Message, "WA_MCP_RATE_") {
		m.Fatalf("got %#v, want %s for %s", err, rule, wait)
	}
	m.pass(wait - time.Millisecond)
	if err := m.limiter().Spend(m.Context(), "Ana", offer); failure.KeyOf(err) != failure.RateLimited {
		m.Fatalf("an early retry gave %v", err)
	}
	m.pass(time.Millisecond)
	m.send()
}

func (m *machine) rewrite(name string, change func([]byte) []byte) {
	path := filepath.Join(m.dir, name)
	content, err := os.ReadFile(path)
	m.must(err)
	m.must(os.WriteFile(path, change(content), 0o600))
}

func TestCheckSpendsNothing(t *testing.T) {
	m := newMachine(t)
	m.must(m.limiter().Check(t.Context(), "Ana", offer))
	m.send()
	m.refusesFor("chat_cooldown", 15*time.Second)
}

func TestIntervalsCountFromTheRealSend(t *testing.T) {
	m := newMachine(t)
	m.must(m.limiter().Spend(t.Context(), "Ana", offer))
	m.refusesFor("chat_cooldown", 15*time.Second+settleAllowance)

	m.pass(time.Hour)
	ctx, cancel := context.WithCancel(t.Context())
	m.must(m.limiter().Spend(ctx, "Ana", offer))
	m.pass(9 * time.Second)
	cancel()
	m.must(m.limiter().Settle(ctx, "ana"))
	m.refusesFor("chat_cooldown", 15*time.Second)
}

func TestClockChanges(t *testing.T) {
	const year = 365 * day
	tests := []struct {
		name   string
		reboot bool
		wall   time.Duration
		wait   time.Duration
	}{
		{"forward", false, year, day - 5*time.Minute},
		{"back", false, -year, day - 5*time.Minute},
		{"quick reboot", true, 2 * time.Minute, day - 7*time.Minute},
		{"off for the night", true, 10 * time.Hour, 14*time.Hour - 5*time.Minute},
		{"reboot into the past", true, -year, day - 5*time.Minute},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			m := newMachine(t)
			for range standard.MaxPerDay {
				m.send()
				m.pass(time.Minute)
			}
			m.now.Wall = m.now.Wall.Add(test.wall)
			if test.reboot {
				m.now.Boot, m.now.Uptime = "second", time.Minute
			}
			m.refusesFor("per_day", test.wait)
		})
	}
}

func TestDamage(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"emptied":      func([]byte) []byte { return nil },
		"cut":          func(content []byte) []byte { return content[:len(content)/2] },
		"empty object": func([]byte) []byte { return []byte("{}") },
		"changed age": func(content []byte) []byte {
			return bytes.Replace(content, []byte(`"ageNs":0`), []byte(`"ageNs":99000000000`), 1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.send()
			for _, name := range copies {
				m.rewrite(name, damage)
				m.refusesFor("chat_cooldown", 15*time.Second)
			}
			for _, name := range copies {
				m.rewrite(name, damage)
			}
			m.refusesFor("state_lost", day)
		})
	}
}

func TestNewerFormatIsLeftAlone(t *testing.T) {
	m := newMachine(t)
	m.send()
	m.rewrite(copies[0], func([]byte) []byte { return []byte(`{"version":2,"checksum":[]}`) })
	for range 2 {
		if err := m.limiter().Spend(t.Context(), "Ana", ""); err == nil || !strings.Contains(err.Error(), "format version 2") {
			t.Fatalf("got %v", err)
		}
	}
}

func TestStateIsPrivateAndHoldsNoWords(t *testing.T) {
	m := newMachine(t)
	m.send()
	files, err := os.ReadDir(m.dir)
	m.must(err)
	for _, file := range files {
		info, err := file.Info()
		m.must(err)
		content, err := os.ReadFile(filepath.Join(m.dir, file.Name()))
		m.must(err)
		if lower := strings.ToLower(string(content)); info.Mode().Perm() != 0o600 || strings.Contains(lower, "ana") || strings.Contains(lower, "opening") {
			t.Errorf("%s has mode %s and holds %s", file.Name(), info.Mode(), content)
		}
	}
}

func TestConcurrentSpendersShareOneBudget(t *testing.T) {
	dir, rules := t.TempDir(), Rules{MaxPerMinute: 100, MaxPerDay: 4, MaxSameTextChats: 1}
	var passed atomic.Int32
	var spenders sync.WaitGroup
	for range 20 {
		spenders.Go(func() {
			if err := New(dir, rules).Spend(t.Context(), "Ana", ""); err == nil {
				passed.Add(1)
			} else if failure.KeyOf(err) != failure.RateLimited {
				t.Error(err)
			}
		})
	}
	spenders.Wait()
	if passed.Load() != 4 {
		t.Errorf("%d sends passed, want 4", passed.Load())
	}
}

func TestFirstMessagesHaveTheirOwnCap(t *testing.T) {
	m := newMachine(t)
	capped := func(limit int) *Limiter {
		l := m.limiter()
		l.rules.MaxNewChatsPerDay = limit
		return l.ForNewChat()
	}
	m.send() // An ordinary send, stored as the first release stored it, does not count.
	for _, number := range []string{"+34 600 11 12 01", "+34 600 11 12 02"} {
		m.pass(time.Hour)
		m.must(capped(2).Spend(m.Context(), number, "hola"))
		m.must(m.limiter().Settle(m.Context(), number))
	}
	m.pass(time.Hour)
	m.send()
	m.pass(time.Hour)
	// A restart of the machine forgets nothing.
	m.now.Boot, m.now.Uptime = "second", time.Minute
	failed, _ := errors.AsType[*failure.Error](capped(2).Spend(m.Context(), "+34 600 11 12 03", "hola"))
	if failed == nil || failed.Detail["rule"] != "new_chats" || failed.RetryAfter != 21*time.Hour {
		t.Fatalf("the third number gave %#v", failed)
	}
	m.pass(failed.RetryAfter)
	m.must(capped(2).Check(m.Context(), "+34 600 11 12 03", "hola"))
	if err := capped(0).Check(m.Context(), "+34 600 11 12 03", "hola"); failure.KeyOf(err) != failure.NotAllowed {
		t.Fatalf("a cap of 0 gave %v", err)
	}
}

func TestAChatCountsByItsIDAndAnOlderSendByItsName(t *testing.T) {
	m := newMachine(t)
	// The first release stored no id.
	m.send()
	m.must(m.limiter().update(m.Context(), func(current *state) (bool, error) {
		luis := m.limiter().ForChat("1@c.us").newSend("Luis", "")
		current.Sends = append(current.Sends, luis)
		return true, nil
	}))
	m.pass(standard.MinInterval.Duration())
	for _, c := range []struct {
		name, id string
		cooling  bool
	}{{"Ana", "9@c.us", true}, {"Luis", "", true}, {"Renamed", "1@c.us", true}, {"1@c.us", "", true}, {"Luis", "2@c.us", false}} {
		if err := m.limiter().ForChat(c.id).Check(m.Context(), c.name, ""); (err != nil) != c.cooling {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
