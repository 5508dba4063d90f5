package audit

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readAll(log *Log) (entries []Entry, problems []error) {
	entries, problems, err := log.Latest(0, func(Entry) bool { return true })
	if err != nil {
		problems = append(problems, err)
	}
	return entries, problems
}

func TestEntryComesBackWholeFromAPrivateFile(t *testing.T) {
	log := New(filepath.Join(t.TempDir(), "state"))
	if entries, problems := readAll(log); entries != nil || problems != nil {
		t.Fatalf("a missing log gave %v, %v", entries, problems)
	}
	want := Entry{
		Time: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC), Action: "send_message", Outcome: Attempt, Chat: "Ana",
		Text: "uno\n\x1b[2J\u009b" + strings.Repeat("👍🏽", 30_000), File: "/a.pdf", MessageID: "m", IdempotencyKey: "k", Removed: "hola",
	}
	must(t, log.Append(want))
	want.Version, want.PID = 1, os.Getpid()
	entries, problems := readAll(log)
	if diff := cmp.Diff([]Entry{want}, entries); diff != "" || problems != nil {
		t.Error(diff, problems)
	}
	info, err := os.Stat(log.Path())
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("mode %s", info.Mode())
	}
}

func TestTornLineCostsOnlyItself(t *testing.T) {
	log := New(t.TempDir())
	must(t, os.WriteFile(log.Path(), []byte(`{"version":1,"chat":"Ana"}`+"\n"+`{"version":1,"ch`), 0o600))
	must(t, log.Append(Entry{Chat: "Bea"}))
	entries, problems := readAll(log)
	if len(entries) != 2 || entries[1].Chat != "Bea" || len(problems) != 1 || !errors.Is(problems[0], errDamaged) {
		t.Errorf("got %v, %v", entries, problems)
	}
}

func TestNewerFormatEndsReading(t *testing.T) {
	log := New(t.TempDir())
	must(t, os.WriteFile(log.Path(), []byte(`{"version":2,"chat":{}}`+"\n"+`{"version":1}`), 0o600))
	entries, problems := readAll(log)
	if entries != nil || len(problems) != 1 || !strings.Contains(problems[0].Error(), ":1: format version 2") {
		t.Errorf("got %v, %v", entries, problems)
	}
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for i := range 20 {
		writers.Go(func() {
			if err := New(dir).Append(Entry{Chat: strconv.Itoa(i), Text: strings.Repeat("x", 20_000)}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	entries, problems := readAll(New(dir))
	chats := map[string]bool{}
	for _, entry := range entries {
		chats[entry.Chat] = true
	}
	if len(entries) != 20 || len(chats) != 20 || problems != nil {
		t.Errorf("got %d entries for %d chats, %v", len(entries), len(chats), problems)
	}
}
