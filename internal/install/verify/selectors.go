package verify

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// checkSelectors judges each entry by the page as it is now, and as it was in each of the earlier reports.
func checkSelectors(ctx context.Context, record recorder, client *whatsapp.Client, window windowAccess, earlier []jsbundle.SelectorReport) {
	if window.noPage != "" {
		record("all", skipped("%s", window.noPage))
		return
	}
	var report jsbundle.SelectorReport
	err := client.Inspect(ctx, func(_ cdp.Session, page *jsbundle.Page) (err error) {
		report, err = page.Selectors(ctx)
		return err
	})
	if err != nil {
		record("all", judgeError(err))
	}
	for _, entry := range report.Entries {
		for _, other := range earlier {
			for _, then := range other.Entries {
				if then.Name == entry.Name && (entry.Verdict == jsbundle.VerdictUnseen || then.Verdict == jsbundle.VerdictBroken) {
					entry = then
				}
			}
		}
		check := judgeSelector(entry)
		check.File, check.Match = entry.File, entry.Match
		record(entry.Name, check)
	}
}

// preconditions says, by the `when` of an entry, what must be on the page for it to match.
var preconditions = map[string]string{
	"listed":     "needs a list with chats",
	"chatOpen":   "needs an open chat",
	"chatFilled": "needs an open chat with messages",
	"textShown":  "needs a text message in view",
	"writable":   "needs an open chat that can be written to",
}

func judgeSelector(entry jsbundle.SelectorCheck) Check {
	switch {
	case entry.Verdict == jsbundle.VerdictBroken:
		return failed("%s", entry.Detail)
	case entry.Verdict == jsbundle.VerdictUnseen && preconditions[entry.When] != "":
		return skipped("%s", preconditions[entry.When])
	case entry.Verdict == jsbundle.VerdictUnseen:
		return skipped("not on the page now")
	case entry.Verdict == jsbundle.VerdictFallback:
		return passed("ONLY BY ITS FALLBACK %s: the first choice is gone", entry.Detail)
	case entry.Match == jsbundle.MatchFallback:
		return passed("by its fallback %s", entry.Detail)
	}
	return passed("matches")
}
