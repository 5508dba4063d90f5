package archive

import (
	"os"
	"testing"
	"time"
)

func TestWatcher(t *testing.T) {
	now := time.Unix(noon, 0)
	a := Open(Options{Dir: t.TempDir(), Zone: time.UTC, Now: func() time.Time { return now }})
	watcher, w := a.Watch(), a.NewWriter()
	poll := func(want ...string) {
		t.Helper()
		files, err := watcher.Poll()
		must(t, err)
		var got []string
		for _, file := range files {
			if file.Stamp == "" {
				file.Day += " gone"
			}
			got = append(got, string(file.Day))
		}
		equal(t, want, got)
	}
	poll()
	offer(t, w, club, SourceTap, said(0, "A", "Eva", "uno"), said(24*3600, "B", "Eva", "dos"))
	must(t, os.Chtimes(a.Path("club"), now, now))
	poll("2024-03-14", "2024-03-15")
	poll()
	offer(t, w, club, SourceTap, said(1, "C", "Eva", "to an old day"))
	poll("2024-03-14")
	must(t, os.Chtimes(a.Path("club"), now, now)) // A folder that has just changed is scanned in full each time.
	appendForeign(t, a, "club", "2024-03-15", foreignLine)
	poll("2024-03-15")
	appendForeign(t, a, "club", "2024-03-14", foreignLine)
	poll()
	now = now.Add(fullScanEvery)
	poll("2024-03-14")
	must(t, os.RemoveAll(a.Path("club")))
	poll("2024-03-14 gone", "2024-03-15 gone")
	poll()
}
