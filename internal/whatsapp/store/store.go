// Package store asks the page's own models for what the window does not show.
// They are private to WhatsApp, so every caller must also work without them.
package store

import (
	"context"
	"errors"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Summary is the state of the account. What the models do not tell is nil or empty.
type Summary struct {
	// Connected says whether the page's socket to WhatsApp is up.
	Connected *bool `json:"connected"`
	// Unlocked is true from when the user enters the Chat Lock code until they leave the locked chats.
	Unlocked bool `json:"unlocked"`
	// LockedNames are the names of the chats under Chat Lock.
	LockedNames []string `json:"lockedNames"`
	// HasArchived says whether any chat is archived.
	HasArchived *bool `json:"hasArchived"`
}

// Summarize returns an empty Summary when the models are not understood. `verify` reports that.
func Summarize(ctx context.Context, page *jsbundle.Page) (Summary, error) {
	summary, err := jsbundle.CallStore[Summary](ctx, page, "summarize", nil)
	if detail, is := NotUnderstood(err); is {
		slog.Debug("the page's models are not understood", "detail", detail)
		return Summary{}, nil
	}
	return summary, err
}

// Offline believes the socket first. The window's bar comes late, and a search hides it.
func (s Summary) Offline(view jsbundle.WindowView) bool {
	if s.Connected == nil || view.State != jsbundle.StateReady && view.State != jsbundle.StateLocked {
		return view.Offline
	}
	return !*s.Connected
}

// NotUnderstood reports whether err means that the models are missing or have another shape, and how.
func NotUnderstood(err error) (detail string, is bool) {
	if reported, ok := errors.AsType[*jsbundle.Failure](err); ok && (reported.Tag == jsbundle.Outdated || reported.Tag == jsbundle.Absent) {
		return reported.Detail, true
	}
	if errors.Is(err, cdp.ErrScript) {
		return err.Error(), true
	}
	return "", false
}
