package standin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

func (s *Standin) locked(step func(*world) error) error {
	w := s.world.Load()
	w.mu.Lock()
	defer w.mu.Unlock()
	return step(w)
}

// change alters the world, and returns once the page, if there is one, shows it.
func (s *Standin) change(ctx context.Context, step func(*world) error) error {
	var page *pageSocket
	err := s.locked(func(w *world) error {
		page = w.page
		return step(w)
	})
	if err != nil || page == nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	return page.settle(ctx)
}

// settle returns once the page shows all that has changed so far.
func (s *Standin) settle(ctx context.Context) error {
	return s.change(ctx, func(*world) error { return nil })
}

func (s *Standin) changeChat(ctx context.Context, ref string, step func(*world, *chat) error) error {
	return s.change(ctx, func(w *world) error {
		c, err := w.chat(ref)
		if err != nil {
			return err
		}
		return step(w, c)
	})
}

func (s *Standin) changeMessage(ctx context.Context, chat, id string, step func(*world, *message) error) error {
	return s.change(ctx, func(w *world) error {
		m, err := w.message(chat, id)
		if err != nil {
			return err
		}
		return step(w, m)
	})
}

// Truth reports what has happened since the start or the last Reset.
func (s *Standin) Truth(ctx context.Context) (Truth, error) {
	// A page that is still busy with a key may be about to report it.
	if err := s.settle(ctx); err != nil {
		return Truth{}, err
	}
	var truth Truth
	err := s.locked(func(w *world) error {
		truth = w.truth()
		return nil
	})
	return truth, err
}

// Messages returns a chat's whole history, oldest first, with every field filled in.
func (s *Standin) Messages(ctx context.Context, ref string) ([]Message, error) {
	messages := []Message{}
	err := s.changeChat(ctx, ref, func(_ *world, c *chat) error {
		for _, m := range c.log {
			messages = append(messages, m.Message)
		}
		return nil
	})
	return messages, err
}

// Receive makes messages arrive, and returns them with every field filled in.
// One that is FromMe was written on the phone, and is not in Truth.Sent.
func (s *Standin) Receive(ctx context.Context, ref string, messages ...Message) ([]Message, error) {
	var arrived []Message
	err := s.changeChat(ctx, ref, func(w *world, c *chat) error {
		for _, m := range messages {
			complete, err := w.receive(c, m)
			if err != nil {
				return err
			}
			arrived = append(arrived, complete)
		}
		return nil
	})
	return arrived, err
}

// Edit changes a message's text or caption, as its sender would.
func (s *Standin) Edit(ctx context.Context, chat, messageID, text string) error {
	return s.changeMessage(ctx, chat, messageID, func(w *world, m *message) error {
		w.edit(m, text, m.Mentions)
		return nil
	})
}

// Revoke deletes a message for everyone.
func (s *Standin) Revoke(ctx context.Context, chat, messageID string) error {
	return s.changeMessage(ctx, chat, messageID, func(w *world, m *message) error {
		w.revoke(m)
		return nil
	})
}

// Decrypt gives a message of KindCiphertext its kind, text and file.
func (s *Standin) Decrypt(ctx context.Context, chat, messageID string, content Message) error {
	return s.changeMessage(ctx, chat, messageID, func(w *world, m *message) error {
		if m.Kind != KindCiphertext {
			return fmt.Errorf("message %s is %s, not %s", messageID, m.Kind, KindCiphertext)
		}
		file, err := completeFile(content.File, content.Kind, w.nextSerial())
		if err := cmp.Or(err, content.check()); err != nil {
			return err
		}
		m.Kind, m.Text, m.File, m.Options = cmp.Or(content.Kind, KindText), content.Text, file, content.Options
		w.publishUpdate(m)
		return nil
	})
}

// React sets one person's reaction to a message. An empty emoji takes it back.
func (s *Standin) React(ctx context.Context, chat, messageID string, reaction Reaction) error {
	return s.changeMessage(ctx, chat, messageID, func(w *world, m *message) error {
		w.react(m, reaction)
		return nil
	})
}

// AddChat puts a new chat at the top of the list, and returns its ID.
func (s *Standin) AddChat(ctx context.Context, given Chat) (id string, err error) {
	err = s.change(ctx, func(w *world) error {
		c, err := w.addChat(given, time.Now())
		if err != nil {
			return err
		}
		id = c.ID
		w.raise(c)
		w.publishChat(c)
		return nil
	})
	return id, err
}

// UpdateChat changes a chat's name, flags, members, draft or top, but not its
// ID or its messages. A renamed group gets a notice.
func (s *Standin) UpdateChat(ctx context.Context, ref string, update func(*Chat)) error {
	return s.updateChat(ctx, ref, func(c *Chat) error {
		update(c)
		return nil
	})
}

func (s *Standin) updateChat(ctx context.Context, ref string, update func(*Chat) error) error {
	return s.changeChat(ctx, ref, func(w *world, c *chat) error {
		old, updated := c.Chat, c.Chat
		updated.Members = slices.Clone(old.Members)
		if err := cmp.Or(update(&updated), updated.check()); err != nil {
			return err
		}
		if updated.ID != old.ID || updated.Group != old.Group || updated.Messages != nil {
			return errors.New("a chat's ID, kind and messages cannot be updated")
		}
		updated.Members = w.completeMembers(updated.Members)
		c.Chat = updated
		w.publishChat(c)
		if c.Draft != old.Draft {
			w.publish(event{Kind: "draft", Chat: c.view()})
		}
		if !c.Group || c.Name == old.Name {
			return nil
		}
		notice := fmt.Sprintf("%s changed the group name to \"%s\"", w.sender(c, "", false).Name, c.Name)
		_, err := w.receive(c, Message{Kind: KindSystem, Text: notice})
		return err
	})
}

// SetWindow replaces the window's whole state.
func (s *Standin) SetWindow(ctx context.Context, window Window) error {
	if err := window.check(); err != nil {
		return err
	}
	return s.change(ctx, func(w *world) error {
		w.window = window
		w.publishSettings()
		return nil
	})
}

// SetFaults replaces all the faults.
func (s *Standin) SetFaults(ctx context.Context, faults Faults) error {
	if err := faults.check(); err != nil {
		return err
	}
	return s.change(ctx, func(w *world) error {
		w.faults = faults.withDefaults()
		w.publishSettings()
		return nil
	})
}

// DropSockets cuts every connection to the CDP port. New ones are accepted.
func (s *Standin) DropSockets() error { return s.proxy.drop() }

// Stall holds back all traffic on the CDP port, until it is called with false.
func (s *Standin) Stall(stalled bool) { s.proxy.stall(stalled) }
