package jsbundle_test

import (
	"math"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

//nolint:staticcheck // These calls are released, so they must keep working.
func TestDeprecatedCallsStillWork(t *testing.T) {
	l := startLive(t, standin.Scenario{OpenChat: "Ana", Faults: standin.Faults{FirstChunk: 45}, Chats: []standin.Chat{{Name: "Ana", History: 45}}})
	if glance := must(l.page.Glance(t.Context()))(t); glance.Window.State != "ready" || len(glance.List.Rows) != 1 {
		t.Errorf("Glance gives %+v", glance)
	}
	check(t, l.page.PinChat(t.Context(), "Ana"))
	before := must(l.page.ScrollConversation(t.Context(), 0))(t).View
	if must(l.page.HasShifted(t.Context(), before.Scroll))(t) {
		t.Error("HasShifted is true of a chat at rest")
	}
	scrolled := must(l.page.ScrollByWayOfTop(t.Context(), -200))(t)
	if math.Abs(scrolled.Moved+200) > 60 || scrolled.Lost || len(scrolled.Passed) == 0 || scrolled.Passed[0].ID != before.Rows[0].ID {
		t.Errorf("ScrollByWayOfTop moved by %v, lost: %t, and passed %d rows", scrolled.Moved, scrolled.Lost, len(scrolled.Passed))
	}
	if !must(l.page.HasShifted(t.Context(), before.Scroll))(t) {
		t.Error("HasShifted is false after a scroll")
	}
}
