// Package digest makes short, stable names for content.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Of returns length hex digits of the SHA-256 of parts. Stored ids and references depend on it.
func Of(length int, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])[:length]
}
