package access

import (
	"cmp"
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
		for _, wanted := range spellings(name) {
			for start := 0; len(wanted) > 0 && start+len(wanted) <= len(keys); start++ {
				if slices.Equal(keys[start:start+len(wanted)], wanted) {
					copy(matched[start:], slices.Repeat([]bool{true}, len(wanted)))
				}
			}
		}
	}
	return matched
}

// spellings are the runs of keys that deny a name.
var spellings = remembered(func(name string) (runs [][]string) {
	texts := [][]string{{name}}
	if _, isID := chatname.ID(name); !isID {
		// A list is split at commas, so a name that holds one arrives as several entries in a row.
		texts = append(texts, []string{slug.Make(name)}, strings.Split(name, ","))
	}
	for _, spelling := range texts {
		runs = append(runs, slices.DeleteFunc(denyKeys(spelling), func(key string) bool { return key == "" }))
	}
	return runs
})

var rememberedDenyKey = remembered(denyKey)

func denyKeys(texts []string) (keys []string) {
	for _, text := range texts {
		keys = append(keys, rememberedDenyKey(text))
	}
	return keys
}

// denyKey keeps only the letters and digits of a name, without accents, and the
// number of an id. A name that has none, such as an emoji, is kept whole.
func denyKey(text string) string {
	if id, isID := chatname.ID(text); isID {
		user, _, _ := strings.Cut(id, "@")
		return strings.ReplaceAll(user, "-", "")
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
func IsID(text string) bool {
	_, isID := chatname.ID(text)
	return isID
}
