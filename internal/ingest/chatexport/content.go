package chatexport

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// standIns has, for each sentence that stands in for a whole message, the name of its list.
var standIns = sync.OnceValue(func() map[string]string {
	lists := map[string]string{}
	for _, list := range []string{"deleted", "unmarked", "live", "pending"} {
		for _, phrase := range words()[list] {
			lists[phrase] = list
		}
	}
	return lists
})

// takeCommon recognises polls, events, deletions and places, which all exports write alike.
func takeCommon(entry *Entry) bool {
	body := entry.Body
	if strings.Contains(body, "\n") {
		return takePoll(entry) || takeEvent(entry)
	}
	if strings.Contains(body, mapLink) {
		return takeLocation(entry)
	}
	phrase := phraseOf(body)
	switch list := standIns()[phrase]; {
	case list == "deleted", strings.Contains(phrase, "admin") && fitsAny("moderated", phrase):
		entry.Deleted = true
	case list == "unmarked":
		entry.Media = takeKind(entry, phrase)
	case list == "live":
		entry.Media, entry.extra().Location = "location", &record.Location{Live: true}
	case list == "pending":
		entry.Media, entry.Pending = unknownMedia, true
	default:
		return false
	}
	entry.Body = ""
	return true
}

// pollOption matches "OPTION: Friday (1 vote)" in any language.
var pollOption = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^\p{Ll}:]{1,30}): (.*) \([^()\d]{0,30}(\d{1,6})[^()\d]{0,30}\)$`)
})

// takePoll reads "POLL:", the question and the options. In a language without a word
// in the list, the shape alone must show it.
func takePoll(entry *Entry) bool {
	first, rest, _ := strings.Cut(entry.Body, "\n")
	if first = strings.TrimSpace(first); !strings.HasSuffix(first, ":") || first != strings.ToUpper(first) {
		return false
	}
	lines, poll := strings.Split(plain(rest), "\n"), &record.Poll{}
	var labels []string
	for ; len(lines) > 1; lines = lines[:len(lines)-1] {
		parts := pollOption().FindStringSubmatch(strings.TrimSpace(lines[len(lines)-1]))
		if parts == nil {
			break
		}
		labels = append(labels, parts[1])
		poll.Options = append(poll.Options, record.PollOption{Name: parts[2], Votes: int(number(parts[3]))})
	}
	if !isPhrase("poll", first) && (len(labels) < 2 || len(slices.Compact(labels)) > 1) {
		return false
	}
	entry.Media, entry.Body = "poll", strings.TrimSpace(strings.Join(lines, "\n"))
	if slices.Reverse(poll.Options); len(poll.Options) > 0 {
		entry.extra().Poll = poll
	}
	return true
}

// takeEvent reads "EVENT: Picnic" and lines such as "Event Start time: 1765279800000", as Android writes them.
func takeEvent(entry *Entry) bool {
	rest, found := strings.CutPrefix(entry.Body, "EVENT: ")
	if !found {
		return false
	}
	fields := strings.SplitN(rest, "\nEvent ", 100)
	event := &record.Event{Name: strings.TrimSpace(fields[0])}
	for _, field := range fields[1:] {
		switch label, value, _ := strings.Cut(strings.TrimSpace(field), ": "); strings.ToLower(label) {
		case "start time":
			event.Start = int64(number(value) / 1000)
		case "end time":
			event.End = int64(number(value) / 1000)
		case "cancelled":
			event.Canceled = value == "true"
		case "location name":
			event.Place = value
		case "join link":
			event.Link = value
		case "description":
			event.Description = value + event.Description
		default:
			event.Description += "\nEvent " + field
		}
	}
	if record.CheckTS(event.Start) != nil {
		return false
	}
	event.Description = strings.TrimSpace(event.Description)
	entry.Media, entry.Body, entry.extra().Event = "event", event.Name, event
	return true
}

const mapLink = " https://maps.google.com/?q="

// place matches "location: LINK" and WhatsApp Web's "Name: Location: 1.5, 2.5 - LINK".
var place = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:(.*): )?([^:]+): [-\d.e]+, [-\d.e]+ -|((?:[^ ]+ ){0,2}[^ ]+):)` + regexp.QuoteMeta(mapLink) + `(?:(-?\d{1,2}(?:\.\d+)?),(-?\d{1,3}(?:\.\d+)?)\b)?\S*$`)
})

// takeLocation keeps the text, so that the link can be found and opened.
func takeLocation(entry *Entry) bool {
	parts := place().FindStringSubmatch(plain(entry.Body))
	if parts == nil {
		return false
	}
	entry.Media, entry.Body = "location", parts[0]
	if parts[4] != "" {
		entry.extra().Location = &record.Location{Latitude: number(parts[4]), Longitude: number(parts[5]), Name: parts[1], Live: mentions("moving", parts[2]+parts[3])}
	}
	return true
}

// number is 0 for text that is none.
func number(text string) float64 {
	if value, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && value > -1e15 && value < 1e15 {
		return value
	}
	return 0
}

// mention matches a name between the isolates that phones put around it, or a number.
var mention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`@\x{2068}([^\x{2069}\n]+)\x{2069}|\B@(\d{8,15})\b`)
})

func mentionsIn(body string) (people []record.Person) {
	const longestNumber = 13 // WhatsApp's own ids for people are longer.
	for _, parts := range mention().FindAllStringSubmatch(body, 1024) {
		person := record.Person{Name: strings.TrimLeft(plain(parts[1]), "~ ")}
		if len(parts[2]) > longestNumber {
			person.ID = parts[2] + "@lid"
		} else if parts[2] != "" {
			person.ID = parts[2] + "@c.us"
		}
		if !slices.Contains(people, person) {
			people = append(people, person)
		}
	}
	return people
}

// Contacts reads the names and numbers of the cards in a vCard text.
func Contacts(cards string) (contacts []record.Contact) {
	for line := range strings.Lines(strings.ToValidUTF8(cards, "\uFFFD")) {
		head, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		property, _, _ := strings.Cut(strings.ToUpper(head), ";")
		last := len(contacts) - 1
		switch property = property[strings.IndexByte(property, '.')+1:]; {
		case property == "BEGIN":
			contacts = append(contacts, record.Contact{})
		case property == "FN" && last >= 0:
			contacts[last].Name = strings.NewReplacer(`\,`, ",", `\;`, ";").Replace(value)
		case property == "TEL" && last >= 0:
			contacts[last].Numbers = append(contacts[last].Numbers, plain(value))
		}
	}
	return contacts
}
