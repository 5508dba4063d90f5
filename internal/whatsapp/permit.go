package whatsapp

import (
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

// permit checks an operation against the user's rules, and replaces its file's path with the real one.
func (c *Client) permit(op *operation) error {
	if op.effect == readsList {
		return nil
	}
	if strings.TrimSpace(op.chat.Name) == "" {
		return failure.New(failure.InvalidArgument, "chat is blank. Give the name as the chat list shows it.")
	}
	if err := c.permitChat(op.effect, op.chat.Name, ""); err != nil || op.entry.File == "" {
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

// permitChat takes "" for an id that is not known.
func (c *Client) permitChat(effect effect, name, id string) error {
	switch {
	case !c.policy.CanRead(name) || (id != "" && !c.policy.CanRead(name, id)):
		return failure.New(failure.NotAllowed, "WA_MCP_READ_CHATS or WA_MCP_DENY_CHATS rules out a chat called %q. Only the user can change that.", name)
	case effect >= editsRow && c.config.Access.ReadOnly:
		return failure.New(failure.NotAllowed, "WA_MCP_READ_ONLY is set. Only the user can change that.")
	case effect >= editsChat && !c.policy.CanSend(name):
		return failure.New(failure.NotAllowed, "WA_MCP_SEND_CHATS does not name %q. Only the user can change that.", name)
	}
	return nil
}
