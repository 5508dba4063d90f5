package standin

import (
	"cmp"
	"context"
	"slices"
)

// Vote is one person's choice in a poll.
type Vote struct {
	Options []int  `json:"options"` // positions in Message.Options
	From    string `json:"from,omitempty"`
	FromMe  bool   `json:"fromMe,omitempty"`

	SenderID string `json:"senderId,omitempty"` // filled in by the stand-in
}

func (w *world) completeVote(c *chat, v Vote) Vote {
	sender := w.sender(c, v.From, v.FromMe)
	v.From, v.SenderID = sender.Name, sender.address(c.UsesLID)
	return v
}

// Vote replaces one person's choice in a poll.
func (s *Standin) Vote(ctx context.Context, chat, messageID string, vote Vote) error {
	return s.changeMessage(ctx, chat, messageID, func(w *world, m *message) error {
		vote = w.completeVote(m.chat, vote)
		m.Votes = append(slices.DeleteFunc(slices.Clone(m.Votes), func(old Vote) bool { return old.SenderID == vote.SenderID }), vote)
		w.publishUpdate(m)
		return nil
	})
}

// storedQuery asks the page's database for the messages with some IDs, or else for those before or after one.
type storedQuery struct {
	ChatID string   `json:"chatId"`
	IDs    []string `json:"ids"`
	Before string   `json:"before"`
	After  string   `json:"after"`
	Count  int      `json:"count"`
}

// records are what the database has of a row: an album is only its pictures.
func (m *message) records() []*message {
	if len(m.pictures) > 0 {
		return m.pictures
	}
	return []*message{m}
}

// stored returns nil for an ID that this device does not have.
func (c *chat) stored(id string) *message {
	if m := c.byID[id]; m != nil && m.position >= c.OnPhone && len(m.pictures) == 0 {
		return m
	}
	return nil
}

// query answers oldest first, and with nil if the message to start before is not stored.
func (w *world) query(q storedQuery) (any, error) {
	c, views := cmp.Or(w.chatsByID[q.ChatID], &chat{}), []*messageView{}
	for _, id := range q.IDs {
		if m := c.stored(id); m != nil {
			views = append(views, m.view())
		}
	}
	if q.After != "" {
		return c.storedAfter(q.After, q.Count), nil
	}
	anchor, position := c.stored(q.Before), len(c.log)-1
	if anchor != nil {
		position = anchor.position
	} else if q.Before != "" {
		return nil, nil
	}
	for ; position >= max(c.OnPhone, 0) && len(views) < q.Count; position-- {
		records := c.log[position].records()
		if at := slices.Index(records, anchor); at >= 0 {
			records = records[:at]
		}
		for _, m := range slices.Backward(records[max(0, len(records)+len(views)-q.Count):]) {
			views = append(views, m.view())
		}
	}
	slices.Reverse(views)
	return views, nil
}

// storedAfter returns nil if the message to start after is not stored.
func (c *chat) storedAfter(id string, count int) []*messageView {
	anchor, views := c.stored(id), []*messageView{}
	if anchor == nil {
		return nil
	}
	for _, row := range c.log[anchor.position:] {
		records := row.records()
		for _, m := range records[slices.Index(records, anchor)+1:] {
			if len(views) == count {
				return views
			}
			views = append(views, m.view())
		}
	}
	return views
}
