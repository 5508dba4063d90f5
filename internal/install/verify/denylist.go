package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// DenyList is how the entries of WA_MCP_DENY_CHATS compare with the user's chats. It is for
// the user alone: an entry that matches nothing is often a hidden chat's name, misspelt.
type DenyList struct {
	// Unmatched is the entries that match no chat in the window's list or the archive.
	Unmatched []string `json:"unmatched"`
	// Unchecked counts the entries that could not be checked, and Reason says why.
	// They are not named, because they may be the true names of hidden chats.
	Unchecked int    `json:"unchecked,omitempty"`
	Reason    string `json:"reason,omitempty"`
}

// CheckDenyList looks at the window only for entries that the archive does not know.
func CheckDenyList(ctx context.Context, entries []string, source *archive.Archive, window *whatsapp.Client) DenyList {
	policy := access.Policy{Deny: entries}
	var names []string
	groups, archiveErr := source.Groups.All()
	for _, group := range groups {
		names = append(names, group.Aliases()...)
	}
	reason := ""
	if archiveErr != nil {
		reason = "the archive cannot be read"
	}
	if len(policy.Unmatched(names)) > 0 {
		listed, err := listedNames(ctx, window)
		if names = append(names, listed...); err != nil {
			reason = err.Error()
		}
	}
	left := policy.Unmatched(names)
	if len(left) > 0 && reason != "" {
		return DenyList{Unmatched: []string{}, Unchecked: len(left), Reason: reason}
	}
	return DenyList{Unmatched: append([]string{}, left...)}
}

func listedNames(ctx context.Context, window *whatsapp.Client) ([]string, error) {
	// Waking a hidden window would mark its open chat read.
	if status := window.Status(ctx); !status.LoggedIn || status.Hidden {
		return nil, errors.New("WhatsApp is not showing its list of chats")
	}
	names, err := window.ChatNames(ctx)
	if err != nil && ctx.Err() != nil {
		return nil, errors.New("reading the list of chats took too long")
	}
	return names, err
}

// String says what the user has to know, in one line.
func (d DenyList) String() string {
	switch {
	case d.Unchecked > 0:
		return fmt.Sprintf("WA_MCP_DENY_CHATS: %d of its entries could not be checked: %s", d.Unchecked, d.Reason)
	case len(d.Unmatched) == 0:
		return "WA_MCP_DENY_CHATS: every entry matches a chat"
	}
	text := fmt.Sprintf("WA_MCP_DENY_CHATS: NO CHAT MATCHES %q. A chat that was meant is not hidden: write its name as the list shows it", d.Unmatched)
	if slices.ContainsFunc(d.Unmatched, access.IsID) {
		text += ". A number needs its country code"
	}
	return text
}

func checkDenyList(ctx context.Context, installation Installation) Check {
	ctx, cancel := context.WithTimeout(ctx, answerWait)
	defer cancel()
	list := CheckDenyList(ctx, installation.Settings.Access.DenyChats, installation.Archive, installation.Window)
	if list.Unchecked > 0 {
		return skipped("%s", list)
	}
	// It is no failure, because the user may deny someone who has not written yet.
	if len(list.Unmatched) > 0 {
		return Check{Result: Pass, Warning: true, Detail: fmt.Sprintf("WA_MCP_DENY_CHATS: NO CHAT MATCHES %d of its entries. `whatsapp-mcp status` names them", len(list.Unmatched))}
	}
	return passed("%s", list)
}
