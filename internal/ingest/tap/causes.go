package tap

import (
	"errors"
	"fmt"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// changedError ends the tap: waiting does not cure it.
type changedError struct{ error }

func errChanged(detail string) error {
	return fmt.Errorf("the page's message collection has changed (%s). Until whatsapp-mcp is updated or repaired, `whatsapp-mcp archive sweep` reads the groups through the window", detail)
}

// misread reports what the page code did not understand, if err is of that kind.
func misread(err error) (detail string, is bool) {
	if reported, ok := errors.AsType[*jsbundle.Failure](err); ok && (reported.Tag == jsbundle.Outdated || reported.Tag == jsbundle.Absent) {
		return reported.Detail, true
	}
	if errors.Is(err, cdp.ErrScript) {
		return err.Error(), true
	}
	return "", false
}

// judge words the end of a listening. A page that is still loading also has no
// collection, so only one that stays strange while it is ready has changed.
func (r *run) judge(err error, state string) error {
	detail, strange := misread(err)
	switch {
	case jsbundle.TagOf(err) == jsbundle.Moved, errors.Is(err, cdp.ErrContextGone):
		r.strangeSince = time.Time{}
		return errors.New("the page was reloaded")
	case errors.Is(err, cdp.ErrClosed):
		r.strangeSince = time.Time{}
		return fmt.Errorf("the link to WhatsApp broke (%w)", err)
	case !strange, state == "":
		r.strangeSince = time.Time{}
		return err
	case state != jsbundle.StateReady:
		return errState(state)
	case r.strangeSince.IsZero():
		r.strangeSince = time.Now()
	case time.Since(r.strangeSince) > r.Limits.Grace:
		return changedError{errChanged(detail)}
	}
	return errChanged(detail)
}

func errState(state string) error {
	return errors.New(map[string]string{
		jsbundle.StateLogin:     "WhatsApp shows its QR code; scan it from the phone",
		jsbundle.StateLoading:   "WhatsApp is loading",
		jsbundle.StateLocked:    "WhatsApp is locked and has not loaded its chats; unlock it",
		jsbundle.StateElsewhere: "WhatsApp is active in another window; choose to use it in this one",
		jsbundle.StateUnknown:   "WhatsApp's page is still loading or is not understood; if it lasts, run `whatsapp-mcp verify`",
	}[state])
}

// receives is true of unknown markup too, on which the collection does not depend.
func receives(state string) bool {
	return state == jsbundle.StateReady || state == jsbundle.StateLocked || state == jsbundle.StateUnknown
}
