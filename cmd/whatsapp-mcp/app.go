package main

import (
	"errors"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

// app is what the subcommands share.
type app struct {
	config config.Config
	// json is the --json flag.
	json bool

	client  *whatsapp.Client
	closers []func() error
}

// toolGroups holds the parts of the catalogue. Building one touches neither
// the browser nor the disk.
var toolGroups []func(*app) []tools.Tool

func (a *app) catalogue() *tools.Catalogue {
	groups := make([][]tools.Tool, len(toolGroups))
	for i, group := range toolGroups {
		groups[i] = group(a)
	}
	return tools.NewCatalogue(a.config.Access.ReadOnly, groups...)
}

func (a *app) onClose(closer func() error) { a.closers = append(a.closers, closer) }

func (a *app) close() error {
	var err error
	for _, closer := range a.closers {
		err = errors.Join(err, closer())
	}
	return err
}
