package daypage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// extraNotes words what a message has beside its text, as Markdown. Mentions and
// the people of a notice are in the text already.
func extraNotes(extra archive.Extra, zone *time.Location) (notes []string) {
	add := func(label string, parts ...string) {
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		notes = append(notes, strings.TrimSuffix(label+": "+inline(strings.Join(parts, ", ")), ": "))
	}
	if extra.Voice {
		add("voice note")
	}
	if extra.Duration > 0 {
		add(fmt.Sprintf("%d:%02d", extra.Duration/60, extra.Duration%60))
	}
	if file := extra.File; file != nil {
		if path, valid := archive.FilePath(file.SHA256); valid && file.Kept() {
			add("[file](../" + path + ")")
		} else {
			add("file not kept", string(file.State))
		}
	}
	if extra.Transcript != nil {
		add("transcript", cmp.Or(extra.Transcript.Text, "no words"))
	}
	if extra.Poll != nil {
		for _, option := range extra.Poll.Options {
			add(fmt.Sprintf("%d for %s", option.Votes, inline(option.Name)), slices.Clone(option.Voters)...)
		}
	}
	if event := extra.Event; event != nil {
		add(onlyIf(event.Canceled, "canceled ")+"event", event.Name, moment("from", event.Start, zone), moment("until", event.End, zone),
			event.Place, event.Link, event.Description)
	}
	if place := extra.Location; place != nil {
		add(onlyIf(place.Live, "live ")+"place", place.Name, place.Address,
			onlyIf(place.Latitude != 0 || place.Longitude != 0, fmt.Sprintf("%g %g", place.Latitude, place.Longitude)))
	}
	for _, contact := range extra.Contacts {
		add("contact", append([]string{contact.Name}, contact.Numbers...)...)
	}
	return notes
}

func moment(word string, ts int64, zone *time.Location) string {
	return onlyIf(ts != 0, word+time.Unix(ts, 0).In(zone).Format(" 2006-01-02 15:04"))
}

func onlyIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
