package store

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAPersonsTwoModelsAreOneChat(t *testing.T) {
	model := func(pageID string, lastTS int64, unread int) Chat {
		return Chat{ID: "1@c.us", PageIDs: []string{pageID}, Aliases: []string{"1@c.us", "2@lid"}, Listed: true, LastTS: lastTS, Unread: unread}
	}
	old, other := model("1@c.us", 10, 1), Chat{ID: "3@g.us"}
	old.Locked = true
	got, err := joined([]Chat{old, other, model("2@lid", 20, 2)}, nil)
	want := model("2@lid", 20, 3)
	want.PageIDs, want.Locked = []string{"2@lid", "1@c.us"}, true
	if diff := cmp.Diff([]Chat{want, other}, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}
