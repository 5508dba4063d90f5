package tap

import (
	"errors"
	"fmt"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// changedError ends the tap, because only a repair of js/ can help.
type changedError struct{ error }

func errChanged(detail string) error {
	return fmt.Errorf("the page's message collection has changed (%s). Until whatsapp-mcp is updated or repaired, `whatsapp-mcp archive sweep` reads the groups through the window", detail)
}

// explain words the error that ended a listener. A page that is still loading has no
// collection either, so it counts as changed only if it stays so while the window is ready.
func (r *run) explain(err error, state string) error {
	detail, notUnderstood := store.NotUnderstood(err)
	switch {
	case jsbundle.TagOf(err) == jsbundle.Moved, errors.Is(err, cdp.ErrContextGone):
		r.notUnderstoodSince = time.Time{}
		return errors.New("the page was reloaded")
	case errors.Is(err, cdp.ErrClosed):
		r.notUnderstoodSince = time.Time{}
		return fmt.Errorf("the link to WhatsApp broke (%w)", err)
	case !notUnderstood, state == "":
		r.notUnderstoodSince = time.Time{}
		return err
	case state != jsbundle.StateReady:
		return errState(state)
	case r.notUnderstoodSince.IsZero():
		r.notUnderstoodSince = time.Now()
	case time.Since(r.notUnderstoodSince) > r.Limits.Grace:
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
		jsbundle.StateCrashed:   "WhatsApp has crashed; press Reload in its window",
		jsbundle.StateUnknown:   "WhatsApp's page is still loading or is not understood; if it lasts, run `whatsapp-mcp verify`",
	}[state])
}

// receivesMessages reports whether the collection may be working behind what the window shows.
func receivesMessages(state string) bool {
	return state != jsbundle.StateLogin && state != jsbundle.StateLoading && state != jsbundle.StateElsewhere
}
