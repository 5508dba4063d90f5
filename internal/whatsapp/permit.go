package whatsapp

import (
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func (c *Client) mayRead(address Address) error {
	if strings.TrimSpace(address.Name) == "" {
		return failure.New(failure.InvalidArgument, "chat is blank. Give the name as the chat list shows it.")
	}
	if !c.policy.CanRead(address.Name) {
		return failure.New(failure.NotAllowed, "WA_MCP_READ_CHATS or WA_MCP_DENY_CHATS rules out a chat called %q. Only the user can change that.", address.Name)
	}
	return nil
}

func (c *Client) mayWrite(address Address) error {
	if err := c.mayRead(address); err != nil {
		return err
	}
	if c.config.Access.ReadOnly {
		return failure.New(failure.NotAllowed, "WA_MCP_READ_ONLY is set. Only the user can change that.")
	}
	if !c.policy.CanSend(address.Name) {
		return failure.New(failure.NotAllowed, "WA_MCP_SEND_CHATS does not name %q. Only the user can change that.", address.Name)
	}
	return nil
}

// permitted returns the message with its file's real path, if the user allows both chat and file.
func (c *Client) permitted(message Outgoing) (Outgoing, error) {
	if err := c.mayWrite(message.To); err != nil || message.File == "" {
		return message, err
	}
	folders := make([]string, len(c.config.Access.SendDirs))
	for i, folder := range c.config.Access.SendDirs {
		folders[i] = string(folder)
	}
	path, err := access.SendableFile(folders, message.File)
	if err == nil {
		message.File = path
	}
	return message, err
}
