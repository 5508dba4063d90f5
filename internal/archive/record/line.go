package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// fields is a Record without its JSON methods.
type fields Record

// MarshalJSON writes the record as its line in a day file.
func (r Record) MarshalJSON() ([]byte, error) {
	body := &r.Body
	if r.Deleted {
		body = orNull(body)
	}
	// These nine shadow the record's own fields, so that empty text is written as null.
	return printable.JSON(struct {
		TS         int64   `json:"ts"`
		ChatID     *string `json:"chatId"`
		GroupName  *string `json:"groupName"`
		SenderID   *string `json:"senderId"`
		SenderName *string `json:"senderName"`
		Body       *string `json:"body"`
		Media      *string `json:"media"`
		FromMe     *bool   `json:"fromMe"`
		MsgID      *string `json:"msgId"`
		*fields
	}{
		r.TS, orNull(&r.ChatID), orNull(&r.GroupName), orNull(&r.SenderID), orNull(&r.SenderName),
		body, orNull(&r.Media), r.FromMe, orNull(&r.MsgID), (*fields)(&r),
	})
}

func orNull(text *string) *string {
	if *text == "" {
		return nil
	}
	return text
}

// LastTS is the end of the year 9000. It keeps out times in milliseconds.
const LastTS = 221_877_000_000

// CheckTS refuses a number that is not a time in Unix seconds.
func CheckTS(ts int64) error {
	if ts <= 0 || ts > LastTS {
		return fmt.Errorf("ts %d is not a time in Unix seconds", ts)
	}
	return nil
}

// UnmarshalJSON reads a line of a day file.
func (r *Record) UnmarshalJSON(data []byte) error {
	*r, data = Record{}, bytes.TrimPrefix(data, []byte("\uFEFF"))
	err := json.Unmarshal(data, (*fields)(r))
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		err = r.readLoosely(data)
	}
	return cmp.Or(err, CheckTS(r.TS))
}

// readLoosely keeps a message whose line has a field of the wrong type, as other
// programs write them. A number may have a point or quotes. Any other such field
// counts as unknown, except the body, which must be text.
func (r *Record) readLoosely(data []byte) error {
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
	if _, isBool := loose.FromMe.(bool); !isBool {
		r.FromMe = nil
	}
	if r.ReplyTo != nil && *r.ReplyTo == (Quote{}) {
		r.ReplyTo = nil
	}
	// Another program may use the name of one of these fields for something else.
	if r.Extra = (Extra{}); json.Unmarshal(data, &r.Extra) != nil {
		r.Extra = Extra{}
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

// wholeNumber returns 0 for a number that is missing or out of range.
func wholeNumber(number json.Number) int64 {
	if value, err := number.Float64(); err == nil && value > 0 && value <= LastTS {
		return int64(value)
	}
	return 0
}
