// Package access is the one place that says which chats and files an agent may use.
package access

import (
	"slices"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
)

// Policy limits chats by name or id. An empty Read or Send list sets no limit,
// so the zero value allows every chat.
//
// Read and Send are strict: only case, emoji and spacing may differ, and a number is its chat's id.
// Deny is generous, because an entry that misses leaves a private chat open.
type Policy struct {
	Read, Send, Deny []string
	// Within, when set, is a wider policy that must also agree.
	Within *Policy
}

// CanRead reports whether a chat may be seen. Pass every name and id that is
// known for the chat: it is hidden when any of them is denied.
func (p Policy) CanRead(names ...string) bool {
	if p.Within != nil && !p.Within.CanRead(names...) {
		return false
	}
	return allows(p.Read, names) && !p.Denies(names...)
}

// Denies reports whether one of the names or ids is in this policy's own Deny list.
func (p Policy) Denies(names ...string) bool {
	return slices.Contains(matchDenied(p.Deny, names), true)
}

// CanSend reports whether a chat may be written to. A hidden chat never may.
func (p Policy) CanSend(names ...string) bool {
	if p.Within != nil && !p.Within.CanSend(names...) {
		return false
	}
	return p.CanRead(names...) && allows(p.Send, names)
}

// HidesChats reports whether any chat may be hidden.
func (p Policy) HidesChats() bool {
	return len(p.Read) > 0 || len(p.Deny) > 0 || (p.Within != nil && p.Within.HidesChats())
}

func allows(list, names []string) bool {
	return len(list) == 0 || slices.ContainsFunc(list, func(entry string) bool {
		key := allowKey(entry)
		return slices.ContainsFunc(names, func(name string) bool { return name != "" && allowKey(name) == key })
	})
}

var allowKey = remembered(chatname.Key)

// remembered keeps a function's results. Each call checks thousands of names, mostly those of the call before.
func remembered[R any](function func(string) R) func(string) R {
	var results sync.Map
	return func(text string) R {
		result, known := results.Load(text)
		if !known {
			result = function(text)
			results.Store(text, result)
		}
		return result.(R)
	}
}
