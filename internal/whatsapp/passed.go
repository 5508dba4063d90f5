package whatsapp

import (
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// leastShared is how many rows must read now as they did in passing.
const leastShared = 2

// restore puts back what some rows said before the page emptied them, which spares a
// second visit. They must still be mounted, in order, and run into those on screen.
func restore(view jsbundle.ConversationView, passed []jsbundle.MessageRow) {
	if len(passed) == 0 {
		return
	}
	first := slices.IndexFunc(view.Rows, func(row jsbundle.MessageRow) bool { return row.ID == passed[0].ID })
	if first < 0 || first+len(passed) > len(view.Rows) {
		return
	}
	rows, shared := view.Rows[first:first+len(passed)], 0
	for i, row := range rows {
		if row.ID != passed[i].ID || (row.Message != nil && contentOf(row.Message) != contentOf(passed[i].Message)) {
			return
		}
		if row.Message != nil {
			shared++
		}
	}
	if shared < leastShared {
		return
	}
	for i, now := range rows {
		if now.Message == nil {
			rows[i] = passed[i]
			rows[i].Y, rows[i].Height = now.Y, now.Height
		}
	}
}
