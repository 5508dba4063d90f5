package whatsapp

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/compose"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// React puts an emoji on a message. It reports false if the user's reaction
// already was that one: choosing it again would take it away.
func (c *Client) React(ctx context.Context, address Address, messageID, emoji string) (changed bool, err error) {
	if uniseg.GraphemeClusterCount(emoji) != 1 || !strings.ContainsFunc(emoji, func(r rune) bool { return unicode.In(r, unicode.So, unicode.Variation_Selector) }) {
		return false, failure.New(failure.InvalidArgument, "emoji must be exactly one emoji, such as 👍; got %q.", emoji)
	}
	op := operation{effect: sends, chat: address, entry: audit.Entry{Action: "react_to_message", Text: emoji, MessageID: messageID}}
	return run(ctx, c, op, func(w *window) (bool, error) {
		s, position, err := w.history.Seek(ctx, messageID)
		if err != nil {
			return false, err
		}
		row, err := s.Reveal(ctx, position)
		if err != nil {
			return false, err
		}
		defer session.CleanUp(ctx, "close the reactions", w.closeReactions)
		button, err := w.offerReaction(ctx, row.Message, emoji)
		if err != nil || button == nil {
			return false, err
		}
		if pressed, err := w.composer.Commit(ctx, *button, "", *w.entry, func() error { return nil }); !pressed {
			return false, err
		}
		return true, w.confirmReaction(ctx, s, position, emoji)
	})
}

// offerReaction opens the tray, and the picker if need be. It returns the
// emoji's button, or nil if that is the user's reaction already.
func (w *window) offerReaction(ctx context.Context, message *jsbundle.Message, emoji string) (*control.Control, error) {
	if err := w.openTray(ctx, message); err != nil {
		return nil, err
	}
	if _, err := w.session.Find(ctx, control.MoreReactions); err != nil {
		return nil, err
	}
	if chosen, err := w.session.Has(ctx, control.OwnReaction.With(emoji)); err != nil || chosen {
		return nil, err
	}
	button := new(control.Reaction.With(emoji))
	if quick, err := w.session.Has(ctx, *button); err != nil || quick {
		return button, err
	}
	if err := w.session.Click(ctx, control.MoreReactions); err != nil {
		return nil, err
	}
	if _, err := w.session.Editor(jsbundle.EmojiSearch).Text(ctx, w.session.PageWait()); err != nil {
		return nil, err
	}
	if err := w.session.Editor(jsbundle.EmojiSearch).Fill(ctx, emoji); err != nil {
		return nil, err
	}
	err := w.session.AwaitControl(ctx, session.EditorWait, *button, true)
	if errors.Is(err, wait.ErrTimeout) {
		return nil, failure.New(failure.InvalidArgument, "WhatsApp's picker does not offer %s. Choose another emoji.", emoji)
	}
	if err != nil {
		return nil, err
	}
	return button, w.session.Page.BringIntoView(ctx, jsbundle.Control(*button))
}

// openTray allows for builds that have the tray inside the menu, and no item for it.
func (w *window) openTray(ctx context.Context, message *jsbundle.Message) error {
	if err := w.session.OpenMenu(ctx, message); err != nil {
		return err
	}
	if err := wait.UnlessTimeout(w.session.AwaitControl(ctx, session.EditorWait, control.Menu, true)); err != nil {
		return err
	}
	if inMenu, err := w.session.Has(ctx, control.MoreReactions); err != nil || inMenu {
		return err
	}
	return w.session.ClickItem(ctx, control.ReactItem)
}

func (w *window) closeReactions(ctx context.Context) error {
	return errors.Join(w.session.EscapeFrom(ctx, control.EmojiPicker), w.session.EscapeFrom(ctx, control.MoreReactions))
}

// A bubble shows only this many different emoji.
const shownReactions = 4

func (w *window) confirmReaction(ctx context.Context, s *history.Scroller, position int, emoji string) error {
	err := wait.Until(ctx, w.session.Waits.ConfirmWait.Duration(), "the reaction", func() (bool, error) {
		if err := s.Refresh(ctx); err != nil {
			return false, err
		}
		open, err := w.session.Has(ctx, control.MoreReactions)
		reactions := s.Rows()[position].Message.Reactions
		shown := slices.ContainsFunc(reactions, func(shown string) bool { return compose.Unformatted(shown) == compose.Unformatted(emoji) })
		return !open && (shown || len(reactions) >= shownReactions), err
	})
	if err != nil {
		return failure.New(failure.SendNotConfirmed, "The emoji was clicked, but was not seen under the message (%w). Repeating the call is safe.", err)
	}
	return nil
}
