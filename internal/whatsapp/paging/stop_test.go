package paging

import (
	"flag"
	"log"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	os.Exit(m.Run())
}

// times makes 0 an unknown time.
func times(seconds ...int64) []*int64 {
	all := make([]*int64, len(seconds))
	for i, second := range seconds {
		if second != 0 {
			all[i] = &second
		}
	}
	return all
}

func TestDecide(t *testing.T) {
	before := Goal{BeforeTS: new(int64(20)), Count: 100, Patience: time.Second}
	three := Goal{Count: 3, Patience: time.Second}
	for name, c := range map[string]struct {
		goal    Goal
		scan    Scan
		reason  Reason
		scanned int
	}{
		"not far enough":               {before, Scan{Times: times(40, 21)}, GoOn, 2},
		"the very second":              {before, Scan{Times: times(40, 20, 10)}, Date, 2},
		"an unknown time is not early": {before, Scan{Times: times(40, 0)}, GoOn, 2},
		"the date at the start":        {before, Scan{Times: times(40, 10), AtStart: true}, Date, 2},
		"the start before the date":    {before, Scan{Times: times(40), AtStart: true}, Top, 1},
		"the count before the date":    {Goal{BeforeTS: new(int64(20)), Count: 1}, Scan{Times: times(40, 10)}, Older, 1},
		"the count":                    {three, Scan{Times: times(4, 3, 2, 1)}, Older, 3},
		"the start beyond the count":   {three, Scan{Times: times(4, 3, 2, 1), AtStart: true}, Older, 3},
		"the start at the count":       {three, Scan{Times: times(3, 2, 1), AtStart: true}, Top, 3},
		"a slow chunk":                 {three, Scan{Times: times(4), Stalled: time.Second - 1}, GoOn, 1},
		"a chunk that never comes":     {three, Scan{Times: times(4), Stalled: time.Second}, NoProgress, 1},
		"an empty chat":                {three, Scan{AtStart: true}, Top, 0},
	} {
		if reason, scanned := Decide(c.goal, c.scan); reason != c.reason || scanned != c.scanned {
			t.Errorf("%s: got %q after %d, want %q after %d", name, reason, scanned, c.reason, c.scanned)
		}
	}
}

func TestEachReasonIsTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		goal := Goal{BeforeTS: rapid.Ptr(rapid.Int64Range(1, 50), true).Draw(t, "before"), Count: rapid.IntRange(1, 20).Draw(t, "count"), Patience: 5}
		scan := Scan{
			Times:   times(rapid.SliceOfN(rapid.Int64Range(0, 200), 0, 25).Draw(t, "times")...),
			AtStart: rapid.Bool().Draw(t, "start"), Stalled: time.Duration(rapid.IntRange(0, 9).Draw(t, "stalled")),
		}
		reason, scanned := Decide(goal, scan)
		early := func(ts *int64) bool { return goal.BeforeTS != nil && ts != nil && *ts <= *goal.BeforeTS }
		holds := map[Reason]bool{
			Date:       scanned > 0 && early(scan.Times[scanned-1]),
			Older:      scanned == goal.Count,
			Top:        scan.AtStart && scanned == len(scan.Times),
			NoProgress: !scan.AtStart && scan.Stalled >= goal.Patience,
			GoOn:       !scan.AtStart && scan.Stalled < goal.Patience && scanned < goal.Count,
		}
		if !holds[reason] || scanned > goal.Count {
			t.Fatalf("%q after %d", reason, scanned)
		}
		for _, ts := range scan.Times[:max(scanned-1, 0)] {
			if early(ts) {
				t.Fatal("it went past the date")
			}
		}
	})
}
