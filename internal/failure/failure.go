// Package failure holds the error keys that callers of the tools depend on.
package failure

import (
	"errors"
	"fmt"
	"time"
)

// Key names a kind of failure. Keys are part of the public contract.
type Key string

// The error keys. docs/troubleshooting.md has a remedy for each.
const (
	NotRunning          Key = "whatsapp_not_running"
	NotLoggedIn         Key = "not_logged_in"
	WindowHidden        Key = "window_hidden"
	WindowBusy          Key = "window_busy"
	StillWorking        Key = "still_working"
	Interrupted         Key = "interrupted"
	Cancelled           Key = "cancelled"
	ChatNotFound        Key = "chat_not_found"
	ChatAmbiguous       Key = "chat_ambiguous"
	NotOnWhatsApp       Key = "not_on_whatsapp"
	LookupFailed        Key = "lookup_failed"
	PinLimit            Key = "pin_limit"
	RateLimited         Key = "rate_limited"
	DraftConflict       Key = "draft_conflict"
	InputNotFound       Key = "input_not_found"
	SendNotConfirmed    Key = "send_not_confirmed"
	MessageNotFound     Key = "message_not_found"
	TooLate             Key = "too_late"
	MediaUnsupported    Key = "media_unsupported"
	MediaNotLoaded      Key = "media_not_loaded"
	SelectorsOutdated   Key = "selectors_outdated"
	StoreUnavailable    Key = "store_unavailable"
	InvalidArgument     Key = "invalid_argument"
	NotAllowed          Key = "not_allowed"
	TranscriptionFailed Key = "transcription_failed"
	CDPError            Key = "cdp_error"
	Unexpected          Key = "unexpected"
)

// Error is a failure with a key and a message that names cause and remedy.
type Error struct {
	Key        Key
	Message    string
	RetryAfter time.Duration
	Detail     map[string]any

	cause error
}

// New formats a failure. A %w verb keeps its error as the cause.
func New(key Key, format string, args ...any) *Error {
	formatted := fmt.Errorf(format, args...)
	return &Error{Key: key, Message: formatted.Error(), cause: errors.Unwrap(formatted)}
}

// With adds a machine-readable detail.
func (e *Error) With(name string, value any) *Error {
	if e.Detail == nil {
		e.Detail = map[string]any{}
	}
	e.Detail[name] = value
	return e
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.cause }

// KeyOf returns the key of the first failure in err's chain, or "".
func KeyOf(err error) Key {
	if failed, ok := errors.AsType[*Error](err); ok {
		return failed.Key
	}
	return ""
}
