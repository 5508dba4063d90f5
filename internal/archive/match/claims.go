package match

import "github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"

// Claims holds the stored messages near a full hour that earlier batches of one
// long reading have accounted for. Such a reading is cut at full hours. Without
// this, two equal messages on either side of a cut would be taken for one.
type Claims map[string]bool

func (c Claims) add(r *record.Record) {
	const hour = 60 * 60
	if offset := r.TS % hour; c != nil && (offset <= longSkew || offset >= hour-longSkew) {
		c[r.ID()] = true
	}
}
