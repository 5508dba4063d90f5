package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/compose"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// React puts an emoji on a message, or with "" takes the user's back. It reports false if the user's reaction
// already was that one: choosing it again would take it away.
func (c *Client) React(ctx context.Context, address Address, messageID, emoji string) (changed bool, err error) {
	if emoji != "" && (uniseg.GraphemeClusterCount(emoji) != 1 || !strings.ContainsFunc(emoji, mayBeEmoji)) {
		return false, failure.New(failure.InvalidArgument, "emoji must be exactly one emoji, such as 👍; got %q.", emoji)
	}
	op := operation{effect: sends, chat: address, entry: audit.Entry{Action: "react_to_message", Text: emoji, MessageID: messageID}}
	return run(ctx, c, op, func(w *window) (bool, error) {
		place, err := w.history.Locate(ctx, messageID)
		if err != nil {
			return false, err
		}
		r := reaction{session: w.session, composer: w.composer, place: place, entry: *w.entry}
		defer session.CleanUp(ctx, "close the reactions", r.close)
		if emoji == "" {
			return r.takeBack(ctx)
		}
		return r.put(ctx, emoji)
	})
}

// mayBeEmoji leaves the last word to WhatsApp's picker, which knows newer emoji than Go does.
func mayBeEmoji(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.So, unicode.Sm, unicode.Me, unicode.Variation_Selector) || 0x1F000 <= r && r <= 0x1FAFF || strings.ContainsRune("‼⁉ℹ〰〽", r)
}

// reaction is the work on one message's reactions.
type reaction struct {
	session  *session.Session
	composer compose.Composer
	place    history.Place
	entry    audit.Entry
}

func (r reaction) put(ctx context.Context, emoji string) (changed bool, err error) {
	s := r.session
	message, err := r.openTray(ctx)
	if err != nil {
		return false, err
	}
	button := control.Reaction.Of(message).With(emoji)
	if chosen, err := s.Has(ctx, control.OwnReaction.Of(message).With(emoji)); err != nil || chosen {
		return false, err
	}
	if quick, err := s.Has(ctx, button); err != nil {
		return false, err
	} else if quick {
		return true, r.press(ctx, button, emoji)
	}
	// A reaction from the picker takes the place of the picker's button, so it has to be taken back first.
	inTheWay := control.ReactionInPlaceOfPicker.Of(message)
	blocked, err := s.Has(ctx, inTheWay)
	if blocked {
		if err := r.press(ctx, inTheWay, ""); err != nil {
			return false, err
		}
	}
	if err == nil {
		err = r.openPicker(ctx, message, blocked)
	}
	chosen := false
	if err == nil {
		chosen, err = r.findInPicker(ctx, button)
	}
	if err == nil && !chosen {
		err = r.press(ctx, button, emoji)
	}
	if err != nil && blocked {
		err = fmt.Errorf("%w The user's earlier reaction was in the way, and has been taken back", s.Browser.Explain(err))
	}
	return !chosen, err
}

// takeBack chooses the user's reaction again, and then sees that the tray marks none.
func (r reaction) takeBack(ctx context.Context) (changed bool, err error) {
	button, found, err := r.findOwn(ctx)
	if err != nil || !found {
		return false, err
	}
	if err := r.press(ctx, button, ""); err != nil {
		return false, err
	}
	err = wait.Until(ctx, r.session.Waits.ConfirmWait.Duration(), "the reaction to go", func() (bool, error) {
		_, found, err := r.findOwn(ctx)
		return !found, err
	})
	if err != nil {
		return false, failure.New(failure.SendNotConfirmed, "The reaction was clicked, but was not seen to go (%w). Repeating the call is safe.", err)
	}
	return true, nil
}

// findOwn brings the button of the user's reaction on screen, if they have one.
func (r reaction) findOwn(ctx context.Context) (button control.Control, found bool, err error) {
	s := r.session
	message, err := r.openTray(ctx)
	if err != nil {
		return button, false, err
	}
	button = control.ChosenInTray.Of(message)
	if found, err = s.Has(ctx, button); found || err != nil {
		return button, found, err
	}
	// A tray shows any reaction of the user's. A hover bar shows only its six, and the picker the rest.
	if isTray, err := s.Has(ctx, control.Tray); isTray || err != nil {
		return button, false, err
	}
	for _, emoji := range message.Reactions {
		if err := r.openPicker(ctx, message, true); err != nil {
			return button, false, err
		}
		button = control.Reaction.Of(message).With(emoji)
		if found, err = r.findInPicker(ctx, button); err != nil {
			return button, false, err
		}
		if found {
			toned, err := s.Has(ctx, control.TonedCell.With(emoji))
			if toned {
				button = control.TonedCell.With(emoji)
			}
			return button, true, err
		}
	}
	if len(message.Reactions) >= shownReactions {
		err = failure.New(failure.InvalidArgument, "This message has too many different reactions to tell which is the user's. Nothing was changed. %s", byHand)
	}
	return button, false, err
}

