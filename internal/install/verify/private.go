package verify

import (
	"regexp"
	"strings"

	"github.com/adrg/xdg"
)

var (
	// Messages quote every name, text and value that is the user's.
	quoted = regexp.MustCompile(`"(?:\\.|[^"\\])*"`)
	// accountID is a chat's id, or a phone number with its country code.
	accountID = regexp.MustCompile(`[\d-]+@(?:c\.us|g\.us|lid|s\.whatsapp\.net)|\+\d[\d ()-]{5,}\d`)
)

// fitToPaste takes out of a line what would tell a reader who the user is, or whom they talk to.
// A selector's line is left alone: its quotes are CSS of ours.
func fitToPaste(check Check) Check {
	if check.File == "" {
		check.Detail = accountID.ReplaceAllString(quoted.ReplaceAllString(check.Detail, `"…"`), "…")
	}
	if len(xdg.Home) > 1 {
		check.Detail = strings.ReplaceAll(check.Detail, xdg.Home, "~")
	}
	return check
}
