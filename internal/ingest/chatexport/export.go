// Package chatexport reads the files that WhatsApp's "Export chat" makes, on
// Android, iPhone and WhatsApp Web, in any language. It streams: Inspect reads a file once to
// learn its format, and each Entries call reads it again.
package chatexport

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// Entry is a message or a notice.
type Entry struct {
	// Line is where it starts in the file.
	Line int
	// TS is its time in Unix seconds. Android gives only the minute.
	TS int64
	// Written is what follows the time, up to a note that it was edited.
	Written string
	// Sender is empty for a notice, for a name of invisible characters, and where Mine stands for it.
	Sender string
	// Body is the text or the caption, without the phone's placeholders.
	Body string
	// Media is empty for text, else image, video, audio, document, sticker,
	// poll, event, location, contact or unknown.
	Media    string
	Filename string
	// Attachment is set if the entry says that its file is in the export.
	Attachment string
	// Extra is nil for most entries.
	Extra *record.Extra
	Doubt Doubt

	Notice, Deleted, Edited, Forwarded bool
	// Mine marks the user's own message. Only WhatsApp Web tells.
	Mine bool
	// Pending marks a message that the phone was still waiting for.
	Pending bool
	// Album marks the heading of an album. It is no message: each picture has its own entry.
	Album bool
}

func (e *Entry) extra() *record.Extra {
	if e.Extra == nil {
		e.Extra = &record.Extra{}
	}
	return e.Extra
}

// Options give what a file does not say.
type Options struct {
	// Zone is the zone that the phone was in.
	Zone *time.Location
	// Order may be empty.
	Order DateOrder
	// Now rules out readings that would put messages in the future.
	Now time.Time
}

// Export is a source whose format is known.
type Export struct {
	Order DateOrder
	// Warnings describe the lines that were left out, joined or changed.
	Warnings []string

	source   *Source
	zone     *time.Location
	first    header
	calendar calendar
	style    style
	webTitle string
}

// Inspect works out the layout from the first entry, and the order of day and
// month from the whole file.
func Inspect(ctx context.Context, source *Source, options Options) (*Export, error) {
	var s survey
	err := source.eachLine(ctx, "Checking the dates", s.add)
	if s.order == nil && (err == nil || errors.Is(err, errNoEntries)) {
		if s.firstText == "" {
			return nil, fmt.Errorf("%w: the file is empty", errNoEntries)
		}
		if strings.HasPrefix(s.firstText, webTitle) {
			return nil, errors.New("this is WhatsApp Web's Markdown copy of a chat, which is not read; import the zip file with chat.txt in it, or export from the phone")
		}
		return nil, fmt.Errorf(`%w: no line starts with a date and time as in "14/03/24, 21:05 - " or "[14/03/24, 21:05:09] "; the first is %q`, errNoEntries, s.firstText)
	}
	if err != nil {
		return nil, err
	}
	if s.notUTF8.count > 0 && !s.sawUTF8 {
		return nil, fmt.Errorf("line %d is not UTF-8, so the file was saved again in another encoding; import the original, or save it as UTF-8", s.notUTF8.first)
	}
	title, err := source.webTitle()
	if err != nil {
		return nil, err
	}
	if s.settleStyle(title != ""); s.style.web && options.Order == "" && s.order.fits(MDY) {
		options.Order = MDY
	}
	chosen, err := s.order.choose(options.Order, options.Now)
	if err != nil {
		return nil, err
	}
	if chosen.calendar.hijri {
		return nil, fmt.Errorf("the dates are in the Islamic calendar (%s), whose months start on different days in different countries; set the phone to the Gregorian calendar and export again", s.order.first)
	}
	return &Export{Order: chosen.order, Warnings: s.warnings(chosen), source: source, zone: options.Zone, first: s.first, calendar: chosen.calendar, style: s.style, webTitle: title}, nil
}

// Entries calls visit with each entry in the file's order, and stops at its
// first error. activity labels the progress reports.
func (e *Export) Entries(ctx context.Context, activity string, visit func(Entry) error) error {
	var (
		times  = clock{zone: e.zone}
		entry  Entry
		marked bool
		text   []byte
	)
	flush := func() error {
		if entry.Line == 0 {
			return nil
		}
		content := string(bytes.TrimRightFunc(text, func(r rune) bool { return r == '\n' || r == ' ' || r == '\t' }))
		if !utf8.ValidString(content) {
			content = strings.ToValidUTF8(content, "\uFFFD")
		}
		e.style.fill(&entry, content, marked)
		return visit(entry)
	}
	err := e.source.eachLine(ctx, activity, func(line []byte, number int) error {
		h, isHeader := scanHeader(line)
		day, exists := e.calendar.dayNumber(&h, e.Order)
		if !isHeader || !h.like(&e.first) || !exists {
			if entry.Line > 0 {
				text = append(append(text, '\n'), line...)
			}
			if len(text) > maxMessageBytes {
				return tooLong(number)
			}
			return nil
		}
		if err := flush(); err != nil {
			return err
		}
		entry = Entry{Line: number, TS: times.unix(day*secondsPerDay + int64(h.hour*3600+h.minute*60+h.second))}
		marked, text = h.marked, append(text[:0], line[h.length:]...)
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}
