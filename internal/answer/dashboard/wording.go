package dashboard

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

const (
	dateLayout  = "2 Jan 2006"
	monthLayout = "January 2006"
	clockLayout = "15:04"
)

// digits writes a count with commas between its thousands.
func digits(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return digits(n) + " " + many
}

func messages(n int) string { return count(n, "message", "messages") }

// midnight places a day in UTC, so that summer time cannot upset calendar arithmetic.
func midnight(day archive.Day) time.Time { return day.Start(time.UTC) }

func date(day archive.Day) string { return midnight(day).Format(dateLayout) }

func moment(t time.Time) string { return t.Format(dateLayout + ", " + clockLayout) }

// recent writes a day as briefly as a list of chats does.
func recent(day, today archive.Day) string {
	switch {
	case day == "":
		return ""
	case day == today:
		return "Today"
	case day == today.Add(-1):
		return "Yesterday"
	case midnight(day).Year() == midnight(today).Year():
		return midnight(day).Format("2 Jan")
	}
	return midnight(day).Format("Jan 2006")
}

// period writes when a gap was.
func period(gap coverage.Gap) string {
	switch {
	case gap.Open:
		return "since " + moment(gap.From)
	case archive.DayOf(gap.From) == archive.DayOf(gap.To):
		return "from " + moment(gap.From) + " to " + gap.To.Format(clockLayout)
	}
	return "from " + moment(gap.From) + " to " + moment(gap.To)
}

// attachment names a type of message, unless it is only text.
func attachment(kind string, voice bool) string {
	if voice {
		return "Voice note"
	}
	switch kind {
	case "", "text", "system", "deleted":
		return ""
	case "image":
		return "Picture"
	case "video", "audio", "document", "sticker", "poll", "event", "location", "contact":
		return strings.ToUpper(kind[:1]) + kind[1:]
	}
	return "Attachment"
}

// size writes a number of bytes as a file manager does.
func size(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%d kB", (bytes+999)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

func length(seconds int) string { return fmt.Sprintf("%d:%02d", seconds/60, seconds%60) }

// initial is a name's first letter or, if it has none, its first emoji.
func initial(name string) string {
	start := max(strings.IndexFunc(name, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }), 0)
	first, _, _, _ := uniseg.FirstGraphemeClusterInString(name[start:], -1)
	return strings.ToUpper(first)
}

// colourClass picks one of the style sheet's colours for a name, always the same.
func colourClass(name string) string {
	const hues = 8
	return "hue" + strconv.Itoa(int(crc32.ChecksumIEEE([]byte(name))%hues))
}
