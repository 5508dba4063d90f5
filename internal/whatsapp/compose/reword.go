package compose

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// Reworded returns text for the edit box, with the mentions of the message that it replaces.
// held is what the box holds, and body is that message as the store tells it, with "@name"
// for each of people. same is false if those are not one message.
func Reworded(held, body, text string, people []record.Person) (typed string, same bool) {
	var names []string
	for _, person := range people {
		names = append(names, regexp.QuoteMeta(person.Name))
	}
	plain := codedMention.Split(strings.TrimSpace(held), -1)
	for i := range plain {
		plain[i] = regexp.QuoteMeta(plain[i])
	}
	pattern, err := regexp.Compile("^" + strings.Join(plain, "@("+strings.Join(names, "|")+"|.+?)") + "$")
	if err != nil {
		return "", false
	}
	named := pattern.FindStringSubmatch(strings.TrimSpace(body))
	if named == nil {
		return "", false
	}
	codes := map[string]string{}
	for i, code := range codedMention.FindAllString(held, -1) {
		// A name that two of them share cannot say who is meant, so it becomes text.
		if other, seen := codes[named[i+1]]; seen && other != code {
			code = "@" + named[i+1]
		}
		codes[named[i+1]] = code
	}
	// The new text is free to leave somebody out.
	typed, _ = replaceMentions(text, slices.Collect(maps.Keys(codes)), nil, func(name string) string { return codes[name] })
	return typed, true
}
