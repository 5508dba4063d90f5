package paging

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const rowHeight = 40

// windowOf is rows [from, to) of a chat, oldest first, with row from at the top of the viewport.
func windowOf(contents []string, from, to int, id func(row, slot int) string) []Mark {
	var marks []Mark
	for row := from; row < to; row++ {
		marks = append(marks, Mark{ID: id(row, row-from), Content: contents[row], Y: float64(row-from) * rowHeight})
	}
	return marks
}

func ownID(row, _ int) string { return fmt.Sprint(row) }

func TestEveryRowIsJoinedOnce(t *testing.T) {
	for name, id := range map[string]func(row, slot int) string{
		"ids of their own":       ownID,
		"ids passed to new rows": func(row, _ int) string { return fmt.Sprint(row % 30) },
		"ids of the slots":       func(_, slot int) string { return fmt.Sprint(slot) },
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			// Two texts make long runs of identical messages.
			contents := rapid.SliceOfN(rapid.SampledFrom([]string{"sí", "sí", "ok"}), 20, 200).Draw(t, "contents")
			var transcript Transcript
			const size = 12
			for from, step := len(contents)-size, 0; ; from -= step {
				position, err := transcript.Join(windowOf(contents, from, from+size, id), -float64(step)*rowHeight)
				if want := len(contents) - from - size; err != nil || position != want {
					t.Fatalf("placed at %d (%v), want %d", position, err, want)
				}
				if from == 0 {
					break
				}
				step = min(from, rapid.IntRange(0, size-1).Draw(t, "step"))
			}
			if transcript.Len() != len(contents) {
				t.Fatalf("%d rows of %d", transcript.Len(), len(contents))
			}
		}))
	}
}

func TestJoin(t *testing.T) {
	start := func() (*Transcript, []string) {
		contents := []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "new"}
		var transcript Transcript
		if _, err := transcript.Join(windowOf(contents, 7, 12, ownID), 0); err != nil {
			t.Fatal(err)
		}
		return &transcript, contents
	}
	transcript, contents := start()
	if _, err := transcript.Join(windowOf(contents, 0, 5, ownID), -7*rowHeight); !errors.Is(err, ErrNoOverlap) {
		t.Errorf("a window beyond a hole: %v", err)
	}
	transcript, contents = start()
	contents[8] = "edited"
	if position, err := transcript.Join(windowOf(contents, 5, 10, ownID), -2*rowHeight); position != 2 || err != nil || transcript.Recycled() {
		t.Errorf("a window with an edit: %d, %v", position, err)
	}
	transcript, contents = start()
	if position, err := transcript.Join(windowOf(contents, 8, 13, ownID), rowHeight); position != -1 || err != nil || transcript.Len() != 5 {
		t.Errorf("a window with a new message: %d, %v", position, err)
	}
}

func TestTheOnlyKnownRowMayChange(t *testing.T) {
	var transcript Transcript
	if _, err := transcript.Join(windowOf([]string{"a", "b", "loading"}, 2, 3, ownID), 0); err != nil {
		t.Fatal(err)
	}
	if position, err := transcript.Join(windowOf([]string{"a", "b", "loaded"}, 0, 3, ownID), 0); position != 0 || err != nil {
		t.Errorf("placed at %d (%v), want 0", position, err)
	}
}

func TestIdenticalRowsDoNotBridgeAHole(t *testing.T) {
	contents := slices.Repeat([]string{"ok"}, 40)
	for name, test := range map[string]struct {
		from     int
		scrolled float64
		want     error
	}{
		"just past the known rows":       {from: 20, scrolled: -10 * rowHeight, want: ErrNoOverlap},
		"far past them":                  {from: 5, scrolled: -25 * rowHeight, want: ErrNoOverlap},
		"pushed past by rows that grew":  {from: 15, scrolled: -7.5 * rowHeight, want: ErrNoOverlap},
		"pushed, but still sharing rows": {from: 21, scrolled: -1.5 * rowHeight},
	} {
		var transcript Transcript
		if _, err := transcript.Join(windowOf(contents, 30, 40, ownID), 0); err != nil {
			t.Fatal(err)
		}
		position, err := transcript.Join(windowOf(contents, test.from, test.from+10, ownID), test.scrolled)
		if !errors.Is(err, test.want) || (err == nil && position != 30-test.from) {
			t.Errorf("%s: placed at %d (%v), want %d (%v)", name, position, err, 30-test.from, test.want)
		}
	}
}

func TestAWindowThatFitsNowhereChangesNothing(t *testing.T) {
	contents := slices.Repeat([]string{"ok"}, 40)
	for name, scrolled := range map[string]float64{"a known distance": -7 * rowHeight, "an unknown one": math.Inf(-1)} {
		var transcript Transcript
		if _, err := transcript.Join(windowOf(contents, 30, 40, ownID), 0); err != nil {
			t.Fatal(err)
		}
		if _, err := transcript.Join(windowOf(contents, 5, 15, ownID), -25*rowHeight); !errors.Is(err, ErrNoOverlap) {
			t.Fatal(err)
		}
		if position, err := transcript.Join(windowOf(contents, 23, 33, ownID), scrolled); position != 7 || err != nil || transcript.Recycled() {
			t.Errorf("back by %s: placed at %d (%v), want 7 by the ids", name, position, err)
		}
		if position, err := transcript.Join(windowOf(contents, 20, 30, func(row, _ int) string { return fmt.Sprint("new", row) }), -3*rowHeight); position != 10 || err != nil {
			t.Errorf("after %s: placed at %d (%v), want 10 by the distance", name, position, err)
		}
	}
}
