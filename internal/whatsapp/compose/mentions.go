package compose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// An editor's text has a mention as the member's id between two zero-width spaces. Pasted, that is a mention again.
const mentionMark = "\u200b"

var codedMention = regexp.MustCompile(mentionMark + `[\d-]+@[a-z.]+` + mentionMark)

// CheckMentions returns the mentions without their @, once each. Each must stand in the text.
func CheckMentions(text string, mentions []string) ([]string, error) {
	var names []string
	for _, mention := range mentions {
		name := strings.TrimPrefix(strings.TrimSpace(mention), "@")
		if name == "" {
			return nil, failure.New(failure.InvalidArgument, "mentions has a blank entry.")
		}
		names = append(names, name)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	_, err := replaceMentions(text, names, nil, func(name string) string { return name })
	return names, err
}

// Mentioning returns the message with each of its Mentions tied to the id that idOf gives.
// others are the members' names: "@Ana María" does not mention Ana.
func (o Outgoing) Mentioning(idOf map[string]string, others []string) (_ Outgoing, err error) {
	o.coded, err = replaceMentions(o.Text, o.Mentions, others, func(name string) string { return mentionMark + idOf[name] + mentionMark })
	return o, err
}

// replaceMentions replaces each "@name" of text. Where several names fit, the longest counts.
// It fails if a name is not there, and returns the text even so.
func replaceMentions(text string, names, others []string, replacement func(name string) string) (string, error) {
	all := slices.Concat(names, others)
	slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
	var result strings.Builder
	found := map[string]bool{}
	for rest := text; ; {
		before, after, more := strings.Cut(rest, "@")
		result.WriteString(before)
		if !more {
			break
		}
		previous, _ := utf8.DecodeLastRuneInString(text[:len(text)-len(after)-1])
		i := slices.IndexFunc(all, func(name string) bool {
			tail, fits := strings.CutPrefix(after, name)
			next, _ := utf8.DecodeRuneInString(tail)
			return fits && !continuesWord(next)
		})
		if continuesWord(previous) || i < 0 || !slices.Contains(names, all[i]) {
			result.WriteByte('@')
			rest = after
			continue
		}
		result.WriteString(replacement(all[i]))
		rest, found[all[i]] = after[len(all[i]):], true
	}
	for _, name := range names {
		if !found[name] {
			return result.String(), failure.New(failure.InvalidArgument, "mentions has %q, but the text does not have %q as a name of its own. Write it there, spelt the same. Nothing was typed.", name, "@"+name)
		}
	}
	return result.String(), nil
}

// continuesWord is false for the scripts in which a name is joined to the words around it.
func continuesWord(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.Mn) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Variation_Selector)
}

// keysOf splits an editor's text into what is entered at once: a grapheme or a mention.
func keysOf(text string) (keys []string) {
	mentions := codedMention.FindAllString(text, -1)
	for i, plain := range codedMention.Split(text, -1) {
		keys = append(keys, graphemes(plain)...)
		if i < len(mentions) {
			keys = append(keys, mentions[i])
		}
	}
	return keys
}

// showsText reports whether a bubble's text, or its start if that is cut, is an editor's text.
// The page chooses the name that it draws for a mention.
func showsText(shown, typed string, cut bool) bool {
	const anyName = "\x00"
	shown, typed = Unformatted(shown), Unformatted(codedMention.ReplaceAllString(typed, anyName))
	start, _, mentions := strings.Cut(typed, anyName)
	switch {
	case cut:
		return strings.HasPrefix(start, strings.TrimRight(shown, ".…")) || (mentions && strings.HasPrefix(shown, start+"@"))
	case mentions:
		return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(typed), anyName, "@.+") + "$").MatchString(shown)
	}
	return shown == typed
}
