package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// messageLegend names the fields once, because repeating them would cost a model more than the values.
const messageLegend = "[id, time, author, text, extras?]; the date is given when it changes; the user's own have extras.out"

// maxLineBytes keeps the longest message within one reply.
const maxLineBytes = 40_000

type messageExtras struct {
	Out       any             `json:"out,omitempty"`
	Type      string          `json:"type,omitempty"`
	Filename  string          `json:"filename,omitempty"`
	Album     int             `json:"album,omitempty"`
	ReplyTo   *jsbundle.Quote `json:"replyTo,omitempty"`
	Forwarded bool            `json:"forwarded,omitempty"`
	Edited    bool            `json:"edited,omitempty"`
	Reactions string          `json:"reactions,omitempty"`
	Options   string          `json:"options,omitempty"`
	Cut       string          `json:"cut,omitempty"`
	Seconds   int             `json:"seconds,omitempty"`
	Voice     bool            `json:"voice,omitempty"`
	ViewOnce  bool            `json:"viewOnce,omitempty"`
	Pictures  string          `json:"pictures,omitempty"`
	Location  string          `json:"location,omitempty"`
	Event     string          `json:"event,omitempty"`
	Numbers   string          `json:"numbers,omitempty"`
}

// messageLine is a message for a model. day is the date of the line above.
func messageLine(message whatsapp.Message, day string) []any {
	var when []string
	if date := dateOf(message); date != day {
		when = append(when, date)
	}
	if message.Time != nil {
		when = append(when, *message.Time)
	}
	extras := messageExtras{
		Filename: message.Filename, Album: message.Album, Options: strings.Join(message.Options, " | "),
		Forwarded: message.Forwarded, Edited: message.Edited, Reactions: strings.Join(message.Reactions, ""),
	}
	extras.addDetails(message)
	if quote := message.ReplyTo; quote != nil {
		extras.ReplyTo = &jsbundle.Quote{Author: quote.Author, Text: asPreview(quote.Text)}
	}
	if message.Type != "text" {
		extras.Type = message.Type
	}
	if nullable.Value(message.Direction) == "out" {
		if extras.Out = message.Status; message.Status == "" {
			extras.Out = true
		}
	}
	body := message.Text
	if body != nil {
		if short, cut := cutToLine(*body); cut {
			body, extras.Cut = &short, "too long for one reply; `whatsapp-mcp read` has all of it"
		}
	}
	line := []any{message.Handle, strings.Join(when, " "), message.Author, body}
	if extras != (messageExtras{}) {
		line = append(line, extras)
	}
	return line
}

// maxVotersShown keeps a poll in a large group to one short line.
const maxVotersShown = 10

// addDetails words what only the store knows.
func (e *messageExtras) addDetails(message whatsapp.Message) {
	e.Seconds, e.Voice, e.ViewOnce, e.Pictures = message.Duration, message.Voice, message.ViewOnce, strings.Join(message.Pictures, " ")
	if poll := message.Poll; poll != nil {
		options := make([]string, len(poll.Options))
		for i, option := range poll.Options {
			if options[i] = fmt.Sprintf("%s: %d", option.Name, option.Votes); 0 < option.Votes && option.Votes <= maxVotersShown {
				options[i] += " (" + strings.Join(option.Voters, ", ") + ")"
			}
		}
		e.Options = strings.Join(options, " | ")
	}
	if place := message.Location; place != nil {
		e.Location = fmt.Sprintf("%.6f,%.6f", place.Latitude, place.Longitude)
	}
	if event := message.Event; event != nil {
		facts := []string{event.Place, event.Description}
		if event.Start != 0 {
			facts = slices.Insert(facts, 0, time.Unix(event.Start, 0).Format("2006-01-02 15:04"))
		}
		if event.Canceled {
			facts = slices.Insert(facts, 0, "canceled")
		}
		e.Event = *asPreview(new(strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " | ")))
	}
	var numbers []string
	for _, contact := range message.Contacts {
		numbers = append(numbers, contact.Numbers...)
	}
	e.Numbers = *asPreview(new(strings.Join(numbers, ", ")))
}

// cutToLine cuts text to maxLineBytes, counting bytes as JSON will write them.
func cutToLine(text string) (string, bool) {
	const longestEscape = len(`\u0000`)
	size := 0
	for i, r := range text {
		switch {
		case r == '\n' || r == '"' || r == '\\':
			size += 2
		case r < ' ' || (r >= 0x7f && r < 0xa0) || (r >= 0x2028 && r <= 0x2069):
			size += longestEscape
		default:
			size += len(string(r))
		}
		if size > maxLineBytes {
			return text[:i], true
		}
	}
	return text, false
}

func dateOf(message whatsapp.Message) string { return cmp.Or(nullable.Value(message.Date), "undated") }

func (m Messages) forModel() any {
	result := struct {
		Messages
		OldestTS *int64  `json:"oldestTs,omitempty"`
		Columns  string  `json:"columns"`
		Lines    [][]any `json:"messages"`
	}{Messages: m, Columns: messageLegend, Lines: [][]any{}}
	day := ""
	for _, message := range m.Messages {
		if result.OldestTS == nil {
			result.OldestTS = message.TS
		}
		result.Lines = append(result.Lines, messageLine(message, day))
		day = dateOf(message)
	}
	return result
}
