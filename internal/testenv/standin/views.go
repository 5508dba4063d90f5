package standin

import (
	"slices"
	"strings"
)

// The types in this file are what the page receives; page/wire.ts mirrors them.

const maxSearchHits = 30

type event struct {
	Kind     string       `json:"kind"`
	Snapshot *snapshot    `json:"snapshot,omitempty"`
	Settings *settings    `json:"settings,omitempty"`
	Person   *Person      `json:"person,omitempty"`
	Chat     *chatView    `json:"chat,omitempty"`
	Message  *messageView `json:"message,omitempty"`
	Unread   int          `json:"unread,omitempty"`
	Rank     int          `json:"rank,omitempty"`
	ChatID   string       `json:"chatId,omitempty"`
	FileName string       `json:"fileName,omitempty"`
	Ticket   int          `json:"ticket,omitempty"`
}

type settings struct {
	Window Window `json:"window"`
	Faults Faults `json:"faults"`
}

type snapshot struct {
	Epoch      string         `json:"epoch"`
	Generation string         `json:"generation"`
	Locale     string         `json:"locale"`
	Settings   *settings      `json:"settings"`
	Me         *Person        `json:"me"`
	People     []*Person      `json:"people"`
	Chats      []*chatView    `json:"chats"`
	Recent     []*messageView `json:"recent"`
}

type chatView struct {
	Chat
	Listed bool         `json:"listed"`
	Rank   int          `json:"rank"`
	Count  int          `json:"count"`
	Last   *messageView `json:"last,omitempty"`
	// Newest is the chat's own time, which a message that comes late does not turn back.
	Newest int64 `json:"newest,omitempty"`
}

// messageView hides the fields of Message that carry a file's bytes.
type messageView struct {
	Message
	File     *File          `json:"file,omitempty"`
	Album    []*messageView `json:"album,omitempty"`
	ChatID   string         `json:"chatId"`
	Position int            `json:"position"`
	Unix     int64          `json:"unix"`
	Quoted   *messageView   `json:"quoted,omitempty"`
}

func (m *message) view() *messageView {
	view := m.viewWithoutQuote()
	if m.ReplyTo != "" {
		view.Quoted = m.chat.byID[m.ReplyTo].viewWithoutQuote()
	}
	return view
}

func (m *message) viewWithoutQuote() *messageView {
	view := &messageView{Message: m.Message, ChatID: m.chat.ID, Position: m.position, Unix: m.Time.Unix()}
	if m.File != nil {
		view.File = &File{Name: m.File.Name, MimeType: m.File.MimeType, Size: m.File.Size, Digest: m.File.Digest}
	}
	for _, picture := range m.pictures {
		view.Album = append(view.Album, picture.view())
	}
	return view
}

func (c *chat) view() *chatView {
	view := &chatView{Chat: c.Chat, Listed: c.listed, Rank: c.rank, Count: len(c.log)}
	if len(c.log) > 0 {
		view.Last = c.log[len(c.log)-1].view()
	}
	const mostLate = 100
	for _, m := range c.log[max(0, len(c.log)-mostLate):] {
		view.Newest = max(view.Newest, m.Time.Unix())
	}
	return view
}

// between returns the messages from one position up to another that this device has.
func (c *chat) between(from, to int) []*messageView {
	views := []*messageView{}
	for i := max(from, c.OnPhone, 0); i < min(to, len(c.log)); i++ {
		views = append(views, c.log[i].view())
	}
	return views
}

func (w *world) settings() *settings { return &settings{Window: w.window, Faults: w.faults} }

func (w *world) snapshot() *snapshot {
	s := &snapshot{
		Epoch: w.epoch, Generation: w.generation, Locale: w.locale, Settings: w.settings(),
		Me: w.me, People: slices.Clone(w.people), Chats: []*chatView{}, Recent: []*messageView{},
	}
	for _, c := range w.chats {
		s.Chats = append(s.Chats, c.view())
		s.Recent = append(s.Recent, c.between(len(c.log)-w.faults.HeldAtStart, len(c.log))...)
	}
	return s
}

func (w *world) search(query string) []*messageView {
	hits := []*messageView{}
	query = strings.ToLower(query)
	for _, c := range w.inListOrder() {
		for i := len(c.log) - 1; i >= max(c.OnPhone, 0) && len(hits) < maxSearchHits; i-- {
			if m := c.log[i]; m.Kind != KindSystem && strings.Contains(strings.ToLower(m.Text), query) {
				hits = append(hits, m.view())
			}
		}
	}
	return hits
}

func (w *world) publish(e event) {
	if w.page != nil {
		w.page.enqueue(e)
	}
}

func (w *world) publishChat(c *chat) {
	if w.page != nil && w.chatsByID[c.ID] != nil {
		w.publish(event{Kind: "chat", Chat: c.view()})
	}
}
