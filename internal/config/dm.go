package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// DM is who may question the archive by direct message.
type DM struct {
	Askers Askers `env:"DM_ALLOW" envDefault:"me"`
	// Trigger, if set, is what a message must start with to be a question.
	Trigger Trigger `env:"DM_TRIGGER"`
	// Digest has the nightly job send yesterday's digest to the chat with oneself.
	Digest bool `env:"DM_DIGEST" envDefault:"false"`
}

// ReplyPrefix begins every message of the assistant's.
const ReplyPrefix = "🤖"

// Trigger is one word or sign.
type Trigger string

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Trigger) UnmarshalText(text []byte) error {
	word := strings.TrimSpace(string(text))
	if len(strings.Fields(word)) > 1 || strings.HasPrefix(word, ReplyPrefix) {
		return fmt.Errorf("%q is not one word, such as bot, or starts with %s as the assistant's own messages do", word, ReplyPrefix)
	}
	*t = Trigger(word)
	return nil
}

// Me is the id of the user, in their chat with themselves.
const Me = "me"

// Asker is a person and what they may ask about.
type Asker struct {
	// ID is Me, the digits of a phone number, or a whole id such as 123@lid.
	ID string
	// Groups is nil for every group.
	Groups []string
}

// Askers is written as a List of PERSON=GROUP, one entry for each group, where
// the group * is every group. "me" alone is "me=*".
type Askers []Asker

// UnmarshalText implements encoding.TextUnmarshaler.
func (a *Askers) UnmarshalText(text []byte) error {
	var entries List
	if err := entries.UnmarshalText(text); err != nil {
		return err
	}
	*a = nil
	for _, entry := range entries {
		if strings.EqualFold(entry, Me) {
			entry += "=*"
		}
		person, group, _ := strings.Cut(entry, "=")
		id, group := askerID(person), strings.TrimSpace(group)
		if id == "" {
			return fmt.Errorf("%q does not start with me or a phone number with its country code; names are not accepted, since anyone can take one", entry)
		}
		if group == "" {
			return fmt.Errorf("%q names no group: write %s=GROUP, or %[2]s=* for every group", entry, id)
		}
		i := slices.IndexFunc(*a, func(asker Asker) bool { return asker.ID == id })
		if i < 0 {
			i, *a = len(*a), append(*a, Asker{ID: id})
		}
		(*a)[i].Groups = append((*a)[i].Groups, group)
	}
	for i, asker := range *a {
		if slices.Contains(asker.Groups, "*") {
			(*a)[i].Groups = nil
		}
	}
	return nil
}

// askerID takes a number as people write or paste it, and returns "" for anything else.
func askerID(written string) string {
	id := strings.ToLower(regexp.MustCompile(`[+().\p{Z}\p{Pd}\p{Cf}]`).ReplaceAllString(strings.TrimSuffix(strings.TrimSpace(written), "@c.us"), ""))
	if id == Me || regexp.MustCompile(`^([1-9]\d{6,14}|\d+@lid)$`).MatchString(id) {
		return id
	}
	return ""
}
