package archive

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// How far, in seconds, two sources' times for one message may differ. Two
// exports from one iPhone differ by a second.
const (
	shortSkew = 2
	longSkew  = 30
)

// traits is a record with what stays the same from one source to the next.
type traits struct {
	*Record
	text, sender string
}

func traitsOf(record *Record) traits {
	return traits{record, comparableText(record.Body), comparableName(record.SenderName)}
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
func (t traits) distinctive() bool { return len(t.text) >= 12 && !t.System }

// coarse reports whether the time may be just the minute.
func (t traits) coarse() bool { return t.TS%60 == 0 && !t.firm() }

func sameTime(a, b traits, skew int64) bool {
	if a.coarse() || b.coarse() {
		if a.TS/60 == b.TS/60 {
			return true
		}
		// One iPhone's 10:00:59 is its 10:01:00 in the next export.
		if a.Source != SourceImport || b.Source != SourceImport {
			return false
		}
	}
	return max(a.TS-b.TS, b.TS-a.TS) <= skew
}

func sameContent(a, b traits) bool {
	return a.text == b.text && a.System == b.System && sameMedia(a.Media, b.Media) && (a.text != "" || a.Deleted == b.Deleted)
}

func sameMedia(a, b string) bool {
	return a == b || a != "" && b != "" && (a == MediaUnknown || b == MediaUnknown)
}

// isDescribed reports whether each source words this kind of message its own way.
func isDescribed(media string) bool {
	return media == "location" || media == "contact" || media == "poll" || media == "document"
}

// fittingContent reports whether two sources may be telling of one message,
// each in its way: exports drop captions, translate notices and spell out mentions.
func fittingContent(a, b traits) bool {
	switch {
	case a.System || b.System:
		return a.System && b.System || a.Source != b.Source && a.text == b.text && a.text != ""
	case a.Media != "" && b.Media != "":
		return sameMedia(a.Media, b.Media) && (a.text == "" || b.text == "" || isDescribed(a.Media) || isDescribed(b.Media) || sameButForMentions(a, b))
	case a.Media != "" || b.Media != "":
		// Exports give a named place as plain text, and some captions without their picture.
		kind := a.Media + b.Media
		return a.Source != b.Source && (a.text == b.text && a.text != "" || kind == "location" && strings.Contains(a.text+b.text, "://"))
	}
	return sameButForMentions(a, b)
}

// sameButForMentions lets each @number of one text stand for any @name in the other.
func sameButForMentions(a, b traits) bool {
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

// changedContent reports whether one record may be the other after its deletion or an edit.
func changedContent(a, b traits) bool {
	if a.System || b.System {
		return false
	}
	return a.Deleted && a.text == "" || b.Deleted && b.text == "" || (a.Edited || b.Edited) && sameMedia(a.Media, b.Media)
}
