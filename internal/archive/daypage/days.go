package daypage

import (
	"fmt"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// ParseRange reads no day as yesterday, one as itself and two as a range.
func ParseRange(texts []string, today archive.Day) (first, last archive.Day, err error) {
	if len(texts) == 0 {
		texts = []string{"yesterday"}
	}
	if first, err = parseDay(texts[0], today); err != nil {
		return "", "", err
	}
	if last, err = parseDay(texts[len(texts)-1], today); err == nil && last < first {
		err = fmt.Errorf("the last day, %s, comes before the first, %s", last, first)
	}
	return first, last, err
}

func parseDay(text string, today archive.Day) (archive.Day, error) {
	switch text {
	case "today":
		return today, nil
	case "yesterday":
		return today.Add(-1), nil
	}
	return archive.ParseDay(text)
}
