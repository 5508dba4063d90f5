package match

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// The times that two sources give one message may differ by this many seconds.
// Even two exports from one iPhone differ by a second.
const (
	shortSkew = 2
	longSkew  = 30
)

// matchKey is a record with its text and sender in a form that all sources agree on.
type matchKey struct {
	*record.Record
	text, sender string
	// about is set for a notice that is still to be paired.
	about subject
}

func keyOf(r *record.Record) matchKey {
	return matchKey{Record: r, text: comparableText(r.Body), sender: comparableName(r.SenderName)}
}

// comparableText drops spacing, invisible marks and the formatting signs that
// the page turns into markup.
func comparableText(body string) string {
	return strings.Map(func(r rune) rune {
		if r == '*' || r == '_' || r == '~' || r == '`' || unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, norm.NFC.String(body))
}

// distinctive reports whether the text is too long to be repeated by chance.
func (k matchKey) distinctive() bool { return len(k.text) >= 12 && !k.System }

// minuteOnly reports whether the time may be just the minute.
func (k matchKey) minuteOnly() bool { return k.TS%60 == 0 && !k.TrustedID() }

func sameTime(a, b matchKey, skew int64) bool {
	if a.minuteOnly() || b.minuteOnly() {
		if a.TS/60 == b.TS/60 {
			return true
		}
		// An iPhone may write 10:00:59 in one export and 10:01:00 in the next.
		if a.Source != record.Import || b.Source != record.Import {
			return false
		}
	}
	return max(a.TS-b.TS, b.TS-a.TS) <= skew
}

func sameContent(a, b matchKey) bool {
	return a.text == b.text && a.System == b.System && sameMedia(a.Media, b.Media) && (a.text != "" || a.Deleted == b.Deleted)
}

func sameMedia(a, b string) bool {
	return a == b || a != "" && b != "" && (a == record.MediaUnknown || b == record.MediaUnknown)
}

// wordedBySource reports whether each source has its own text for this kind of message.
func wordedBySource(media string) bool {
	return media == "location" || media == "contact" || media == "poll" || media == "document"
}

// compatibleContent reports whether two different texts may be one message.
// Exports drop captions, translate notices and spell out mentions.
func compatibleContent(a, b matchKey) bool {
	switch {
	case a.System || b.System:
		return a.System && b.System || a.Source != b.Source && a.text == b.text && a.text != ""
	case a.Media != "" && b.Media != "":
		return sameMedia(a.Media, b.Media) && (a.text == "" || b.text == "" || wordedBySource(a.Media) || wordedBySource(b.Media) || sameButForMentions(a, b))
	case a.Media != "" || b.Media != "":
		// Exports give a named place as plain text, and some captions without their picture.
		kind := a.Media + b.Media
		return a.Source != b.Source && (a.text == b.text && a.text != "" || kind == "location" && strings.Contains(a.text+b.text, "://"))
	}
	return sameButForMentions(a, b)
}

// sameButForMentions lets each @number of one text stand for any @name in the other.
func sameButForMentions(a, b matchKey) bool {
	return fillsMentions(a.text, b.text) || fillsMentions(b.text, a.text)
}

func fillsMentions(numbered, named string) bool {
	parts := strings.Split(numbered, "@")
	others := strings.Split(named, "@")
	if len(parts) < 2 || len(parts) != len(others) || parts[0] != others[0] {
		return false
	}
	for i, part := range parts[1:] {
		rest := strings.TrimLeft(part, "0123456789")
		if other := others[i+1]; part != other && (rest == part || !strings.HasSuffix(other, rest)) {
			return false
		}
	}
	return true
}

// changedContent reports whether one record may be the other after its deletion, an edit or its arrival.
func changedContent(a, b matchKey) bool {
	if a.System || b.System {
		return false
	}
	return a.Pending || b.Pending || a.Deleted && a.text == "" || b.Deleted && b.text == "" || (a.Edited || b.Edited) && sameMedia(a.Media, b.Media)
}
