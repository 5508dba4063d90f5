package store

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Member is one person in a group.
type Member struct {
	// ID is the id by which the group knows them, and Aliases are all of theirs.
	ID      string   `json:"id"`
	Aliases []string `json:"aliases"`
	// Name is the saved one, else their own, else their number. The user is "You", in the interface's language.
	Name string `json:"name"`
	// Saved is set when the name is from the user's address book.
	Saved  bool   `json:"saved"`
	Number string `json:"number"`
	Me     bool   `json:"me"`
	Admin  bool   `json:"admin"`
}

// GroupInfo is what the page holds about a group.
type GroupInfo struct {
	Description *string `json:"description"`
	// Members begin with the user.
	Members []Member `json:"members"`
}

// ReadGroup takes a chat whose kind is Group.
func ReadGroup(ctx context.Context, page *jsbundle.Page, group Chat) (GroupInfo, error) {
	return jsbundle.CallStore[GroupInfo](ctx, page, "readGroup", group.ID)
}
