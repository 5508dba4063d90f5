package main

import (
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func init() {
	toolGroups = append(toolGroups, func(a *app) []tools.Tool { return tools.WindowTools(a.window(), a.config) })
}

// window returns the process's one client of WhatsApp's window.
func (a *app) window() *whatsapp.Client {
	if a.client == nil {
		a.client = whatsapp.New(a.config)
		a.onClose(func() error {
			a.client.Close()
			return nil
		})
	}
	return a.client
}
