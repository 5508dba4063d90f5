package whatsapp

import (
	"path/filepath"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
)

// Outgoing is a message to send.
type Outgoing struct {
	To Address
	// Text is the caption when there is a File.
	Text string
	File string
	// AsDocument sends a picture or video as the file that it is.
	AsDocument bool
	// ReplyTo is the id of a message to quote.
	ReplyTo    string
	ClearDraft bool
	// Key makes a repeat of the same call send nothing.
	Key string
}

func (o Outgoing) action() string {
	if o.File != "" {
		return "send_file"
	}
	return "send_message"
}

func (o Outgoing) digest() string {
	return digest(32, chatname.Fold(o.To.Name), o.Text, o.File, o.ReplyTo, o.To.Holding)
}

// content is what the limiter compares between chats.
func (o Outgoing) content() string { return o.File + o.Text }

func (o Outgoing) auditEntry() audit.Entry {
	return audit.Entry{Action: o.action(), Chat: o.To.Name, Text: o.Text, File: o.File, IdempotencyKey: o.Key}
}

func (o Outgoing) filename() string { return filepath.Base(o.File) }
