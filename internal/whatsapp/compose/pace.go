package compose

import (
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

// typingBudget keeps a whole send well under the 60 s after which some clients give up.
const typingBudget = 25 * time.Second

// random returns a number in [0, 1).
type random func() float64

func scaled(base config.Millis, least, most float64, draw random) time.Duration {
	return time.Duration(float64(base.Duration()) * (least + (most-least)*draw()))
}

// schedule returns for each key how long after the start of typing the pause that follows it ends.
// A text that would take longer than the budget is typed faster throughout.
func schedule(keys []string, pace config.Typing, draw random) []time.Duration {
	ends, total := make([]time.Duration, len(keys)), time.Duration(0)
	for i, key := range keys {
		total += pace.MinDelay.Duration() + scaled(pace.MaxDelay-pace.MinDelay, 0, 1, draw)
		if strings.ContainsAny(key, ".,;:!?\n") {
			total += scaled(pace.PunctuationPause, 0.6, 1.4, draw)
		}
		ends[i] = total
	}
	for i := 0; total > typingBudget && i < len(ends); i++ {
		ends[i] = time.Duration(float64(ends[i]) / float64(total) * float64(typingBudget))
	}
	return ends
}

func delayBeforeSend(pace config.Typing, draw random) time.Duration {
	return scaled(pace.ThinkBeforeSend, 0.5, 1.5, draw)
}
