package coverage

import (
	"os"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

func TestDamagedDaysAreGaps(t *testing.T) {
	const day = 24 * 60 * 60
	a := newArchive(t)
	gapDays := func() (days []archive.Day) {
		status, err := StatusOf(a, func(...string) bool { return true })
		must(t, err)
		must(t, status.CheckAllDays(t.Context(), a))
		for _, gap := range status.Groups[0].Gaps {
			days = append(days, archive.DayOf(gap.From))
		}
		return days
	}
	damage := func(name, text string) {
		content, err := os.ReadFile(a.Path("club", name))
		must(t, err)
		must(t, os.WriteFile(a.Path("club", name), append(content, text...), 0o600))
	}
	for i := range int64(3) {
		importAt(t, a, i*day)
	}
	equal(t, nil, gapDays())
	damage("2024-03-14.ndjson", "\x00\x00\x00\n")
	damage("2024-03-16.ndjson", "\x00\x00\x00")
	equal(t, []archive.Day{"2024-03-14", "2024-03-16"}, gapDays())

	// The next write moves the last line aside. What it stood for is still missing.
	importAt(t, a, 2*day+600)
	equal(t, []archive.Day{"2024-03-14", "2024-03-16"}, gapDays())
	must(t, os.Remove(a.Path("club", "2024-03-16.torn")))
	equal(t, []archive.Day{"2024-03-14"}, gapDays())
}

func TestCaptureThatNeverWorkedHasNoLastTime(t *testing.T) {
	now := at(0)
	a := archive.Open(archive.Options{Dir: t.TempDir(), Zone: time.UTC, Now: func() time.Time { return now }})
	capture, err := StartCapture(t.Context(), a)
	must(t, err)
	t.Cleanup(func() { must(t, capture.Close()) })
	expect := func(until time.Time) {
		t.Helper()
		must(t, capture.Broken("WhatsApp is not running"))
		health, err := HealthOf(a)
		must(t, err)
		equal(t, until, health.CapturedUntil)
		equal(t, "[0 20]+", gapsOf(t, a, "club", archive.Period{}))
	}
	now = at(20)
	expect(time.Time{})
	must(t, capture.StoredUntil(at(0)))
	expect(at(0))
}
