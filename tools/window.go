package tools

import (
	"path/filepath"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// windowTools declares the tools that work on WhatsApp's window.
type windowTools struct {
	client   *whatsapp.Client
	settings config.Config
}

// WindowTools returns the tools that need WhatsApp to be running.
func WindowTools(client *whatsapp.Client, settings config.Config) []Tool {
	t := windowTools{client, settings}
	return []Tool{
		t.status(), t.listChats(), t.getUnread(), t.searchContacts(), t.readMessages(), t.findMessages(),
		t.readDraft(), t.clearDraft(), t.sendMessage(), t.downloadMedia(), t.takeScreenshot(),
		t.sendFile(), t.react(), t.setDraft(), t.markUnread(), t.groupInfo(), t.waitForMessage(),
		t.editMessage(), t.deleteMessage(), t.forwardMessage(),
		t.updateChat(),
		t.transcribeAudio(),
	}
}

func (t windowTools) cursorDir() string { return filepath.Join(string(t.settings.StateDir), "cursors") }

const (
	maxNameLength = 500
	maxIDLength   = 300
	maxPathLength = 4096
)

// chatArguments name a chat.
type chatArguments struct {
	Chat    string `json:"chat"`
	ChatRef string `json:"chatRef"`
}

func (a chatArguments) address() whatsapp.Address {
	return whatsapp.Address{Name: a.Chat, Ref: a.ChatRef}
}

func chatName() parameter {
	return text("chat", maxNameLength, "Whole name, chatId or +number.")
}

func chatRef() parameter {
	return text("chatRef", maxIDLength, "Picks among namesakes.")
}

// inChat is the schema of a tool that works in one chat.
func inChat(more ...parameter) []parameter {
	return append(append([]parameter{chatName().needed()}, more...), chatRef())
}

func messageID() parameter {
	return text("messageId", maxIDLength, "").needed()
}
