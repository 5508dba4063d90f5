package whatsapp

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// React puts an emoji on a message. It reports false if the user's reaction
// already was that one: choosing it again would take it away.
func (c *Client) React(ctx context.Context, address Address, messageID, emoji string) (changed bool, err error) {
	if len(graphemes(emoji)) != 1 || !strings.ContainsFunc(emoji, func(r rune) bool { return unicode.In(r, unicode.So, unicode.Variation_Selector) }) {
		return false, failure.New(failure.InvalidArgument, "emoji must be exactly one emoji, such as 👍; got %q.", emoji)
	}
	entry := audit.Entry{Action: "react_to_message", Chat: address.Name, Text: emoji, MessageID: messageID}
	defer func() { c.recordOutcome(entry, err) }()
	if err := c.mayWrite(address); err != nil {
		return false, err
	}
	if err := c.limiter.Check(ctx, address.Name, ""); err != nil {
		return false, err
	}
	return use(ctx, c, func(w *window) (bool, error) {
		if _, err := w.open(ctx, address, true); err != nil {
			return false, err
		}
		s, position, err := w.seek(ctx, messageID)
		if err != nil {
			return false, err
		}
		row, err := s.reveal(ctx, position)
		if err != nil {
			return false, err
		}
		defer w.tidy(ctx, "close the reactions", w.closeReactions)
		button, err := w.offerReaction(ctx, row.Message, emoji)
		if err != nil || button == nil {
			return false, err
		}
		if pressed, err := w.commit(ctx, *button, "", entry, func() error { return nil }); !pressed {
			return false, err
		}
		return true, s.confirmReaction(ctx, position, emoji)
	})
}

// offerReaction opens the tray, and the picker if need be. It returns the
// emoji's button, or nil if that is the user's reaction already.
func (w *window) offerReaction(ctx context.Context, message *jsbundle.Message, emoji string) (*jsbundle.Control, error) {
	if err := w.openTray(ctx, message); err != nil {
		return nil, err
	}
	if _, err := patiently(ctx, w.pageWait(), func() (any, error) { return w.page.PointAt(ctx, control("moreReactions")) }); err != nil {
		return nil, err
	}
	if chosen, err := w.page.IsPresent(ctx, jsbundle.Control{Name: "ownReaction", Text: emoji}); err != nil || chosen {
		return nil, err
	}
	button := &jsbundle.Control{Name: "reaction", Text: emoji}
	if quick, err := w.page.IsPresent(ctx, *button); err != nil || quick {
		return button, err
	}
	if err := w.click(ctx, control("moreReactions")); err != nil {
		return nil, err
	}
	if _, err := patiently(ctx, w.pageWait(), func() (string, error) { return w.page.EditorText(ctx, jsbundle.EmojiSearch) }); err != nil {
		return nil, err
	}
	if err := w.fill(ctx, jsbundle.EmojiSearch, emoji); err != nil {
		return nil, err
	}
	err := w.awaitControl(ctx, editorWait, *button, true)
	if errors.Is(err, wait.ErrTimeout) {
		return nil, failure.New(failure.InvalidArgument, "WhatsApp's picker does not offer %s. Choose another emoji.", emoji)
	}
	if err != nil {
		return nil, err
	}
	return button, w.page.BringIntoView(ctx, *button)
}

// openTray allows for builds that have the tray inside the menu, and no item for it.
func (w *window) openTray(ctx context.Context, message *jsbundle.Message) error {
	if err := w.openMenu(ctx, message); err != nil {
		return err
	}
	if err := wait.UnlessTimeout(w.awaitControl(ctx, editorWait, control("menu"), true)); err != nil {
		return err
	}
	if inMenu, err := w.page.IsPresent(ctx, control("moreReactions")); err != nil || inMenu {
		return err
	}
	return w.clickItem(ctx, "reactItem")
}

func (w *window) closeReactions(ctx context.Context) error {
	return errors.Join(w.escapeFrom(ctx, control("emojiPicker")), w.escapeFrom(ctx, control("moreReactions")))
}

// A bubble shows only this many different emoji.
const shownReactions = 4

func (s *scroller) confirmReaction(ctx context.Context, position int, emoji string) error {
	err := wait.Until(ctx, s.config.Waits.ConfirmWait.Duration(), "the reaction", func() (bool, error) {
		if err := s.move(ctx, 0); err != nil {
			return false, err
		}
		open, err := s.page.IsPresent(ctx, control("moreReactions"))
		reactions := s.rows[position].Message.Reactions
		shown := slices.ContainsFunc(reactions, func(shown string) bool { return unformatted(shown) == unformatted(emoji) })
		return !open && (shown || len(reactions) >= shownReactions), err
	})
	if err != nil {
		return failure.New(failure.SendNotConfirmed, "The emoji was clicked, but was not seen under the message (%w). Repeating the call is safe.", err)
	}
	return nil
}
