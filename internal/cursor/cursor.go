// Package cursor is the one form of nextCursor, for the archive's lists and the window's.
//
// The archive can be read again from any place, so its cursors need no state. A list
// from the window is costly to get again, so a Store keeps it for its cursor.
package cursor

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Cursor is the place of the next record in a list.
type Cursor struct {
	// request is a checksum of the arguments that the cursor belongs to.
	request int64
	// Position is a place in the search index, a time in Unix seconds or the id of a stored list.
	Position int64
	// Skip counts the records at that position which were already returned.
	Skip int64
	// Offset is how many bytes of a very long text were already returned.
	Offset int64
	// Partial is 1 if a search was widened to parts of words.
	Partial int64
}

func (c *Cursor) fields() []*int64 {
	return []*int64{&c.request, &c.Position, &c.Skip, &c.Offset, &c.Partial}
}

// String is the cursor as callers see it.
func (c Cursor) String() string {
	var parts []string
	for _, field := range c.fields() {
		parts = append(parts, strconv.FormatInt(*field, 36))
	}
	return strings.Join(parts, "-")
}

// Parse reads a cursor that was given out for the same request. "" is the start of the list.
func Parse(text string, request ...any) (Cursor, error) {
	sum := int64(crc32.ChecksumIEEE(fmt.Append(nil, request...)))
	if text == "" {
		return Cursor{request: sum}, nil
	}
	var c Cursor
	parts := strings.Split(text, "-")
	valid := len(parts) == len(c.fields())
	for i := 0; valid && i < len(parts); i++ {
		value, err := strconv.ParseInt(parts[i], 36, 64)
		*c.fields()[i], valid = value, err == nil
	}
	if !valid || c.request != sum {
		return Cursor{}, failure.New(failure.InvalidArgument,
			"The cursor is not one of this request. Pass nextCursor unchanged, with the same other arguments as before, or leave it out to start again.").
			With("argument", "cursor")
	}
	return c, nil
}

// At returns the cursor of another record in the same list.
func (c Cursor) At(position, skip int64) Cursor {
	c.Position, c.Skip, c.Offset = position, skip, 0
	return c
}
