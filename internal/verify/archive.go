package verify

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/tap"
)

func checkArchive(ctx context.Context, record recorder, subject Installation, window sighting) {
	record("capture", judgeCapture(subject.Archive.Health()))
	if window.noPage != "" {
		record("collection", skipped("%s", window.noPage))
		return
	}
	if size, err := tap.Check(ctx, subject.Window); err != nil {
		record("collection", judgeError(err))
	} else {
		record("collection", passed("the page's message collection is understood (chats: %d, messages: %d)", size.Chats, size.Messages))
	}
}

func judgeCapture(health archive.Health, err error) Check {
	switch {
	case err != nil:
		return failed("%v", err)
	case health.Broken():
		return failed("nothing archived since %s: %s. See `whatsapp-mcp archive status`", health.CapturedUntil.Format(time.DateTime), health.Reason)
	case health.State == archive.StateNeverRun:
		return skipped("`whatsapp-mcp archive run` has never run here")
	}
	return passed("the tap is capturing (process %d)", health.PID)
}
