package history

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/digest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Where the page recycles ids, ours are <id>~<seal>.<n>. The seal is a digest of the
// message, and n counts the newer messages that have the same seal.
const sealMark = "~"

// IsSealed reports whether an id is of that kind. Only the rows can find its message.
func IsSealed(id string) bool { return strings.Contains(id, sealMark) }

// Seal stands for a message's content and day, whatever its id.
func Seal(message *jsbundle.Message) string {
	return digest.Of(8, contentOf(message), nullable.Value(message.Date))
}

// sealCounter numbers rows that it is given newest first.
type sealCounter map[string]int

func (s sealCounter) next(row jsbundle.MessageRow) string {
	sealed := Seal(row.Message)
	s[sealed]++
	return fmt.Sprintf("%s.%d", sealed, s[sealed]-1)
}

// Messages returns the newest count of the rows read, oldest first.
func (s *Scroller) Messages(count int) []Message {
	messages, seals := make([]Message, count), sealCounter{}
	for position, row := range s.rows[:count] {
		messages[count-1-position] = s.sealed(row, seals)
	}
	return messages
}

// Record returns the record of a row that is the newest of its kind.
func (s *Scroller) Record(row jsbundle.MessageRow) Message { return s.sealed(row, sealCounter{}) }

func (s *Scroller) sealed(row jsbundle.MessageRow, seals sealCounter) Message {
	message := Message{Message: *row.Message, Handle: row.BareID}
	if s.memory.recyclesIDs {
		suffix := sealMark + seals.next(row)
		message.ID += suffix
		message.Handle += suffix
	}
	return message
}

// position returns where among the rows read the message with an id is, or -1.
func (s *Scroller) position(id string) int {
	plain, sealed, isSealed := strings.Cut(id, sealMark)
	seals := sealCounter{}
	return slices.IndexFunc(s.rows, func(row jsbundle.MessageRow) bool {
		if isSealed {
			return seals.next(row) == sealed
		}
		return row.ID == plain || row.BareID == plain
	})
}

// Identity tells a row from all others, even where ids are recycled. The outbox stores it.
func Identity(row jsbundle.MessageRow) string { return digest.Of(16, row.ID, contentOf(row.Message)) }
