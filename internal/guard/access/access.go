// Package access is the one place that says which chats and files an agent may use.
package access

import (
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
)

// Policy limits chats by name. Names are compared after chatname.Fold, and an
// empty Read or Send list sets no limit. The zero value allows every chat.
type Policy struct {
	Read, Send, Deny []string
	// Within, when set, is a wider policy that must agree.
	Within *Policy
}

// CanRead reports whether a chat may be seen at all. A chat that has had
// several names is hidden when any of them is denied.
func (p Policy) CanRead(names ...string) bool {
	if p.Within != nil && !p.Within.CanRead(names...) {
		return false
	}
	return !listed(p.Deny, names) && (len(p.Read) == 0 || listed(p.Read, names))
}

// CanSend reports whether a chat may be written to. A hidden chat never may.
func (p Policy) CanSend(name string) bool {
	if p.Within != nil && !p.Within.CanSend(name) {
		return false
	}
	return p.CanRead(name) && (len(p.Send) == 0 || listed(p.Send, []string{name}))
}

// HidesChats reports whether any chat may be hidden.
func (p Policy) HidesChats() bool {
	return len(p.Read) > 0 || len(p.Deny) > 0 || (p.Within != nil && p.Within.HidesChats())
}

func listed(list, names []string) bool {
	return slices.ContainsFunc(list, func(entry string) bool {
		folded := chatname.Fold(entry)
		return slices.ContainsFunc(names, func(name string) bool { return chatname.Fold(name) == folded })
	})
}
