package coverage

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// gapsOf returns a group's gaps as seconds after noon.
func gapsOf(t *testing.T, a *archive.Archive, slug string, period archive.Period) string {
	t.Helper()
	report, err := Of(a, period, archive.Group{Slug: slug})
	must(t, err)
	text := ""
	for _, gap := range report.Gaps {
		text += fmt.Sprintf("[%d %d]", gap.From.Unix()-noon, gap.To.Unix()-noon)
		if gap.Open {
			text += "+"
		}
	}
	return text
}

func at(second int64) time.Time { return time.Unix(noon+second, 0) }

func TestGapsCloseForOneGroupOrForAll(t *testing.T) {
	a := newArchive(t)
	must(t, RecordGap(t.Context(), a, AllGroups, Gap{From: at(0), To: at(100)}))
	must(t, RecordGap(t.Context(), a, "b", Gap{From: at(200), To: at(300)}))
	must(t, CloseGaps(t.Context(), a, "a", archive.Period{Since: at(20), Until: at(50)}))
	equal(t, "[0 20][50 100]", gapsOf(t, a, "a", archive.Period{}))
	equal(t, "[0 100][200 300]", gapsOf(t, a, "b", archive.Period{}))
	equal(t, "[200 300]", gapsOf(t, a, "b", archive.Period{Since: at(100)}))
	must(t, CloseGaps(t.Context(), a, AllGroups, archive.Period{Since: at(10)}))
	for _, slug := range []string{"a", "b", "c"} {
		equal(t, "[0 10]", gapsOf(t, a, slug, archive.Period{}))
	}
}

func TestTheLifeOfATap(t *testing.T) {
	now := at(0)
	a := archive.Open(archive.Options{Dir: t.TempDir(), Zone: time.UTC, Now: func() time.Time { return now }})
	expect := func(state State, gaps string) Health {
		t.Helper()
		health, err := HealthOf(a)
		must(t, err)
		equal(t, state, health.State)
		equal(t, gaps, gapsOf(t, a, "new", archive.Period{}))
		return health
	}
	var capture *Capture
	working := func(second int64) {
		t.Helper()
		now = at(second)
		must(t, capture.StoredUntil(now))
	}
	equal(t, false, expect(StateNeverRun, "").Broken())
	importAt(t, a, -500)
	capture, err := StartCapture(t.Context(), a)
	must(t, err)
	working(0)
	working(10)
	expect(StateCapturing, "")
	equal(t, "[-480 0]", gapsOf(t, a, "club", archive.Period{}))

	_, err = StartCapture(t.Context(), a)
	equal(t, true, errors.Is(err, errTapRunning))

	now = at(20)
	must(t, capture.Broken("the collection changed"))
	equal(t, "the collection changed", expect(StateBroken, "[10 20]+").Reason)
	working(30)
	expect(StateCapturing, "")

	now = at(100) // Hung or suspended.
	expect(StateBroken, "[30 100]+")
	working(100)

	must(t, capture.lock.Unlock()) // As at its death.
	now = at(105)
	equal(t, "the tap ended unexpectedly", expect(StateStopped, "[100 105]+").Reason)
	capture, err = StartCapture(t.Context(), a)
	must(t, err)
	working(110)
	must(t, capture.Close())
	equal(t, "the tap was stopped", expect(StateStopped, "[110 110]+").Reason)
}
