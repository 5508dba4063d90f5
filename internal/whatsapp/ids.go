package whatsapp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Where the page recycles ids, ours are <id>~<seal>.<n>: the message with that
// digest which has n more of its kind after it.
const sealMark = "~"

func seal(message *jsbundle.Message) string {
	return digest(8, contentOf(message), nullable.Value(message.Date))
}

// sealer numbers rows that it is given newest first.
type sealer map[string]int

func (s sealer) next(row jsbundle.MessageRow) string {
	sealed := seal(row.Message)
	s[sealed]++
	return fmt.Sprintf("%s.%d", sealed, s[sealed]-1)
}

// messages returns the newest count of the rows read, oldest first.
func (s *scroller) messages(count int) []Message {
	messages, seals := make([]Message, count), sealer{}
	for position, row := range s.rows[:count] {
		messages[count-1-position] = s.sealed(row, seals)
	}
	return messages
}

// record is for a row that is the newest of its kind.
func (c *Client) record(row jsbundle.MessageRow) Message { return c.sealed(row, sealer{}) }

func (c *Client) sealed(row jsbundle.MessageRow, seals sealer) Message {
	message := Message{Message: *row.Message, Album: row.Album, Handle: row.BareID}
	if c.recycles {
		suffix := sealMark + seals.next(row)
		message.ID += suffix
		message.Handle += suffix
	}
	return message
}

// position returns where among the rows read the message with an id is, or -1.
func (s *scroller) position(id string) int {
	plain, sealed, isSealed := strings.Cut(id, sealMark)
	seals := sealer{}
	return slices.IndexFunc(s.rows, func(row jsbundle.MessageRow) bool {
		if isSealed {
			return seals.next(row) == sealed
		}
		return row.ID == plain || row.BareID == plain
	})
}
