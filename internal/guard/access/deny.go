package access

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gosimple/slug"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
)

// Unmatched returns the entries of Deny that match none of the names and ids.
func (p Policy) Unmatched(names []string) (entries []string) {
	for i, matched := range matchDenied(p.Deny, names) {
		if !matched {
			entries = append(entries, p.Deny[i])
		}
	}
	return entries
}

// matchDenied reports for each entry whether it matches one of the names.
func matchDenied(entries, names []string) []bool {
	if len(entries) == 0 {
		return nil
	}
	keys, matched := denyKeys(entries), make([]bool, len(entries))
	for _, name := range names {
		// A list is split at commas, so a name that holds one arrives as several entries in a row.
		for _, spelling := range [][]string{{name}, {slug.Make(name)}, strings.Split(name, ",")} {
			wanted := slices.DeleteFunc(denyKeys(spelling), func(key string) bool { return key == "" })
			for start := 0; len(wanted) > 0 && start+len(wanted) <= len(keys); start++ {
				if slices.Equal(keys[start:start+len(wanted)], wanted) {
					copy(matched[start:], slices.Repeat([]bool{true}, len(wanted)))
				}
			}
		}
	}
	return matched
}

func denyKeys(texts []string) (keys []string) {
	for _, text := range texts {
		keys = append(keys, denyKey(text))
	}
	return keys
}

// denyKey keeps only the letters and digits of a name, without accents, and the
// number of an id. A name that has none, such as an emoji, is kept whole.
func denyKey(text string) string {
	if IsID(text) {
		text, _, _ = strings.Cut(strings.TrimPrefix(text, "00"), "@")
	}
	loose := chatname.Loose(text)
	key := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M) {
			return r
		}
		return -1
	}, loose)
	return cmp.Or(key, loose)
}

// IsID reports whether text is a chat id such as 34600111222@c.us, or a phone number.
func IsID(text string) bool { return idForm.MatchString(text) }

var idForm = regexp.MustCompile(`^[+(]*\d[\d ().-]{5,}\d$|^\d[\d-]*@[a-z.]+$`)
