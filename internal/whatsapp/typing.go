package whatsapp

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// MaxTextRunes is WhatsApp's own limit for one message.
const MaxTextRunes = 65_536

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// sendable returns text as WhatsApp would send it: trimmed, with plain line breaks.
func sendable(argument, text string) (string, error) {
	text = strings.TrimSpace(lineEnds.Replace(text))
	if i := strings.IndexFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }); i >= 0 {
		r, _ := utf8.DecodeRuneInString(text[i:])
		return "", failure.New(failure.InvalidArgument, "%s holds the control character %U, which cannot be typed.", argument, r)
	}
	if count := utf8.RuneCountInString(text); count > MaxTextRunes {
		return "", failure.New(failure.InvalidArgument, "%s has %d characters; the limit is %d.", argument, count, MaxTextRunes)
	}
	return text, nil
}

func graphemes(text string) []string {
	var all []string
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		all = append(all, clusters.Str())
	}
	return all
}

// opening is the start of the user's own text. Results count it in graphemes;
// printable.Preview counts code points, to bound the size of a stranger's.
func opening(text string, length int) string {
	if all := graphemes(text); len(all) > length {
		return strings.Join(all[:length], "") + "…"
	}
	return text
}

// random returns a number in [0, 1).
type random func() float64

func scaled(base config.Millis, least, most float64, draw random) time.Duration {
	return time.Duration(float64(base.Duration()) * (least + (most-least)*draw()))
}

func delayAfter(grapheme string, pace config.Typing, draw random) time.Duration {
	delay := pace.MinDelay.Duration() + scaled(pace.MaxDelay-pace.MinDelay, 0, 1, draw)
	if strings.ContainsAny(grapheme, ".,;:!?\n") {
		delay += scaled(pace.PunctuationPause, 0.6, 1.4, draw)
	}
	return delay
}

func delayBeforeSend(pace config.Typing, draw random) time.Duration {
	return scaled(pace.ThinkBeforeSend, 0.5, 1.5, draw)
}

const maxEmoticonBytes = 5

// becameEmoji reports whether got is want with one emoticon replaced, which is
// the editor's doing. Any other difference may be the user's.
func becameEmoji(want, got string) bool {
	wanted, shown := graphemes(want), graphemes(got)
	for len(wanted) > 0 && len(shown) > 0 && wanted[0] == shown[0] {
		wanted, shown = wanted[1:], shown[1:]
	}
	for len(wanted) > 0 && len(shown) > 0 && wanted[len(wanted)-1] == shown[len(shown)-1] {
		wanted, shown = wanted[:len(wanted)-1], shown[:len(shown)-1]
	}
	emoticon := strings.Join(wanted, "")
	return len(wanted) > 1 && len(emoticon) <= maxEmoticonBytes && len(shown) == 1 &&
		strings.ContainsFunc(shown[0], func(r rune) bool { return unicode.Is(unicode.So, r) })
}

// mismatch is the failure for an editor that does not hold what it was given.
func mismatch(want, got string) error {
	if got == "" {
		return failure.New(failure.InputNotFound, "WhatsApp's text box did not take the text. Nothing was sent. Try again; if it keeps failing, ask the user to run `whatsapp-mcp verify`.")
	}
	if strings.Contains(got, want) {
		return moved("someone typed in the same box")
	}
	return moved("the box did not hold exactly the text that was given")
}