// openTray returns the message as its row shows it.
func (r reaction) openTray(ctx context.Context) (*jsbundle.Message, error) {
	s := r.session
	// A tray that is open already may belong to another message.
	if err := r.close(ctx); err != nil {
		return nil, err
	}
	row, err := r.place.Scroller.Reveal(ctx, r.place.Position)
	if err != nil {
		return nil, err
	}
	tray := control.QuickReactions.Of(row.Message)
	err = s.OpenPopUp(ctx, tray, func() error {
		if r.place.NeedsViewer() {
			return r.place.PressInViewer(ctx, control.ReactInViewer)
		}
		return s.Hover(ctx, row.Message, func() error {
			// Some builds show the tray on hovering, and the others a button for it.
			if shown, err := s.Has(ctx, tray); err != nil || shown {
				return err
			}
			return s.TryPress(ctx, control.TrayOpener.Of(row.Message), s.Conn.Click)
		})
	})
	if err == nil {
		_, err = s.Find(ctx, tray)
	}
	return row.Message, err
}

// openPicker starts each further try from a new tray.
func (r reaction) openPicker(ctx context.Context, message *jsbundle.Message, needsTray bool) error {
	return r.session.OpenPopUp(ctx, control.EmojiPicker, func() (err error) {
		if needsTray {
			if message, err = r.openTray(ctx); err != nil {
				return err
			}
		}
		needsTray = true
		return r.session.Click(ctx, control.MoreReactions.Of(message))
	})
}

// tonesWait is how long the list of skin tones gets to appear. Some emoji of people have none.
const tonesWait = 2 * time.Second

// findInPicker brings an emoji's button on screen, unless the emoji is the user's reaction already.
func (r reaction) findInPicker(ctx context.Context, button control.Control) (chosen bool, err error) {
	s, place := r.session, ""
	err = wait.Until(ctx, 3*s.PageWait(), "the picker to scroll", func() (_ bool, err error) {
		place, err = session.RetryWhileAbsent(ctx, s.PageWait(), func() (string, error) { return jsbundle.Call[string](ctx, s.Page, "scrollToEmoji", button) })
		return place != "further", err
	})
	if err == nil {
		// A cell under the pointer looks like the chosen one.
		err = s.Retry(ctx, func() (err error) {
			if err = s.Conn.Hover(ctx, cdp.Point{}); err == nil {
				chosen, err = s.Has(ctx, control.OwnReaction.Of(button.Message).With(button.Text))
			}
			return err
		})
	}
	if err != nil || chosen {
		return chosen, err
	}
	cell := control.TonedCell.With(button.Text)
	toned, err := s.Has(ctx, cell)
	if toned {
		// A right click lists the tones and sends none.
		if err = s.Retry(ctx, func() error { return s.TryPress(ctx, cell, s.Conn.RightClick) }); err == nil {
			err = wait.UnlessTimeout(s.AwaitControl(ctx, tonesWait, control.SkinTones, true))
		}
	}
	if err != nil {
		return false, err
	}
	if offered, err := s.Has(ctx, button); !offered {
		return false, cmp.Or[error](err, failure.New(failure.InvalidArgument, "WhatsApp's picker does not offer %s. Choose another emoji.", button.Text))
	}
	return false, nil
}

func (r reaction) close(ctx context.Context) error {
	s := r.session
	return errors.Join(s.EscapeFrom(ctx, control.SkinTones), s.EscapeFrom(ctx, control.EmojiPicker), s.EscapeFrom(ctx, control.Tray), r.place.CloseViewer(ctx))
}

// A bubble shows only this many different emoji.
const shownReactions = 4

// press clicks a button and waits to see emoji under the message. It is "" for a button that takes the reaction back.
func (r reaction) press(ctx context.Context, button control.Control, emoji string) error {
	r.entry.Text = emoji
	if pressed, err := r.composer.Commit(ctx, button, "", r.entry, func() error { return nil }); !pressed {
		return err
	}
	err := wait.Until(ctx, r.session.Waits.ConfirmWait.Duration(), "the reaction", func() (bool, error) {
		if err := r.place.Scroller.Refresh(ctx); err != nil {
			return false, err
		}
		open, err := r.session.Has(ctx, control.Tray)
		now := r.place.Scroller.Rows()[r.place.Position].Message.Reactions
		shown := slices.ContainsFunc(now, func(shown string) bool { return compose.Unformatted(shown) == compose.Unformatted(emoji) })
		return !open && (shown || emoji == "" || len(now) >= shownReactions), err
	})
	if err != nil {
		return failure.New(failure.SendNotConfirmed, "The emoji was clicked, but was not seen under the message (%w). Repeating the call is safe.", err)
	}
	return nil
}
