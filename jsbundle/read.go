package jsbundle

import "context"

// Window reports the window's state.
func (p *Page) Window(ctx context.Context) (WindowView, error) {
	return call[WindowView](ctx, p.bundle, "readWindow", nil)
}

// List reports the side pane.
func (p *Page) List(ctx context.Context) (ListView, error) {
	return call[ListView](ctx, p.bundle, "readList", nil)
}

// Conversation reports the open chat.
func (p *Page) Conversation(ctx context.Context) (ConversationView, error) {
	return call[ConversationView](ctx, p.bundle, "readConversation", nil)
}

// Extract reports a saved page. It does not take "Today" for the present day.
func (p *Page) Extract(ctx context.Context) (Extract, error) {
	return call[Extract](ctx, p.bundle, "extract", nil)
}
