package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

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
