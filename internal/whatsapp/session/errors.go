package session

import (
	"context"
	"errors"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Explain gives an error from the browser side its key and remedy.
func (b *Browser) Explain(err error) error {
	if err == nil || failure.KeyOf(err) != "" {
		return err
	}
	if reported, ok := errors.AsType[*jsbundle.Failure](err); ok {
		return explainPage(reported)
	}
	_, refused := errors.AsType[*cdp.ProtocolError](err)
	switch {
	case errors.Is(err, context.Canceled):
		return failure.New(failure.Cancelled, "The call was cancelled.")
	case errors.Is(err, cdp.ErrUnreachable):
		return failure.New(failure.NotRunning, "WhatsApp is not running with a CDP port (%w). Ask the user to run `whatsapp-mcp launch`.", err)
	case errors.Is(err, cdp.ErrClosed), errors.Is(err, cdp.ErrContextGone), refused:
		return failure.New(failure.CDPError, "The link to WhatsApp at %s broke (%w). Try again; if it keeps failing, restart WhatsApp.", b.Address, err)
	case errors.Is(err, wait.ErrTimeout):
		return failure.New(failure.WindowBusy, "WhatsApp did not respond in time (%w). Try again; a slow machine can raise WA_MCP_WAIT_PAGE_MS.", err)
	}
	return err
}

func explainPage(reported *jsbundle.Failure) error {
	switch reported.Tag {
	case jsbundle.Hidden:
		return ErrHidden()
	case jsbundle.Moved, typing:
		return failure.New(failure.Interrupted, "Stopped because %s. The user may be using the window; try again in a while.", reported.Detail)
	case jsbundle.Covered:
		return failure.New(failure.WindowBusy, "Something covers the window where it had to be clicked (%s). Ask the user to close any dialog or viewer.", reported.Detail)
	default:
		return ErrOutdated(reported.Detail)
	}
}

// ErrHidden is the failure for a window that draws no frames.
func ErrHidden() error {
	return failure.New(failure.WindowHidden, "WhatsApp's window is hidden or minimised, so its lists do not move. Ask the user to show it, or to set WA_MCP_WAKE_HIDDEN=true.")
}

// ErrOutdated is the failure for markup that is not understood.
func ErrOutdated(what string) error {
	return failure.New(failure.SelectorsOutdated,
		"WhatsApp's page is not understood (%s). Its markup has probably changed, and retrying will not help. Ask the user to run `whatsapp-mcp verify`.", what).
		With("entry", what)
}

// StateAdvice says what to do in each state of the window.
var StateAdvice = map[string]string{
	jsbundle.StateReady:     "WhatsApp is ready.",
	jsbundle.StateLogin:     "WhatsApp shows its QR code. Ask the user to scan it from the phone, under Linked devices.",
	jsbundle.StateLoading:   "WhatsApp is still loading. Try again in a few seconds.",
	jsbundle.StateLocked:    "WhatsApp's screen is locked. Ask the user to unlock it.",
	jsbundle.StateElsewhere: "WhatsApp is active in another window. Ask the user to choose to use it in this one.",
	jsbundle.StateCrashed:   "WhatsApp has crashed and offers to reload. Ask the user to press Reload in its window.",
	jsbundle.StateUnknown:   "WhatsApp's page is not understood. If it looks normal, its markup has changed: ask the user to run `whatsapp-mcp verify`.",
}

// ErrState is the failure for a window that is not ready.
func ErrState(state string) error {
	if state == jsbundle.StateUnknown {
		return ErrOutdated("no entry in js/selectors/window.ts matches")
	}
	return failure.New(failure.NotLoggedIn, "%s", StateAdvice[state]).With("state", state)
}

// Moved is the failure for a page that changed under an operation.
func Moved(why string) error { return &jsbundle.Failure{Tag: jsbundle.Moved, Detail: why} }
