package verify

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/redact"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/tap"
)

func checkArchive(ctx context.Context, record recorder, installation Installation, window windowAccess) {
	capture := judgeCapture(coverage.StatusOf(installation.Archive, func(...string) bool { return false }))
	capture.Detail = redact.New(installation.Archive, installation.Settings.Access.Policy()).Text(capture.Detail)
	record("capture", capture)
	if window.noPage != "" {
		record("collection", skipped("%s", window.noPage))
		return
	}
	if size, err := tap.Check(ctx, installation.Window); err != nil {
		record("collection", judgeError(err))
	} else {
		record("collection", passed("the page's message collection is understood (chats: %d, messages: %d)", size.Chats, size.Messages))
	}
}

func judgeCapture(status coverage.Status, err error) Check {
	health := status.Capture
	switch {
	case err != nil:
		return failed("%v", err)
	case health.Broken():
		return failed("nothing archived since %s: %s. See `whatsapp-mcp archive status`", health.BrokenSince().Format(time.DateTime), health.Reason)
	case status.SweepFailure != nil:
		return failed("the last sweep did not understand the page. See `whatsapp-mcp archive status`")
	case health.State == coverage.StateNeverRun:
		return skipped("`whatsapp-mcp archive run` has never run here")
	}
	return passed("the tap is capturing (process %d)", health.PID)
}
