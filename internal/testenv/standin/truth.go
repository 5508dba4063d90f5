package standin

import (
	"slices"
	"time"
)

// Truth is what really happened in the window, whatever the product reports.
type Truth struct {
	Sent     []Sent      `json:"sent"`
	Actions  []Action    `json:"actions"`
	Chats    []ChatTruth `json:"chats"`    // in the list's order, archived ones included
	OpenChat string      `json:"openChat"` // an ID, or empty
	// Attached has the names of the files that wait in the preview.
	Attached []string `json:"attached"`
	// PageErrors are uncaught exceptions in the page's main world.
	PageErrors []string `json:"pageErrors"`
}

// Sent is a message that left through the window.
type Sent struct {
	ChatID    string    `json:"chatId"`
	ChatName  string    `json:"chatName"`
	MessageID string    `json:"messageId"`
	DataID    string    `json:"dataId"`
	Kind      string    `json:"kind"`
	Text      string    `json:"text"` // or the file's caption
	QuotedID  string    `json:"quotedId,omitempty"`
	FileName  string    `json:"fileName,omitempty"`
	SHA256    string    `json:"sha256,omitempty"`
	Mentions  string    `json:"mentions,omitempty"` // the IDs of those who are notified, with spaces between
	Time      time.Time `json:"time"`
	// ForwardedID is the message that this one is a copy of.
	ForwardedID string `json:"forwardedId,omitempty"`
}

// The kinds of Action.
const (
	ActionOpen       = "open" // Value is "user" after UserOpen, and "forward" when a forward has opened its target
	ActionRead       = "read" // an unread chat became read
	ActionMarkUnread = "mark-unread"
	ActionReact      = "react"   // Value is the emoji, or empty when it was taken back
	ActionEdit       = "edit"    // Value is the new text
	ActionRevoke     = "revoke"  // deleted for everyone
	ActionPin        = "pin"     // Value is On or Off
	ActionMute       = "mute"    // Value is On (for always), Off, or hours such as 8h
	ActionArchive    = "archive" // Value is On or Off
	ActionLookUp     = "look-up" // the server was asked about the number in Value
	ActionPlay       = "play"
	ActionVote       = "vote" // Value is the option
	ActionMicrophone = "microphone"
	ActionDownload   = "download"
	ActionFetch      = "fetch"    // the download manager asked the server for a file
	ActionReupload   = "reupload" // the phone was asked to upload a file again
	ActionViewPDF    = "view-pdf"
	ActionFetchPhone = "fetch-from-phone"
	ActionDangerous  = "dangerous" // Value names the item: delete-for-me, block, log-out, …
)

// The values of an Action that switches something.
const (
	On  = "on"
	Off = "off"
)

// Action is something other than a send that was done in the window.
type Action struct {
	Kind      string    `json:"kind"`
	ChatID    string    `json:"chatId,omitempty"`
	ChatName  string    `json:"chatName,omitempty"`
	MessageID string    `json:"messageId,omitempty"`
	Value     string    `json:"value,omitempty"`
	Time      time.Time `json:"time"`
}

// ChatTruth is a chat's present state.
type ChatTruth struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Unread       int    `json:"unread"`
	MarkedUnread bool   `json:"markedUnread"`
	Archived     bool   `json:"archived"`
	Pinned       bool   `json:"pinned"`
	Muted        bool   `json:"muted"`
	Draft        string `json:"draft"` // with each mention as an ID between two U+200B
	Messages     int    `json:"messages"`
}

// Did returns the actions of one kind, oldest first.
func (t Truth) Did(kind string) []Action {
	var found []Action
	for _, action := range t.Actions {
		if action.Kind == kind {
			found = append(found, action)
		}
	}
	return found
}

// Chat returns the first chat with this ID or name. It panics when there is
// none, since a zero value would pass a test for "no draft".
func (t Truth) Chat(ref string) ChatTruth {
	at := slices.IndexFunc(t.Chats, func(c ChatTruth) bool { return c.ID == ref || c.Name == ref })
	if at < 0 {
		panic("the stand-in has no chat " + ref)
	}
	return t.Chats[at]
}

func (w *world) truth() Truth {
	truth := Truth{
		Sent: append([]Sent{}, w.sent...), Actions: append([]Action{}, w.actions...),
		Chats: []ChatTruth{}, OpenChat: w.openChat, Attached: append([]string{}, w.attached...), PageErrors: append([]string{}, w.pageErrors...),
	}
	for _, c := range w.inListOrder() {
		if c.listed || c.Draft != "" {
			truth.Chats = append(truth.Chats, ChatTruth{
				ID: c.ID, Name: c.Name, Unread: c.Unread, MarkedUnread: c.MarkedUnread,
				Archived: c.Archived, Pinned: c.Pinned, Muted: c.Muted, Draft: c.Draft, Messages: len(c.log),
			})
		}
	}
	return truth
}
