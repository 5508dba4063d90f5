package chatlist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/digest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
)

// ref is the row's chatRef. A row has no id, so its picture is the lasting part
// of the reference, and its preview or draft serves for a chat without a picture.
func (r Row) ref() string {
	picture := "0"
	if r.Avatar != nil {
		picture = digest.Of(8, *r.Avatar)
	}
	return picture + "-" + digest.Of(8, nullable.Value(cmp.Or(r.LastMessage, r.Draft)), nullable.Value(r.Time), nullable.Value(r.Community))
}

// byRef returns the rows that a reference can mean.
func byRef(ref string, rows []Row) []Row {
	where := func(keep func(Row) bool) []Row {
		return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !keep(row) })
	}
	picture, _, _ := strings.Cut(ref, "-")
	if same := where(func(row Row) bool { return strings.HasPrefix(row.ref(), picture+"-") }); picture != "0" && len(same) == 1 {
		return same
	}
	return where(func(row Row) bool {
		// The first release made its references without the draft.
		withoutDraft := row
		withoutDraft.Draft = nil
		return row.ref() == ref || withoutDraft.ref() == ref
	})
}
