package outbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestUndo(t *testing.T) {
	typing := Leftover{Typed: []string{"hola ", "hola"}, Draft: "mío"}
	for name, c := range map[string]struct {
		left          Leftover
		current, want string
		found         bool
	}{
		"the key landed":        {typing, "hola ", "mío", true},
		"the key did not":       {typing, "hola", "mío", true},
		"the user went on":      {typing, "hola je", "míoje", true},
		"nothing typed yet":     {typing, "", "mío", false},
		"not cleared yet":       {typing, "mío y más", "mío y más", false},
		"the user began anew":   {typing, "otro", "míootro", false},
		"stored trimmed":        {Leftover{Typed: []string{"a\n"}}, "a", "", true},
		"draft stored trimmed":  {Leftover{Draft: "mío "}, "mío", "mío", false},
		"perhaps in a namesake": {Leftover{Draft: "mío", Namesake: true}, "", "", false},
		"later, untouched":      {typing.Later("hola"), "hola", "mío", true},
		"later, continued":      {typing.Later("hola Ana"), "hola Ana", "míohola Ana", false},
	} {
		t.Run(name, func(t *testing.T) {
			got, found := c.left.Undo(c.current)
			equal(t, []any{got, found}, []any{c.want, c.found})
		})
	}
}

func TestUndoKeepsAllOfTheUsersText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ours := rapid.StringMatching(`[a-c]{0,5}`).Draw(t, "ours")
		draft := rapid.StringMatching(`[A-C]{0,5}`).Draw(t, "draft")
		added := rapid.StringMatching(`[1-3]{0,5}`).Draw(t, "added")
		left := Leftover{Typed: []string{ours + "d", ours}, Draft: draft}
		if got, _ := left.Undo(ours + added); got != draft+added {
			t.Fatalf("at once: %q", got)
		}
		if got, _ := left.Later(ours + added).Undo(ours + added); !strings.HasPrefix(got, draft) || !strings.HasSuffix(got, added) {
			t.Fatalf("later: %q", got)
		}
	})
}

func TestNamesakesHaveALeftoverEach(t *testing.T) {
	box := New(t.TempDir())
	one, other := Leftover{Chat: "Luis", Holding: "A", Draft: "uno"}, Leftover{Chat: "Luis", Holding: "B"}
	for _, left := range []Leftover{one, other, {Chat: "Ana"}, other} {
		must(t, box.SaveLeftover(left))
	}
	must(t, box.DropLeftover(other))
	got, err := box.Leftovers("Luis")
	must(t, err)
	equal(t, got, []Leftover{one})
}

var noon = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)

func TestEarlier(t *testing.T) {
	receipt := &Receipt{MessageID: "M"}
	attempt := func(key string, receipt *Receipt) Attempt {
		return Attempt{Key: key, Subject: Subject{Digest: "d"}, At: noon, Receipt: receipt}
	}
	for name, c := range map[string]struct {
		saved       []Attempt
		key, digest string
		after       time.Duration
		want        *Attempt
	}{
		"none":                    {nil, "", "d", 0, nil},
		"unconfirmed":             {[]Attempt{attempt("", nil)}, "", "d", time.Minute, new(attempt("", nil))},
		"unconfirmed, new key":    {[]Attempt{attempt("k", nil)}, "other", "d", 0, new(attempt("k", nil))},
		"unconfirmed, long ago":   {[]Attempt{attempt("", nil)}, "", "d", repeatWindow, nil},
		"another text":            {[]Attempt{attempt("", nil)}, "", "e", 0, nil},
		"key, long ago":           {[]Attempt{attempt("k", nil), attempt("k", receipt)}, "k", "d", 48 * time.Hour, new(attempt("k", receipt))},
		"key for another text":    {[]Attempt{attempt("k", receipt)}, "k", "e", 0, new(attempt("k", receipt))},
		"confirmed under a key":   {[]Attempt{attempt("k", receipt)}, "", "d", 0, nil},
		"confirmed, not answered": {[]Attempt{attempt("", receipt)}, "", "d", 0, new(attempt("", receipt))},
		"the same, with a key":    {[]Attempt{attempt("", receipt)}, "k", "d", 0, nil},
		"one message, two keys":   {[]Attempt{attempt("k", nil), attempt("j", receipt)}, "k", "d", 0, new(attempt("k", receipt))},
		"expired":                 {[]Attempt{attempt("k", receipt), {Subject: Subject{Digest: "e"}, At: noon.Add(keyLifetime + 1)}}, "k", "d", 0, nil},
	} {
		t.Run(name, func(t *testing.T) {
			box := New(t.TempDir())
			for _, saved := range c.saved {
				must(t, box.SaveAttempt(saved))
			}
			got, err := box.Earlier(c.key, Subject{Digest: c.digest}, noon.Add(c.after))
			must(t, err)
			equal(t, got, c.want)
		})
	}
}

