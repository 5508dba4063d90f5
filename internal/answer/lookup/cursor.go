package lookup

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// A cursor is the place of the next record. New messages do not shift it.
type cursor struct {
	// request is a checksum of the arguments that the cursor belongs to.
	request int64
	// position is one of the index, or Unix seconds when files are read.
	position int64
	// skip counts the records at that position which were already returned.
	skip int64
	// offset is how much of a very long text was already returned.
	offset int64
	// partial is 1 if the search was widened to parts of words.
	partial int64
}

func (c *cursor) fields() []*int64 {
	return []*int64{&c.request, &c.position, &c.skip, &c.offset, &c.partial}
}

func (c cursor) String() string {
	var parts []string
	for _, field := range c.fields() {
		parts = append(parts, strconv.FormatInt(*field, 36))
	}
	return strings.Join(parts, "-")
}

// start returns the place where a page of one kind of list begins.
func (r Request) start(kind string) (cursor, error) {
	sum := int64(crc32.ChecksumIEEE(fmt.Append(nil, kind, 0, r.Query, 0, r.Group, 0, r.Since, 0, r.Until, 0, r.Sender, 0, r.Latest)))
	if r.Cursor == "" {
		return cursor{request: sum}, nil
	}
	var c cursor
	parts := strings.Split(r.Cursor, "-")
	valid := len(parts) == len(c.fields())
	for i := 0; valid && i < len(parts); i++ {
		value, err := strconv.ParseInt(parts[i], 36, 64)
		*c.fields()[i], valid = value, err == nil
	}
	if !valid || c.request != sum {
		return cursor{}, failure.New(failure.InvalidArgument,
			"The cursor is not one of this request. Pass nextCursor unchanged, with the same other arguments as before, or leave it out to start again.").
			With("argument", "cursor")
	}
	return c, nil
}

func (c cursor) moved(position, skip int64) cursor {
	c.position, c.skip, c.offset = position, skip, 0
	return c
}

// full reports whether a list has a whole page and the first record of the next.
func (r Request) full(length int) bool { return r.Limit > 0 && length > r.Limit }
