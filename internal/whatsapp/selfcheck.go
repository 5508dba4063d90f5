package whatsapp

import (
	"context"
	"errors"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// CannotCheck is why a check has nothing to work on. It is no fault, and holds no name.
type CannotCheck string

func (why CannotCheck) Error() string { return string(why) }

// CompareOpenChat compares the rows of the chat that is open with the store. It changes nothing.
func (c *Client) CompareOpenChat(ctx context.Context) (history.Comparison, error) {
	return lookOnly(ctx, c, Address{}, "The tools use the rows meanwhile.", func(v *view) (history.Comparison, error) {
		ids, err := jsbundle.Call[[]string](ctx, v.page, "openChatIds", nil)
		if err != nil {
			return history.Comparison{}, err
		}
		if len(ids) == 0 {
			return history.Comparison{}, CannotCheck("needs an open chat")
		}
		chat, readable := v.chats.ByID(ids[0])
		if !readable {
			return history.Comparison{}, CannotCheck("the open chat is hidden from the tools")
		}
		if len(chat.PageIDs) != 1 {
			return history.Comparison{}, CannotCheck("the page keeps two chats with this person: open another")
		}
		return history.Compare(ctx, v.page, chat.PageIDs[0])
	})
}

// SelfCheck is told what TrySelfChat does.
type SelfCheck struct {
	// Shown is called while the chat, or something that a step has opened in it, is on the page.
	Shown func(*jsbundle.Page) error
	// Ended is called after each step.
	Ended func(step string, err error)
}

// TrySelfChat opens the user's chat with themselves, types into its text box and takes that
// back, and opens and closes each menu. It clicks no item and sends nothing.
func (c *Client) TrySelfChat(ctx context.Context, check SelfCheck) error {
	id, err := lookOnly(ctx, c, Address{}, "Open a chat yourself to check its selectors.", func(v *view) (string, error) {
		for _, chat := range v.chats.Visible() {
			if chat.Kind == store.Self {
				return chat.ID, nil
			}
		}
		return "", CannotCheck("the chat with yourself is not in the list, or is hidden from the tools: write yourself a note first")
	})
	if err != nil {
		return err
	}
	op := operation{effect: editsChat, chat: Address{Name: id}, entry: audit.Entry{Action: "verify"}}
	_, err = run(ctx, c, op, func(w *window) (struct{}, error) {
		t := selfChat{w, func() error { return check.Shown(w.session.Page) }}
		for _, step := range []struct {
			name string
			try  func(context.Context) error
		}{
			{"open", t.open}, {"composer", t.write}, {"attach-menu", t.attachMenu},
			{"message-menu", t.messageMenu}, {"reactions", t.reactions}, {"row-menu", t.rowMenu},
		} {
			err := step.try(ctx)
			session.CleanUp(ctx, "close the menu", w.session.CloseMenu)
			if _, skipped := errors.AsType[CannotCheck](err); !skipped {
				err = c.browser.Explain(err)
			}
			check.Ended(step.name, err)
		}
		return struct{}{}, nil
	})
	return err
}

// selfChat has the steps of TrySelfChat.
type selfChat struct {
	window *window
	shown  func() error
}

// find waits for each control, and clicks none.
func (t selfChat) find(ctx context.Context, controls ...control.Control) error {
	for _, wanted := range controls {
		if _, err := t.window.session.Find(ctx, wanted); err != nil {
			return err
		}
	}
	return t.shown()
}

func (t selfChat) open(ctx context.Context) error {
	if _, err := t.window.history.AtEnd(ctx); err != nil {
		return err
	}
	return t.shown()
}

func (t selfChat) write(ctx context.Context) error {
	const text = "whatsapp-mcp verify\n👍"
	w := t.window
	_, err := w.composer.SetDraft(ctx, w.chat, *w.entry, text, false)
	if failure.KeyOf(err) == failure.DraftConflict {
		return CannotCheck("the chat with yourself has a draft")
	}
	if err != nil {
		return err
	}
	defer session.CleanUp(ctx, "take the text back", func(ctx context.Context) error {
		// What the user has added meanwhile is theirs.
		view, err := w.composer.View(ctx)
		if err == nil && view.Text == text {
			_, err = w.composer.SetDraft(ctx, w.chat, *w.entry, "", true)
		}
		return err
	})
	return t.find(ctx, control.Send.With(text))
}

func (t selfChat) attachMenu(ctx context.Context) error {
	s := t.window.session
	if err := s.OpenPopUp(ctx, control.Menu, func() error { return s.Click(ctx, control.Attach) }); err != nil {
		return err
	}
	return t.find(ctx, control.AttachDocument, control.AttachPicture)
}

// newestText brings the newest text message into view.
func (t selfChat) newestText(ctx context.Context) (*history.Scroller, int, *jsbundle.Message, error) {
	rows, err := t.window.history.AtEnd(ctx)
	if err != nil {
		return nil, 0, nil, err
	}
	position := slices.IndexFunc(rows.Rows(), func(row jsbundle.MessageRow) bool { return row.Message != nil && row.Message.Type == "text" })
	if position < 0 {
		return nil, 0, nil, CannotCheck("the chat with yourself has no recent text message")
	}
	row, err := rows.Reveal(ctx, position)
	return rows, position, row.Message, err
}

func (t selfChat) messageMenu(ctx context.Context) error {
	_, _, message, err := t.newestText(ctx)
	if err == nil {
		err = t.window.session.OpenMessageMenu(ctx, message)
	}
	if err != nil {
		return err
	}
	return t.find(ctx, control.ReplyItem, control.ForwardItem, control.DeleteItem)
}

func (t selfChat) reactions(ctx context.Context) error {
	rows, position, _, err := t.newestText(ctx)
	if err != nil {
		return err
	}
	r := reaction{session: t.window.session, place: history.Place{Scroller: rows, Position: position}}
	defer session.CleanUp(ctx, "close the reactions", r.close)
	message, err := r.openTray(ctx)
	if err != nil {
		return err
	}
	return t.find(ctx, control.Reaction.Of(message).With("👍"))
}

func (t selfChat) rowMenu(ctx context.Context) error {
	w := t.window
	if w.chat.Stored == nil || w.chat.Stored.Archived {
		return CannotCheck("the chat with yourself is archived")
	}
	if err := w.session.OpenPopUp(ctx, control.Menu, func() error { return w.chats.OpenMenu(ctx, w.chat) }); err != nil {
		return err
	}
	pin := "pin"
	if w.chat.Stored.Pinned {
		pin = "unpin"
	}
	return t.find(ctx, control.RowItem.With("archive"), control.RowItem.With(pin))
}
