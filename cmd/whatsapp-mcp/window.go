package main

import (
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func init() {
	toolGroups = append(toolGroups, func(a *app) []tools.Tool { return tools.WindowTools(a.window(), a.config) })
}

// window returns the process's one client of WhatsApp's window.
func (a *app) window() *whatsapp.Client {
	if a.client == nil {
		a.client = a.newClient(a.config)
	}
	return a.client
}

// newClient returns a client that is closed when the command ends.
func (a *app) newClient(settings config.Config) *whatsapp.Client {
	client := whatsapp.New(settings)
	a.onClose(func() error {
		client.Close()
		return nil
	})
	return client
}
