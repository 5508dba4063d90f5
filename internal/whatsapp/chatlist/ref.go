package chatlist

import (
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/digest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
)

// ref is the row's chatRef. A row has no id, so its picture is the lasting part
// of the reference, and its preview serves for a chat without a picture.
func (r Row) ref() string {
	picture := "0"
	if r.Avatar != nil {
		picture = digest.Of(8, *r.Avatar)
	}
	return picture + "-" + digest.Of(8, nullable.Value(r.LastMessage), nullable.Value(r.Time), nullable.Value(r.Community))
}

// byRef returns the rows that a reference can mean.
func byRef(ref string, rows []Row) []Row {
	others := func(keep func(string) bool) []Row {
		return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !keep(row.ref()) })
	}
	picture, _, _ := strings.Cut(ref, "-")
	if same := others(func(r string) bool { return strings.HasPrefix(r, picture+"-") }); picture != "0" && len(same) == 1 {
		return same
	}
	return others(func(r string) bool { return r == ref })
}
