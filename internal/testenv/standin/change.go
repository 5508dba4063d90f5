package standin

import (
	"cmp"
	"time"
)

func (w *world) edit(m *message, text string, mentions []string) {
	m.Text, m.Mentions, m.Edited = text, mentions, true
	w.publishUpdate(m)
}

func (w *world) revoke(m *message) {
	m.Kind, m.Text, m.File, m.ReplyTo, m.Reactions = KindDeleted, "", nil, "", nil
	m.Edited, m.Forwarded, m.LinkPreview = false, false, ""
	w.publishUpdate(m)
}

// applyToMessage records what was done through a message's menu at once. Its effect can come late.
func (w *world) applyToMessage(c *chat, r report) error {
	m, err := w.message(c.ID, r.MessageID)
	if err != nil {
		return err
	}
	if r.Kind == reportForward {
		return w.forward(m, r.Value)
	}
	w.actions = append(w.actions, Action{Kind: r.Kind, ChatID: c.ID, ChatName: c.Name, MessageID: m.ID, Value: r.Value, Time: time.Now()})
	w.after(w.faults.RowDelayMs, func() {
		if r.Kind == ActionEdit {
			m.Status = StatusPending
			w.edit(m, r.Value, r.Mentions)
			w.tick(m)
		} else {
			w.revoke(m)
		}
	})
	return nil
}

const reportForward = "forward"

// forward labels only other people's messages as forwarded, and gives a bare document its name as a caption.
func (w *world) forward(m *message, to string) error {
	target, err := w.chat(to)
	if err != nil {
		return err
	}
	passed := Message{Kind: m.Kind, Text: m.Text, File: m.File, Seconds: m.Seconds, Forwarded: m.Forwarded || !m.FromMe}
	if m.Kind == KindDocument {
		passed.Text = cmp.Or(m.Text, m.File.Name)
	}
	if err := w.send(target, passed, ""); err != nil {
		return err
	}
	w.sent[len(w.sent)-1].ForwardedID = m.ID
	return nil
}
