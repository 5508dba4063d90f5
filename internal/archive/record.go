package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"strconv"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// Source says how a line came into the archive. Other programs' lines have none.
type Source string

// The sources, best informed first.
const (
	SourceTap    Source = "tap"
	SourceSweep  Source = "sweep"
	SourceImport Source = "import"
)

// MediaUnknown is an attachment whose kind the source does not tell.
const MediaUnknown = "unknown"

// Record is one message. Text that is not known is empty here and null in JSON.
type Record struct {
	// TS is when the message was first sent, in Unix seconds.
	TS         int64
	ChatID     string
	GroupName  string
	SenderID   string
	SenderName string
	// Body is the text or the caption.
	Body string
	// Media is empty for text, else image, video, audio, document, sticker,
	// poll, location, contact or MediaUnknown.
	Media  string
	FromMe *bool
	// MsgID is WhatsApp's bare message id. Use ID to tell records apart.
	MsgID string

	Filename  string
	ReplyTo   *Quote
	Forwarded bool
	// Reactions is the whole set. Offered to a Writer, nil means "not known"
	// and an empty slice means "none".
	Reactions []Reaction
	Edited    bool
	Deleted   bool
	System    bool

	// The Writer sets the rest.
	Rev     int
	Source  Source
	LocalID string
}

// ID is unique within a group and the same in every revision of a message.
func (r Record) ID() string { return cmp.Or(r.LocalID, r.MsgID) }

// Author is the best name for the sender: empty for a notice or when unknown.
func (r Record) Author() string {
	if r.SenderName == "" && r.Mine() {
		return "You"
	}
	return cmp.Or(r.SenderName, r.SenderID)
}

// Mine reports whether the user is known to have written the message.
func (r Record) Mine() bool { return r.FromMe != nil && *r.FromMe }

// ReactionCount is the number of people who reacted.
func (r Record) ReactionCount() int {
	total := 0
	for _, reaction := range r.Reactions {
		total += reaction.Count
	}
	return total
}

// Quote is the message that a reply answers, as far as it is known.
type Quote struct {
	MsgID      string `json:"msgId,omitempty"`
	SenderName string `json:"senderName,omitempty"`
	Body       string `json:"body,omitempty"`
}

// Reaction is an emoji and the number of people who chose it.
type Reaction struct {
	Emoji string `json:"emoji"`
	Count int    `json:"count"`
}

// line is a Record as it is stored.
type line struct {
	TS         int64      `json:"ts"`
	ChatID     *string    `json:"chatId"`
	GroupName  *string    `json:"groupName"`
	SenderID   *string    `json:"senderId"`
	SenderName *string    `json:"senderName"`
	Body       *string    `json:"body"`
	Media      *string    `json:"media"`
	FromMe     *bool      `json:"fromMe"`
	MsgID      *string    `json:"msgId"`
	Filename   string     `json:"filename,omitempty"`
	ReplyTo    *Quote     `json:"replyTo,omitempty"`
	Forwarded  bool       `json:"forwarded,omitempty"`
	Reactions  []Reaction `json:"reactions,omitempty"`
	Edited     bool       `json:"edited,omitempty"`
	Deleted    bool       `json:"deleted,omitempty"`
	System     bool       `json:"system,omitempty"`
	Rev        int        `json:"rev,omitempty"`
	Source     Source     `json:"source,omitempty"`
	LocalID    string     `json:"localId,omitempty"`
}

// MarshalJSON writes the record as its line in a day file.
func (r Record) MarshalJSON() ([]byte, error) { return r.encode() }

// encode spares a Writer the copy of each record that MarshalJSON makes.
func (r *Record) encode() ([]byte, error) {
	body := &r.Body
	if r.Deleted {
		body = orNull(body)
	}
	return printable.JSON(&line{
		TS: r.TS, ChatID: orNull(&r.ChatID), GroupName: orNull(&r.GroupName), SenderID: orNull(&r.SenderID),
		SenderName: orNull(&r.SenderName), Body: body, Media: orNull(&r.Media), FromMe: r.FromMe, MsgID: orNull(&r.MsgID),
		Filename: r.Filename, ReplyTo: r.ReplyTo, Forwarded: r.Forwarded, Reactions: r.Reactions,
		Edited: r.Edited, Deleted: r.Deleted, System: r.System, Rev: r.Rev, Source: r.Source, LocalID: r.LocalID,
	})
}

func orNull(text *string) *string {
	if *text == "" {
		return nil
	}
	return text
}

// lastTS is the end of the year 9000. It keeps out times in milliseconds.
const lastTS = 221_877_000_000

func checkTS(ts int64) error {
	if ts <= 0 || ts > lastTS {
		return fmt.Errorf("ts %d is not a time in Unix seconds", ts)
	}
	return nil
}

// UnmarshalJSON reads a line of a day file.
func (r *Record) UnmarshalJSON(data []byte) error {
	type fields Record // The field names equal the keys but for case.
	*r, data = Record{}, withoutBOM(data)
	err := json.Unmarshal(data, (*fields)(r))
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		err = r.takeMistyped(data)
	}
	return cmp.Or(err, checkTS(r.TS))
}

func withoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }

// takeMistyped keeps another program's idea of a field from costing the message.
// A number may have a point or quotes. Any other odd field is unknown, but for the body.
func (r *Record) takeMistyped(data []byte) error {
	var loose struct {
		TS        json.Number
		Body      string
		FromMe    any
		Reactions json.RawMessage
	}
	if err := json.Unmarshal(data, &loose); err != nil {
		return err
	}
	r.TS, r.Reactions = wholeNumber(loose.TS), nil
	if _, told := loose.FromMe.(bool); !told {
		r.FromMe = nil
	}
	if r.ReplyTo != nil && *r.ReplyTo == (Quote{}) {
		r.ReplyTo = nil
	}
	var reactions []struct {
		Emoji string
		Count json.Number
	}
	if json.Unmarshal(loose.Reactions, &reactions) == nil {
		for _, reaction := range reactions {
			if count := wholeNumber(reaction.Count); count > 0 {
				r.Reactions = append(r.Reactions, Reaction{reaction.Emoji, int(count)})
			}
		}
	}
	return nil
}

// wholeNumber is 0 for what is missing or out of range.
func wholeNumber(number json.Number) int64 {
	if value, err := number.Float64(); err == nil && value > 0 && value <= lastTS {
		return int64(value)
	}
	return 0
}

// localIDs names messages that have no id to rely on by their content and,
// among equals, their turn. The same input gives the same ids again.
type localIDs map[uint64]int

func (seen localIDs) next(r *Record) string {
	content := strconv.AppendInt(make([]byte, 0, 256), r.TS, 10)
	for _, field := range []string{r.SenderName, r.Media, r.Filename, r.Body} {
		content = append(append(content, 0), field...)
	}
	hash := fnv.New64a()
	hash.Write(content)
	sum := hash.Sum64()
	seen[sum]++
	return strconv.FormatUint(sum, 36) + "-" + strconv.Itoa(seen[sum])
}
