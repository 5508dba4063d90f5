package finder

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

func TestUnreadMessagesAreCountedAsThePageDoes(t *testing.T) {
	// Newest first: i is incoming, m the user's, s a notice, d deleted, and a a picture of one sent album.
	const kinds, want = "smiaaadii", "--iaaa-i-"
	state, got := chatState{Unread: 3}, []rune(kinds)
	for i, kind := range kinds {
		var message store.Message
		message.FromMe, message.System, message.Deleted = kind == 'm', kind == 's', kind == 'd'
		if kind == 'a' {
			message.Album = "album"
		}
		if !state.takeUnread(&message) {
			got[i] = '-'
		}
	}
	if string(got) != want || !state.Ended {
		t.Errorf("unread are %s, want %s; ended: %t", string(got), want, state.Ended)
	}
}
