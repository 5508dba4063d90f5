package main

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

// app builds what the subcommands share, each part on first use. Building one
// does not touch the browser.
type app struct {
	config config.Config
	// deniedIDs are those of the chats that the deny list is known to have matched in the window.
	deniedIDs atomic.Pointer[[]string]
	// variables is what config was read from, and settingsErr says why it is not valid.
	variables   map[string]string
	settingsErr error
	// json and settingsFile are the --json and --settings flags.
	json         bool
	settingsFile string

	client *whatsapp.Client
	// openLibrary is also reached from the goroutine that answers direct messages.
	openLibrary   sync.Once
	sharedLibrary *lookup.Library
	closers       []func() error
}

func (a *app) allTools() []tools.Tool {
	return slices.Concat(tools.Archive(a.library()), tools.WindowTools(a.window(), a.config))
}

func (a *app) catalogue() *tools.Catalogue {
	return tools.NewCatalogue(a.config.Access.ReadOnly, a.allTools())
}

// window returns the process's one client of WhatsApp's window.
func (a *app) window() *whatsapp.Client {
	if a.client == nil {
		a.client = a.newClient(a.windowSettings())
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

// library is the archive under the chat permissions, with the process's one connection to the search index.
func (a *app) library() *lookup.Library {
	a.openLibrary.Do(func() {
		a.sharedLibrary = lookup.Open(a.openArchive(), a.policy())
		a.onClose(a.sharedLibrary.Close)
	})
	return a.sharedLibrary
}

// assistant answers from the groups that both asker and the chat permissions
// allow. Every channel gets its assistant here. The zero policy adds no limit.
// askerIDs is given for anyone but the user.
func (a *app) assistant(asker access.Policy, askerIDs ...string) *assistant.Assistant {
	library, settings := a.library().Narrow(asker).AskedBy(askerIDs), a.config.Assistant
	answerer := &assistant.Assistant{Tools: tools.ForAssistant(library), Language: settings.AnswerLanguage, Now: library.Now}
	if settings.ModelURL != "" {
		answerer.Model = &assistant.Model{
			URL: settings.ModelURL, Name: settings.Model, Key: settings.ModelKey,
			Timeout: settings.ModelTimeout.Duration(), ContextTokens: settings.ContextTokens(), Extra: settings.ModelExtra,
		}
	}
	return answerer
}

func (a *app) onClose(closer func() error) { a.closers = append(a.closers, closer) }

func (a *app) close() error {
	var err error
	for _, closer := range a.closers {
		err = errors.Join(err, closer())
	}
	return err
}
