// Package redact keeps hidden chats out of what the archive's commands print.
// Those commands work on every chat, but an agent may be reading their output.
package redact

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

// Mark stands where a hidden chat's name or folder would.
const Mark = "(hidden)"

// Redactor knows which chats were hidden when it was made.
type Redactor struct {
	policy access.Policy
	slugs  []string
	names  []string
}

// New hides the groups that the policy or Chat Lock hides. If the policy hides
// any chat, it also hides each folder that does not say whose it is.
func New(a *archive.Archive, policy access.Policy) Redactor {
	r := Redactor{policy: policy}
	// An archive that cannot be listed has no folder to hide. The command reports that error itself.
	slugs, _ := a.Groups.Folders()
	for _, slug := range slugs {
		group, err := a.Groups.Get(slug)
		if err != nil && policy.HidesChats() || err == nil && (a.Groups.Locked(group) || !policy.CanRead(group.Aliases()...)) {
			r.slugs, r.names = append(r.slugs, slug), append(r.names, group.Names()...)
		}
	}
	return r
}

// Hides reports whether a folder is hidden.
func (r Redactor) Hides(slug string) bool { return slices.Contains(r.slugs, slug) }

// Name returns a chat's name, or Mark if that chat is hidden.
func (r Redactor) Name(name string) string {
	if slices.Contains(r.names, name) || !r.policy.CanRead(name) {
		return Mark
	}
	return name
}

var inQuotes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(\\.|[^"\\\n])+"`) })

// Text replaces hidden folders, and hidden names in double quotes. That is how
// every error and every stored reason writes a name.
func (r Redactor) Text(text string) string {
	text = inQuotes().ReplaceAllStringFunc(text, func(quoted string) string {
		if name, err := strconv.Unquote(quoted); err == nil && r.Name(name) != name {
			return Mark
		}
		return quoted
	})
	for _, slug := range r.slugs {
		if strings.Contains(text, slug) {
			text = regexp.MustCompile(`(^|[^\w-])`+regexp.QuoteMeta(slug)+`($|[^\w-])`).ReplaceAllString(text, "${1}"+Mark+"${2}")
		}
	}
	return text
}
