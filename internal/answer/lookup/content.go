package lookup

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// Texts returns all that a search looks at in the message.
func (m Message) Texts() []string {
	return search.TextsOf(&archive.Record{Body: m.Text, Filename: m.Filename, Extra: m.Extra})
}

// Transcribed reports whether Content has words that a model heard, and nobody wrote.
func (m Message) Transcribed() bool { return m.Transcript != nil && m.Transcript.Text != "" }

// Content is the text with what the message holds beside it, such as a
// transcript or a poll's options. It adds no word of any language.
func (m Message) Content() string {
	parts := []string{m.Text}
	if m.Transcript != nil {
		parts = append(parts, m.Transcript.Text)
	}
	if m.Poll != nil && len(m.Poll.Options) > 0 {
		// The text may list the options already, without their votes.
		parts[0], _, _ = strings.Cut(m.Text, "\n- "+m.Poll.Options[0].Name)
		for _, option := range m.Poll.Options {
			parts = append(parts, fmt.Sprintf("%s (%d)", option.Name, option.Votes))
		}
	}
	if event := m.Event; event != nil {
		parts = append(parts, event.Name)
		if event.Start != 0 {
			parts = append(parts, time.Unix(event.Start, 0).In(m.zone).Format(minuteLayout))
		}
		parts = append(parts, event.Place, event.Description, event.Link)
	}
	if place := m.Location; place != nil {
		parts = append(parts, place.Name, place.Address)
		if place.Latitude != 0 || place.Longitude != 0 {
			parts = append(parts, fmt.Sprintf("%.5f, %.5f", place.Latitude, place.Longitude))
		}
	}
	for _, contact := range m.Contacts {
		parts = append(parts, strings.TrimSpace(contact.Name+" "+strings.Join(contact.Numbers, ", ")))
	}
	text := parts[0]
	parts = append(parts[:1], slices.DeleteFunc(parts[1:], func(part string) bool { return strings.Contains(text, part) })...)
	return strings.TrimPrefix(strings.Join(parts, " · "), " · ")
}

// CutDetails shortens each text of Extra to about size bytes, and each list in
// proportion. It reports whether that changed anything.
func (m *Message) CutDetails(size int) bool {
	const bytesPerEntry = 25
	cut := clipped(reflect.ValueOf(m.Extra), size, max(size/bytesPerEntry, 1)).Interface().(archive.Extra)
	changed := !reflect.DeepEqual(cut, m.Extra)
	m.Extra, m.DetailsCut = cut, cmp.Or(m.DetailsCut, changed)
	return changed
}

// clipped returns a bounded copy, because the values of an Extra are shared.
func clipped(value reflect.Value, size, entries int) reflect.Value {
	result := reflect.New(value.Type()).Elem()
	switch kind := value.Kind(); {
	case value.IsZero():
	case kind == reflect.String:
		result.SetString(Clip(value.String(), size))
	case kind == reflect.Pointer:
		result.Set(clipped(value.Elem(), size, entries).Addr())
	case kind == reflect.Slice:
		for i := range min(value.Len(), entries) {
			result.Set(reflect.Append(result, clipped(value.Index(i), size, entries)))
		}
	case kind == reflect.Struct:
		for i := range value.NumField() {
			result.Field(i).Set(clipped(value.Field(i), size, entries))
		}
	default:
		result.Set(value)
	}
	return result
}