func TestOnlyACallAfterTheAnswerIsANewMessage(t *testing.T) {
	for name, c := range map[string]struct {
		arrives, waited   time.Duration
		cancelled, repeat bool
	}{
		"the answer is on its way":     {time.Millisecond, 0, false, true},
		"the answer has been given":    {time.Millisecond, 2 * answerTime, false, false},
		"it arrived before the answer": {-time.Millisecond, 2 * answerTime, false, true},
		"the first call was cancelled": {time.Millisecond, 2 * answerTime, true, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			box, answered := New(t.TempDir()), time.Now()
			must(t, box.SaveAttempt(Attempt{Subject: Subject{Digest: "d"}, At: answered.Add(-time.Second), Receipt: &Receipt{}}))
			box.Answering(Subject{Digest: "d"}, func() bool { return c.cancelled })
			time.Sleep(c.waited)
			got, err := box.Earlier("", Subject{Digest: "d"}, answered.Add(c.arrives))
			must(t, err)
			if (got != nil) != c.repeat {
				t.Errorf("%s: it is a repeat: %t", name, got != nil)
			}
			box.Answered()
		})
	}
}

func TestFormat1IsRead(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) { must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)) }
	write("attempts.json", `{"version":1,"entries":[{"key":"k","digest":"d","at":"2026-03-04T12:00:00Z","baseline":{"since":5,"alike":2,"last":"l"},"holding":"H",
		"receipt":{"messageId":"M","chatId":"1@c.us","status":"sent","sentAt":"2026-03-04T12:00:00Z","previousDraft":"mío"}}]}`)
	write("composing.json", `{"version":1,"entries":[{"chat":"Ana","holding":"H","namesake":true,"typed":["ho","h"],"draft":"mío","quoting":true}]}`)
	attempt, err := New(dir).Earlier("k", Subject{Digest: "d"}, noon)
	must(t, err)
	equal(t, attempt, &Attempt{
		Key: "k", Subject: Subject{Digest: "d"}, At: noon, Baseline: Baseline{Since: 5, Alike: 2, Last: "l"}, Holding: "H",
		Receipt: &Receipt{MessageID: "M", ChatID: new("1@c.us"), Status: "sent", SentAt: noon, PreviousDraft: "mío"},
	})
	leftovers, err := New(dir).Leftovers("Ana")
	must(t, err)
	equal(t, leftovers, []Leftover{{Chat: "Ana", Holding: "H", Namesake: true, Typed: []string{"ho", "h"}, Draft: "mío", Quoting: true}})

	for content, want := range map[string]string{`{"version":1,"entr`: "is damaged", `{"version":2}`: "format version 2"} {
		write("attempts.json", content)
		_, readErr := New(dir).Earlier("k", Subject{Digest: "d"}, noon)
		for _, err := range []error{readErr, New(dir).SaveAttempt(Attempt{})} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", content, err, want)
			}
		}
	}
}
