package verify

import (
	"errors"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// skippedFailures are the failures that come from the user's own doing or rules.
var skippedFailures = []failure.Key{
	failure.NotRunning, failure.NotLoggedIn, failure.WindowHidden, failure.WindowBusy, failure.Interrupted, failure.NotAllowed,
}

func judgeError(err error) Check {
	if why, is := errors.AsType[whatsapp.CannotCheck](err); is {
		return skipped("%s", why)
	}
	switch key := failure.KeyOf(err); {
	case key == "":
		return failed("%v", err)
	case slices.Contains(skippedFailures, key):
		return skipped("%s: %v", key, err)
	default:
		return failed("%s: %s", key, withoutAdviceToVerify(err.Error()))
	}
}

// withoutAdviceToVerify drops the last sentence of a message that is meant for a model and sends its user here.
func withoutAdviceToVerify(message string) string {
	return strings.TrimSuffix(message, " Ask the user to run `whatsapp-mcp verify`.")
}
