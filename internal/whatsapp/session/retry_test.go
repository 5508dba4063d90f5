package session

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestOnlyAPageThatKeepsUpIsCalledOutdated(t *testing.T) {
	const never = time.Hour
	for name, c := range map[string]struct {
		tag                jsbundle.Tag
		eachLook, lastsFor time.Duration
		want               failure.Key
	}{
		"changed markup":        {jsbundle.Outdated, time.Millisecond, never, failure.SelectorsOutdated},
		"a control never shown": {jsbundle.Absent, time.Millisecond, never, failure.SelectorsOutdated},
		"a late part":           {jsbundle.Outdated, time.Millisecond, 8 * time.Second, ""},
		"a busy page":           {jsbundle.Outdated, time.Second, never, failure.WindowBusy},
		"a busy page's control": {jsbundle.Absent, time.Second, never, failure.WindowBusy},
		"a user who pauses":     {typing, time.Millisecond, 8 * time.Second, ""},
		"a user who goes on":    {typing, time.Millisecond, never, failure.Interrupted},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			_, err := RetryWhileAbsent(t.Context(), 10*time.Second, func() (any, error) {
				if time.Sleep(c.eachLook); time.Since(start) > c.lastsFor {
					return nil, nil
				}
				return nil, &jsbundle.Failure{Tag: c.tag}
			})
			if got := failure.KeyOf(new(Browser).Explain(err)); got != c.want || (err == nil) != (c.want == "") {
				t.Errorf("%s: got %q (%v), want %q", name, got, err, c.want)
			}
		})
	}
}
