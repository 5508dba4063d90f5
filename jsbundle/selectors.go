package jsbundle

import "context"

// The values of SelectorCheck.Match.
const (
	MatchFirst    = "first"
	MatchFallback = "fallback"
	MatchNone     = "none"
)

// The values of SelectorCheck.Verdict.
const (
	// VerdictOK includes a fallback on a page of the older markup, which is what fallbacks are for.
	VerdictOK = "ok"
	// VerdictFallback is a needed entry that works, though the newer markup no longer has its first choice.
	VerdictFallback = "fallback"
	// VerdictBroken is an entry that the page needs now and that does not work.
	VerdictBroken = "broken"
	// VerdictUnseen is an entry for something that the page does not show now.
	VerdictUnseen = "unseen"
)

// SelectorCheck is how one entry of js/selectors/ fares on the page.
type SelectorCheck struct {
	Name    string `json:"name"`
	File    string `json:"file"`
	When    string `json:"when"`
	Match   string `json:"match"`
	Verdict string `json:"verdict"`
	// Detail is the alternative that matched, or what is wrong.
	Detail string `json:"detail"`
}

// SelectorReport has a check for each entry.
type SelectorReport struct {
	State string `json:"state"`
	// Generation is "newer" or "older".
	Generation string          `json:"generation"`
	Entries    []SelectorCheck `json:"entries"`
}

// With returns the entries that have this verdict.
func (r SelectorReport) With(verdict string) []SelectorCheck {
	var found []SelectorCheck
	for _, entry := range r.Entries {
		if entry.Verdict == verdict {
			found = append(found, entry)
		}
	}
	return found
}

// Selectors tries every entry on the page as it is. It changes nothing.
func (p *Page) Selectors(ctx context.Context) (SelectorReport, error) {
	return call[SelectorReport](ctx, p.bundle, "checkSelectors", nil)
}
