package tools

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
)

// Messages is the result of read_messages, and of wait_for_message in one chat.
type Messages struct {
	Chat     string             `json:"chat"`
	Count    int                `json:"count"`
	TimedOut *bool              `json:"timedOut,omitempty"`
	Meta     *ReadMeta          `json:"meta,omitempty"`
	Warning  string             `json:"warning,omitempty"`
	Notice   string             `json:"notice"`
	Messages []whatsapp.Message `json:"messages"`
}

// ReadMeta says how far a read scrolled.
type ReadMeta struct {
	ScannedCount int           `json:"scannedCount"`
	ReachedTop   bool          `json:"reachedTop"`
	StoppedBy    paging.Reason `json:"stoppedBy"`
	BeforeTS     *int64        `json:"beforeTs"`
	Older        *int          `json:"older"`
	NextCursor   *string       `json:"nextCursor"`
	MoreOnPhone  bool          `json:"moreOnPhone,omitempty"`
}

type readHeading struct {
	Chat string
	Meta ReadMeta
}

// storedMessage keeps the handle, which the contract's record leaves out.
type storedMessage struct {
	Message whatsapp.Message
	Handle  string
}

func (s storedMessage) message() whatsapp.Message {
	s.Message.Handle = s.Handle
	return s.Message
}

// latestSecond is in the year 2286. A time in milliseconds is past it.
const latestSecond = 9_999_999_999

func (t windowTools) readMessages() Tool {
	type arguments struct {
		chatArguments
		Limit    int
		BeforeTS *int64
		Older    *int
		Cursor   string
	}
	return Tool{
		Name: "read_messages", Title: "Read messages", Effect: Opens,
		Description: "Reads a chat's messages, oldest first. It opens the chat, which marks it read and sends read receipts. " +
			"By default it returns the newest `limit` messages. To go further back give beforeTs or older: it then scrolls, and returns the oldest `limit` of what it scanned; " +
			"meta.nextCursor gets the next, newer ones without scrolling. meta.stoppedBy is date, older, top (the start of the history on this device) or no-progress (history did not load; try again). " +
			"For a group's past, archive_read is faster and marks nothing read.",
		Schema: takes(inChat(
			integer("limit", 1, whatsapp.MaxScan, "How many messages to return.").byDefault(20),
			integer("beforeTs", 0, latestSecond, "Scroll back until a message from this time or earlier, in Unix seconds."),
			integer("older", 1, whatsapp.MaxScan, "Scan at most this many messages, counted from the newest."),
			cursorParameter(),
		)...),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			count := a.Limit
			if a.Older != nil {
				count = *a.Older
			} else if a.BeforeTS != nil {
				count = whatsapp.MaxScan
			}
			result, meta, err := t.pageOfMessages(ctx, a.chatArguments, a.Cursor, a.Limit, func() (readHeading, []whatsapp.Message, error) {
				read, err := t.client.Read(ctx, a.address(), count, a.BeforeTS)
				t.client.NoteShown(read)
				return readHeading{read.Chat, ReadMeta{
					ScannedCount: len(read.Messages), ReachedTop: read.StoppedBy == paging.Top, StoppedBy: read.StoppedBy,
					BeforeTS: a.BeforeTS, Older: a.Older, MoreOnPhone: read.MoreOnPhone,
				}}, read.Messages, err
			})
			if a.BeforeTS != nil || a.Older != nil || a.Cursor != "" {
				result.Meta = &meta
			}
			if meta.StoppedBy == paging.NoProgress {
				result.Warning = "WhatsApp stopped loading history and did not say that it had ended, so older messages may exist."
			}
			return result, err
		}),
	}
}

// pageOfMessages sets Meta only if there is a cursor to give.
func (t windowTools) pageOfMessages(ctx context.Context, chat chatArguments, from string, limit int, read func() (readHeading, []whatsapp.Message, error)) (Messages, ReadMeta, error) {
	result, err := paged(ctx, t.cursorDir(), from, limit,
		func() (readHeading, []storedMessage, error) {
			heading, messages, err := read()
			stored := make([]storedMessage, len(messages))
			for i, message := range messages {
				stored[i] = storedMessage{message, message.Handle}
			}
			return heading, stored, err
		},
		func(heading readHeading, page []storedMessage, next string) Messages {
			heading.Meta.NextCursor = nullable.UnlessZero(next)
			result := Messages{Chat: heading.Chat, Count: len(page), Meta: &heading.Meta, Notice: untrusted, Messages: make([]whatsapp.Message, len(page))}
			for i, stored := range page {
				result.Messages[i] = stored.message()
			}
			return result
		})
	if err == nil {
		err = t.ownCursor(chat, result.Chat)
	}
	meta := nullable.Value(result.Meta)
	if meta.NextCursor == nil {
		result.Meta = nil
	}
	return result, meta, err
}

const maxWaitSeconds = 3600

func (t windowTools) waitForMessage() Tool {
	type arguments struct {
		chatArguments
		AfterID        string
		TimeoutSeconds int
	}
	return Tool{
		Name: "wait_for_message", Title: "Wait for a message", Effect: Opens,
		Description: "Waits for the next incoming message. With chat, it opens that chat, which marks it read, and returns the new messages; " +
			"it goes on from your last send, read or wait there, so a quick reply is not missed. " +
			"Without chat, it returns the chats whose unread count rose, and opens none. When nothing comes, timedOut is true: that is not an error.",
		Schema: takes(chatName(),
			text("afterId", maxIDLength, "Return what came after this message, even if it has come already."),
			integer("timeoutSeconds", 1, maxWaitSeconds, "How long to wait.").byDefault(45), chatRef()),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			timeout := time.Duration(a.TimeoutSeconds) * time.Second
			if a.Chat == "" && (a.AfterID != "" || a.ChatRef != "") {
				return nil, failure.New(failure.InvalidArgument, "afterId and chatRef need chat.")
			}
			if a.Chat == "" {
				chats, err := t.client.AwaitAny(ctx, timeout)
				return Chats{Count: len(chats), TimedOut: new(len(chats) == 0), Notice: untrusted, Chats: append([]whatsapp.Chat{}, chats...)}, err
			}
			result, _, err := t.pageOfMessages(ctx, a.chatArguments, "", whatsapp.MaxScan, func() (readHeading, []whatsapp.Message, error) {
				messages, err := t.client.AwaitIn(ctx, a.address(), a.AfterID, timeout)
				return readHeading{a.Chat, ReadMeta{ScannedCount: len(messages), StoppedBy: paging.Date}}, messages, err
			})
			result.TimedOut = new(result.Count == 0)
			return result, err
		}),
	}
}
