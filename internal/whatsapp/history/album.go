package history

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// AlbumOf returns all the pictures of the album that a stored message is in, or nil if it stands alone.
// An album that was sent as one also has a record of its own, without a type, whose id its row shows.
func AlbumOf(ctx context.Context, page *jsbundle.Page, pageID string, message *store.Message) (StoredRow, error) {
	if !message.Groupable && message.Album == "" && TypeOf(message) != unknownType {
		return nil, nil
	}
	older, err := store.NewPager(page, pageID, message.Position()).Next(ctx, maxAlbum)
	if err != nil {
		return nil, err
	}
	newer, err := store.MessagesAfter(ctx, page, message.Key, maxAlbum)
	if err != nil {
		return nil, err
	}
	slices.Reverse(older)
	around := slices.Concat(older, []store.Message{*message}, newer)
	neighbours := make([]*store.Message, len(around))
	for i := range around {
		neighbours[i] = &around[i]
	}
	for _, row := range RowsOf(neighbours) {
		if row[0].Album == message.ID || len(row) > 1 && slices.Contains(row, &around[len(older)]) {
			return row, nil
		}
	}
	return nil, nil
}
