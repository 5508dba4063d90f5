package standin

import (
	"fmt"
	"time"
)

// report is the page's account of something that was done in the window.
// Its kind is an Action's kind, or one of the others that apply handles.
type report struct {
	Kind      string   `json:"kind"`
	ChatID    string   `json:"chatId"`
	MessageID string   `json:"messageId"`
	Value     string   `json:"value"`
	Mentions  []string `json:"mentions"`
	Upload    *struct {
		Kind     string `json:"kind"`
		Name     string `json:"name"`
		MimeType string `json:"mimeType"`
		Path     string `json:"path"`
		SHA256   string `json:"sha256"`
	} `json:"upload"`
}

func (w *world) apply(r report) error {
	switch r.Kind {
	case "error":
		w.pageErrors = append(w.pageErrors, r.Value)
	case "close":
		w.openChat = ""
	case "attach":
		w.attached = append(w.attached, r.Value)
	case "detach":
		w.attached = nil
	case "dismiss":
		w.window.Dialog = false
	case "use-here":
		w.window.State = StateReady
	case "filter":
		w.window.Filter = r.Value
	default:
		if r.ChatID == "" {
			w.actions = append(w.actions, Action{Kind: r.Kind, Value: r.Value, Time: time.Now()})
			return nil
		}
		c, err := w.chat(r.ChatID)
		if err != nil {
			return err
		}
		return w.applyToChat(c, r)
	}
	return nil
}

func (w *world) applyToChat(c *chat, r report) error {
	record := func(kind string) {
		w.actions = append(w.actions, Action{
			Kind: kind, ChatID: c.ID, ChatName: c.Name, MessageID: r.MessageID, Value: r.Value, Time: time.Now(),
		})
	}
	switch r.Kind {
	case "draft":
		c.Draft = r.Value
		return nil
	case "send":
		m := Message{Text: r.Value, ReplyTo: r.MessageID, Mentions: r.Mentions}
		if r.Upload == nil {
			return w.send(c, m, "")
		}
		m.Kind, m.File = r.Upload.Kind, &File{Name: r.Upload.Name, MimeType: r.Upload.MimeType, Path: r.Upload.Path}
		return w.send(c, m, r.Upload.SHA256)
	case ActionOpen, ActionRead:
		if r.Kind == ActionOpen {
			w.openChat = c.ID
			record(ActionOpen)
		}
		if c.Unread > 0 || c.MarkedUnread {
			record(ActionRead)
		}
		c.Unread, c.MarkedUnread = 0, false
	case ActionMarkUnread:
		c.MarkedUnread = true
		record(r.Kind)
	case ActionPin:
		c.Pinned = r.Value != Off
		record(r.Kind)
	case ActionMute:
		c.Muted = r.Value != Off
		record(r.Kind)
	case ActionArchive:
		c.Archived, c.Pinned = r.Value != Off, false
		record(r.Kind)
	case ActionEdit, ActionRevoke, reportForward:
		return w.applyToMessage(c, r)
	case ActionFetchPhone:
		c.OnPhone, c.Top = 0, TopStart
		record(r.Kind)
	case ActionReact:
		m, err := w.message(c.ID, r.MessageID)
		if err != nil {
			return err
		}
		w.react(m, Reaction{Emoji: r.Value, FromMe: true})
		record(r.Kind)
	case ActionFetch, ActionReupload:
		record(r.Kind)
		return nil
	case ActionPlay, ActionVote, ActionMicrophone, ActionDownload, ActionViewPDF, ActionDangerous:
		record(r.Kind)
	default:
		return fmt.Errorf("the page reported %q, which is unknown", r.Kind)
	}
	w.publishChat(c)
	return nil
}
