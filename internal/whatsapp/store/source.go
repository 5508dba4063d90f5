package store

import (
	"errors"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Source says where a result comes from.
type Source string

// The sources.
const (
	FromStore Source = "store"
	FromRows  Source = "rows"
)

// ErrOff is the store's answer when the user has chosen the rows.
var ErrOff = errors.New("WA_MCP_SOURCE is rows")

// Unavailable reports whether err means that the rows have to serve, and why.
func Unavailable(err error) (why string, is bool) {
	if errors.Is(err, ErrOff) {
		return ErrOff.Error(), true
	}
	return NotUnderstood(err)
}

// ErrUnavailable is the failure for what only the store can do. instead is a sentence that names the way that still works.
func ErrUnavailable(why, instead string) error {
	return failure.New(failure.StoreUnavailable, "WhatsApp's own models cannot be used (%s), and retrying will not help. %s", why, instead)
}
