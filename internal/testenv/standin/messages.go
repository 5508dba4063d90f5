package standin

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
)

const defaultAlbumSize = 4

// message is a completed Message. The pictures of an album are messages too,
// with the album's position.
type message struct {
	Message
	chat     *chat
	position int
	pictures []*message
}

// withTimes gives each message without a time one: a minute before the next.
func withTimes(messages []Message, latest time.Time) []Message {
	timed := slices.Clone(messages)
	next := latest
	for i := range slices.Backward(timed) {
		m := &timed[i]
		if m.Time.IsZero() {
			m.Time = next
			if m.MinutesAgo != 0 {
				m.Time = latest.Add(-time.Duration(m.MinutesAgo) * time.Minute)
			}
		}
		next = m.Time.Add(-time.Minute)
	}
	return timed
}

// complete fills in what was left out of a message, without adding it to the chat.
func (w *world) complete(c *chat, m Message) (*message, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	serial := w.nextSerial()
	if m.ID == "" {
		digest := sha256.Sum256(fmt.Append(nil, serial))
		m.ID = fmt.Sprintf("3EB0%X", digest[:9])
	}
	if c.byID[m.ID] != nil {
		return nil, fmt.Errorf("two messages have the ID %s", m.ID)
	}
	if m.ReplyTo != "" && c.byID[m.ReplyTo] == nil {
		return nil, fmt.Errorf("replyTo names %q, which is no earlier message of the chat", m.ReplyTo)
	}
	m.Kind, m.FromMe, m.Time = cmp.Or(m.Kind, KindText), m.FromMe || c.Self, m.Time.Truncate(time.Second)
	if m.FromMe {
		m.Status = cmp.Or(m.Status, StatusRead)
	}
	sender := w.sender(c, m.From, m.FromMe)
	m.From, m.SenderID = sender.Name, sender.address(c.UsesLID || m.ViaLID)
	m.DataID = w.dataID(c, m)
	m.Reactions = slices.Clone(m.Reactions)
	for i, reaction := range m.Reactions {
		m.Reactions[i] = w.completeReaction(c, reaction)
	}
	m.Votes = slices.Clone(m.Votes)
	for i, vote := range m.Votes {
		m.Votes[i] = w.completeVote(c, vote)
	}
	var err error
	if m.File, err = completeFile(m.File, m.Kind, serial); err != nil {
		return nil, err
	}
	stored := &message{Message: m, chat: c}
	if m.Kind == KindAlbum {
		err = w.completeAlbum(stored)
	}
	return stored, err
}

func (w *world) completeAlbum(album *message) error {
	given := album.Album
	if len(given) == 0 {
		given = make([]Message, defaultAlbumSize)
	}
	album.Album = nil
	for _, m := range given {
		m.Kind, m.From, m.FromMe, m.Time = KindImage, album.SenderID, album.FromMe, album.Time
		picture, err := w.complete(album.chat, m)
		if err != nil {
			return err
		}
		album.pictures, album.Album = append(album.pictures, picture), append(album.Album, picture.Message)
	}
	album.DataID = fmt.Sprintf("album-%s-%s-%d", album.Album[0].DataID, album.Album[len(given)-1].DataID, len(given))
	return nil
}

func (w *world) completeReaction(c *chat, r Reaction) Reaction {
	sender := w.sender(c, r.From, r.FromMe)
	r.From, r.SenderID = sender.Name, sender.address(c.UsesLID)
	return r
}

func (w *world) dataID(c *chat, m Message) string {
	if w.generation == Newer {
		return m.ID
	}
	id := fmt.Sprintf("%t_%s_%s", m.FromMe, c.ID, m.ID)
	switch {
	case c.Group:
		return id + "_" + m.SenderID
	case c.Self:
		return id + "_out"
	}
	return id
}

func (c *chat) append(m *message) {
	for _, part := range append([]*message{m}, m.pictures...) {
		part.position, c.byID[part.ID] = len(c.log), part
	}
	c.log = append(c.log, m)
}

// deliver puts a new message at the end of its chat, and the chat at the top of the list.
func (w *world) deliver(m *message) {
	c := m.chat
	c.append(m)
	w.raise(c)
	if !m.FromMe && m.Kind != KindSystem && w.openChat != c.ID {
		c.Unread++
	}
	w.publish(event{Kind: "message", Message: m.view(), Unread: c.Unread, Rank: c.rank})
}

func (w *world) receive(c *chat, m Message) (Message, error) {
	stored, err := w.complete(c, withTimes([]Message{m}, time.Now())[0])
	if err != nil {
		return Message{}, err
	}
	w.deliver(stored)
	return stored.Message, nil
}

func (w *world) message(chatRef, id string) (*message, error) {
	c, err := w.chat(chatRef)
	if err != nil {
		return nil, err
	}
	if m := c.byID[id]; m != nil {
		return m, nil
	}
	return nil, fmt.Errorf("chat %q has no message with the ID %q", c.Name, id)
}

func (w *world) publishUpdate(m *message) {
	w.publish(event{Kind: "update", Message: m.chat.log[m.position].view()})
}

// react replaces the sender's earlier reaction. An empty emoji only takes that away.
func (w *world) react(m *message, r Reaction) {
	r = w.completeReaction(m.chat, r)
	m.Reactions = slices.DeleteFunc(slices.Clone(m.Reactions), func(old Reaction) bool { return old.SenderID == r.SenderID })
	if r.Emoji != "" {
		m.Reactions = append(m.Reactions, r)
	}
	w.publishUpdate(m)
}

// send records a message from the window at once. Its row and its ticks follow.
func (w *world) send(c *chat, m Message, digest string) error {
	m.FromMe, m.Status, m.Time = true, StatusPending, time.Now()
	stored, err := w.complete(c, m)
	if err != nil {
		return err
	}
	record := Sent{
		ChatID: c.ID, ChatName: c.Name, MessageID: stored.ID, DataID: stored.DataID,
		Kind: stored.Kind, Text: m.Text, QuotedID: m.ReplyTo, SHA256: digest, Mentions: strings.Join(m.Mentions, " "), Time: m.Time,
	}
	if m.File != nil {
		record.FileName = m.File.Name
	}
	w.sent = append(w.sent, record)
	w.after(w.faults.RowDelayMs, func() {
		w.deliver(stored)
		w.tick(stored)
	})
	return nil
}

// tick moves a message on from the clock to one tick and then to two.
func (w *world) tick(m *message) {
	w.after(w.faults.TickDelayMs, func() {
		switch {
		case w.window.Offline || w.faults.StayPending:
			w.unticked = append(w.unticked, m)
		case m.Status == StatusPending:
			m.Status = StatusSent
			w.publishUpdate(m)
			w.tick(m)
		default:
			m.Status = StatusDelivered
			w.publishUpdate(m)
		}
	})
}

func (w *world) publishSettings() {
	w.publish(event{Kind: "settings", Settings: w.settings()})
	waiting := w.unticked
	w.unticked = nil
	for _, m := range waiting {
		w.tick(m)
	}
}

// after runs step with the lock held: at once when there is no delay.
func (w *world) after(ms int, step func()) {
	if ms <= 0 {
		step()
		return
	}
	time.AfterFunc(time.Duration(ms)*time.Millisecond, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		step()
	})
}
