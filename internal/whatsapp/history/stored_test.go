package history

import (
	"slices"
	"strconv"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

func TestPicturesShareARowAsThePageDrawsThem(t *testing.T) {
	// p is a picture, o one from another person, l one after a long pause, a and b ones of two sent albums, and t a text.
	for kinds, want := range map[string][]int{
		"ppp": {1, 1, 1}, "tppppt": {1, 4, 1}, "pppo": {1, 1, 1, 1}, "ppppplppp": {5, 4}, "aabbb": {2, 3}, "pppaa": {1, 1, 1, 2},
	} {
		var messages []*store.Message
		ts := int64(1)
		for i, kind := range kinds {
			message := &store.Message{Groupable: kind != 't'}
			switch kind {
			case 'l':
				ts += albumGapSeconds + 1
			case 'o':
				message.SenderID = "other"
			case 'a', 'b':
				message.Album = string(kind)
			}
			message.ID, message.TS = strconv.Itoa(i), ts
			messages = append(messages, message)
		}
		var sizes []int
		for _, row := range RowsOf(messages) {
			sizes = append(sizes, len(row))
		}
		if !slices.Equal(sizes, want) {
			t.Errorf("%s is drawn as %v, want %v", kinds, sizes, want)
		}
	}
}
