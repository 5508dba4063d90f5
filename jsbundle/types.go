package jsbundle

// These types mirror js/types.ts, which describes each field.

// The values of WindowView.State.
const (
	StateReady     = "ready"
	StateLogin     = "login"
	StateLoading   = "loading"
	StateLocked    = "locked"
	StateElsewhere = "elsewhere"
	StateCrashed   = "crashed"
	StateUnknown   = "unknown"
)

// WindowView is the state of the whole window.
type WindowView struct {
	State    string  `json:"state"`
	URL      string  `json:"url"`
	Hidden   bool    `json:"hidden"`
	Offline  bool    `json:"offline"`
	Dialog   bool    `json:"dialog"`
	OpenChat *string `json:"openChat"`
	ChatID   *string `json:"chatId"`
}

// Scroll is a scroller's position, in pixels.
type Scroll struct {
	Top      float64 `json:"top"`
	Height   float64 `json:"height"`
	Viewport float64 `json:"viewport"`
}

// ChatRow is a row of the side pane.
type ChatRow struct {
	Kind        string  `json:"kind"`
	Offset      float64 `json:"offset"`
	Height      float64 `json:"height"`
	Name        string  `json:"name"`
	LastMessage *string `json:"lastMessage"`
	Draft       *string `json:"draft,omitempty"`
	Time        *string `json:"time"`
	Unread      int     `json:"unread"`
	Community   *string `json:"community"`
	Avatar      *string `json:"avatar"`
	Selected    bool    `json:"selected"`
}

// ListView is the rendered part of the side pane.
type ListView struct {
	Kind        string    `json:"kind"`
	Rows        []ChatRow `json:"rows"`
	Extent      float64   `json:"extent"`
	Scroll      Scroll    `json:"scroll"`
	Query       string    `json:"query"`
	Searching   bool      `json:"searching"`
	Filter      int       `json:"filter"`
	Notice      string    `json:"notice,omitempty"`
	HasArchived bool      `json:"hasArchived"`
}

// Quote is the message that a reply answers.
type Quote struct {
	Author *string `json:"author"`
	Text   *string `json:"text"`
}

// Message is the contract's record. What the page does not tell is nil.
type Message struct {
	ID        string   `json:"id"`
	Author    *string  `json:"author"`
	Text      *string  `json:"text"`
	Time      *string  `json:"time"`
	Date      *string  `json:"date"`
	TS        *int64   `json:"ts"`
	Direction *string  `json:"direction"`
	Type      string   `json:"type"`
	Filename  string   `json:"filename,omitempty"`
	Options   []string `json:"options,omitempty"`
	ReplyTo   *Quote   `json:"replyTo,omitempty"`
	Forwarded bool     `json:"forwarded,omitempty"`
	Edited    bool     `json:"edited,omitempty"`
	Reactions []string `json:"reactions,omitempty"`
	Status    string   `json:"status,omitempty"`
	Album     int      `json:"album,omitempty"`
}

// MessageRow is a mounted row of the conversation.
type MessageRow struct {
	ID           string   `json:"id"`
	BareID       string   `json:"bareId"`
	Message      *Message `json:"message"`
	Y            float64  `json:"y"`
	Height       float64  `json:"height"`
	Truncated    bool     `json:"truncated"`
	StartsDay    bool     `json:"startsDay"`
	ContinuesRun bool     `json:"continuesRun"`
	Album        int      `json:"album,omitempty"`
}

// ConversationView is the mounted part of the open chat.
type ConversationView struct {
	Title  string       `json:"title"`
	ChatID *string      `json:"chatId"`
	Rows   []MessageRow `json:"rows"`
	Scroll Scroll       `json:"scroll"`
	Top    string       `json:"top"`
}

// Chat is the contract's record.
type Chat struct {
	Name        string  `json:"name"`
	LastMessage *string `json:"lastMessage"`
	Time        *string `json:"time"`
	Unread      int     `json:"unread"`
}

// Extract is all that a saved page shows.
type Extract struct {
	State    string    `json:"state"`
	OpenChat *string   `json:"openChat"`
	Draft    *string   `json:"draft"`
	Chats    []Chat    `json:"chats"`
	Messages []Message `json:"messages"`
}
