package whatsapp

import (
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
)

// permit checks an operation against the user's rules, and replaces its file's path with the real one.
func (c *Client) permit(op *operation) error {
	if op.effect == readsList {
		return nil
	}
	if op.source != nil {
		if err := c.permitAddress(opensChat, op.source.Name); err != nil {
			return err
		}
	}
	if err := c.permitAddress(op.effect, op.chat.Name); err != nil || op.entry.File == "" {
		return err
	}
	folders := make([]string, len(c.config.Access.SendDirs))
	for i, folder := range c.config.Access.SendDirs {
		folders[i] = string(folder)
	}
	path, err := access.SendableFile(folders, op.entry.File)
	if err == nil {
		op.entry.File = path
	}
	return err
}

// permitAddress refuses what the address alone rules out, before the page is asked which chat it means.
func (c *Client) permitAddress(effect effect, name string) error {
	// A list and an address that may know one chat by different things are compared once it is found.
	sameTerms := func(list []string) bool { return !access.IsID(name) && !slices.ContainsFunc(list, access.IsID) }
	switch {
	case strings.TrimSpace(name) == "":
		return failure.New(failure.InvalidArgument, "chat is blank. Give its name as the chat list shows it, its chatId or its phone number.")
	case c.policy.Denies(name) || (sameTerms(c.policy.Read) && !c.policy.CanRead(name)):
		return chatlist.ErrHidden(name)
	case effect >= editsRow && c.config.Access.ReadOnly:
		return failure.New(failure.NotAllowed, "WA_MCP_READ_ONLY is set. Only the user can change that.")
	case effect >= editsChat && sameTerms(c.policy.Send) && !(access.Policy{Send: c.policy.Send}).CanSend(name):
		return errNoSending(name)
	}
	return nil
}

func errNoSending(name string) error {
	return failure.New(failure.NotAllowed, "WA_MCP_SEND_CHATS does not name %q. Only the user can change that.", name)
}
