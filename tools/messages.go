package tools

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// Messages is the result of read_messages, and of wait_for_message in one chat.
type Messages struct {
	Chat     string             `json:"chat"`
	Count    int                `json:"count"`
	Source   store.Source       `json:"source"`
	TimedOut *bool              `json:"timedOut,omitempty"`
	Meta     *ReadMeta          `json:"meta,omitempty"`
	Warning  string             `json:"warning,omitempty"`
	Notice   string             `json:"notice"`
	Messages []whatsapp.Message `json:"messages"`
}

// ReadMeta says how far back a read went.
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
	// Source is empty in the lists that the first release stored.
	Source store.Source
	Meta   ReadMeta
	// Asked is what the caller named the chat by, and Aliases are its ids.
	Asked   string
	Aliases []string
}

// allows checks that stored records are of the chat that was asked for, and may still be read.
func (h readHeading) allows(asked string, policy access.Policy) error {
	if len(chatname.Match(asked, append([]string{h.Chat, h.Asked}, h.Aliases...))) == 0 || !policy.CanRead(append([]string{h.Chat}, h.Aliases...)...) {
		return failure.New(failure.InvalidArgument, "The cursor is not one for %q. Repeat the call without it.", asked)
	}
	return nil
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

type readArguments struct {
	chatArguments
	Limit    int
	Since    string
	BeforeTS *int64
	Older    *int
	Cursor   string
}

func (t windowTools) readMessages() Tool {
	return Tool{
		Name: "read_messages", Title: "Read messages", Effect: Opens,
		Description: "Use it to open a chat and read its newest messages, oldest first. Sends read receipts; find_messages does not. " +
			"With since, beforeTs or older it returns the oldest `limit` of that range, and meta.nextCursor the next. " +
			"meta.stoppedBy top is the start of this device's history; no-progress means try again.",
		Schema: takes(inChat(
			integer("limit", 1, whatsapp.MaxScan, "").byDefault(20),
			text("since", maxIDLength, "2026-03-14 [18:30], today or yesterday."),
			// Milliseconds pass the schema, to get an error that says what is wrong.
			integer("beforeTs", 0, 1000*latestSecond, "Go back until a message from this time or earlier, in Unix seconds."),
			integer("older", 1, whatsapp.MaxScan, "Scan at most this many messages, counted from the newest."),
			cursorParameter(),
		)...),
		run: handle(t.read),
	}
}

// goal returns how many messages to scan at most, and the time that ends the scan.
func (a readArguments) goal(now time.Time) (count int, beforeTS *int64, _ error) {
	period, err := lookup.ParsePeriod(a.Since, "", now)
	beforeTS = a.BeforeTS
	switch {
	case err != nil:
		return 0, nil, err
	case nullable.Value(beforeTS) > latestSecond:
		return 0, nil, failure.New(failure.InvalidArgument, "beforeTs is in milliseconds. Give Unix seconds (%d), or a date as since.", *beforeTS/1000)
	case !period.Since.IsZero() && beforeTS != nil:
		return 0, nil, failure.New(failure.InvalidArgument, "Give since or beforeTs, not both.")
	case !period.Since.IsZero():
		beforeTS = new(period.Since.Unix() - 1)
	}
	switch {
	case a.Older != nil:
		return *a.Older, beforeTS, nil
	case beforeTS != nil:
		return whatsapp.MaxScan, beforeTS, nil
	}
	return a.Limit, nil, nil
}

func (t windowTools) read(ctx context.Context, a readArguments) (any, error) {
	count, beforeTS, err := a.goal(time.Now())
	if err != nil {
		return nil, err
	}
	result, meta, err := t.pageOfMessages(ctx, a.chatArguments, a.Cursor, a.Limit, func() (readHeading, []whatsapp.Message, error) {
		read, err := t.client.Read(ctx, a.address(), count, beforeTS)
		t.client.NoteShown(read)
		// The scan ends with a message from before the time, and passes those that came late. Only beforeTs asks for them.
		if a.BeforeTS == nil && beforeTS != nil {
			read.Messages = slices.DeleteFunc(read.Messages, func(m whatsapp.Message) bool { return m.TS != nil && *m.TS <= *beforeTS })
		}
		return readHeading{Chat: read.Chat, Aliases: read.Aliases, Source: read.Source, Meta: ReadMeta{
			ScannedCount: len(read.Messages), ReachedTop: read.StoppedBy == paging.Top, StoppedBy: read.StoppedBy,
			BeforeTS: a.BeforeTS, Older: a.Older, MoreOnPhone: read.MoreOnPhone,
		}}, read.Messages, err
	})
	if beforeTS != nil || a.Older != nil || a.Cursor != "" {
		result.Meta = &meta
	}
	if meta.StoppedBy == paging.NoProgress {
		result.Warning = "WhatsApp stopped loading history and did not say that it had ended, so older messages may exist."
	}
	return result, err
}

// pageOfMessages sets Meta only if there is a cursor to give.
func (t windowTools) pageOfMessages(ctx context.Context, chat chatArguments, from string, limit int, read func() (readHeading, []whatsapp.Message, error)) (Messages, ReadMeta, error) {
	var served readHeading
	result, err := paged(ctx, t.cursorDir(), from, limit,
		func() (readHeading, []storedMessage, error) {
			heading, messages, err := read()
			heading.Asked = chat.Chat
			stored := make([]storedMessage, len(messages))
			for i, message := range messages {
				stored[i] = storedMessage{message, message.Handle}
			}
			return heading, stored, err
		},
		func(heading readHeading, page []storedMessage, next string) Messages {
			served = heading
			heading.Meta.NextCursor = nullable.UnlessZero(next)
			result := Messages{Chat: heading.Chat, Count: len(page), Source: cmp.Or(heading.Source, store.FromRows), Meta: &heading.Meta, Notice: untrusted, Messages: make([]whatsapp.Message, len(page))}
			for i, stored := range page {
				result.Messages[i] = stored.message()
			}
			return result
		})
	if err == nil && from != "" {
		err = served.allows(chat.Chat, t.settings.Access.Policy())
	}
	meta := nullable.Value(result.Meta)
	if meta.NextCursor == nil {
		result.Meta = nil
	}
	return result, meta, err
}

const defaultWaitSeconds, maxWaitSeconds = 45, 3600

func (t windowTools) waitForMessage() Tool {
	type arguments struct {
		chatArguments
		AfterID        string
		TimeoutSeconds int
	}
	return Tool{
		Name: "wait_for_message", Title: "Wait for a message", Effect: Opens,
		Description: "Use it to wait for a reply. With chat it returns the messages since your last send, read or wait there; " +
			"without, the chats that got one. Marks nothing read unless source is rows. timedOut is no error.",
		Schema: takes(chatName(),
			text("afterId", maxIDLength, "Return what came after this message, even if it has come already."),
			integer("timeoutSeconds", 1, maxWaitSeconds, "").byDefault(defaultWaitSeconds), chatRef()),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			timeout := time.Duration(a.TimeoutSeconds) * time.Second
			if clientOf(ctx).endsLongCalls {
				// A wait that outlived its call could take a message that nobody is then shown.
				timeout = min(timeout, defaultWaitSeconds*time.Second)
			}
			if a.Chat == "" && (a.AfterID != "" || a.ChatRef != "") {
				return nil, failure.New(failure.InvalidArgument, "afterId and chatRef need chat.")
			}
			if a.Chat == "" {
				chats, source, err := t.client.AwaitAny(ctx, timeout)
				return Chats{Count: len(chats), Source: source, TimedOut: new(len(chats) == 0), Notice: untrusted, Chats: append([]whatsapp.Chat{}, chats...)}, err
			}
			result, _, err := t.pageOfMessages(ctx, a.chatArguments, "", whatsapp.MaxScan, func() (readHeading, []whatsapp.Message, error) {
				read, err := t.client.AwaitIn(ctx, a.address(), a.AfterID, timeout)
				return readHeading{Chat: read.Chat, Aliases: read.Aliases, Source: read.Source, Meta: ReadMeta{ScannedCount: len(read.Messages), StoppedBy: read.StoppedBy}}, read.Messages, err
			})
			result.TimedOut = new(result.Count == 0)
			return result, err
		}),
	}
}
