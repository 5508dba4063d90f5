// Package history reads a chat from the store or by scrolling through its rows, and brings a message into view.
package history

import (
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// History is the messages of whichever chat is pinned.
type History struct {
	session *session.Session
	memory  *Memory
	// pageIDs is empty while the rows alone serve.
	pageIDs []string
}

// Memory is what one operation learns about the page for the next. The window's lock guards it.
type Memory struct {
	// recyclesIDs is set once the page has been seen to move ids between messages.
	recyclesIDs bool
}

// New touches nothing.
func New(s *session.Session, memory *Memory) *History { return &History{session: s, memory: memory} }

// HasUnstableIDs reports whether the page has been seen to move ids between messages.
func (h *History) HasUnstableIDs() bool { return h.memory.recyclesIDs }

// The values of a message's direction.
const (
	Incoming = "in"
	Outgoing = "out"
)

// Message is the contract's record.
type Message struct {
	jsbundle.Message
	// Extra, Pictures and ViewOnce are known to the store alone.
	record.Extra
	// Pictures has the id of each picture of an album.
	Pictures []string `json:"pictures,omitempty"`
	ViewOnce bool     `json:"viewOnce,omitempty"`
	// Handle is the shortest text that tools take as this message's id.
	Handle string `json:"-"`
}
