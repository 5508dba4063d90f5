package main

import (
	"errors"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/redact"
)

// redactor knows the hidden chats as they are now.
func (a *app) redactor() redact.Redactor {
	return redact.New(a.openArchive(), a.policy())
}

// withRedaction keeps hidden chats out of a command's error and log.
func (a *app) withRedaction(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		hides := a.policy().HidesChats()
		if hides {
			slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{ReplaceAttr: a.redactAttr})))
		}
		err := run(cmd, args)
		if folder, unreadable := errors.AsType[archive.FolderError](err); unreadable && !hides {
			return errors.New(strings.ReplaceAll(err.Error(), folder.Error(), folder.Cause.Error()))
		}
		if err == nil || errors.Is(err, errReported) || errors.As(err, &usageError{}) {
			return err
		}
		return errors.New(a.redactor().Text(err.Error()))
	}
}

func (a *app) redactAttr(_ []string, attr slog.Attr) slog.Attr {
	switch kind := attr.Value.Kind(); {
	case attr.Key == "group" || attr.Key == "chat":
		return slog.String(attr.Key, a.redactor().Name(attr.Value.String()))
	case attr.Key != slog.MessageKey && attr.Key != slog.LevelKey && (kind == slog.KindString || kind == slog.KindAny):
		return slog.String(attr.Key, a.redactor().Text(attr.Value.String()))
	}
	return attr
}
