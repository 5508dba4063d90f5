// Package notice reads the sentences in which exports tell what happened in a chat.
package notice

import (
	_ "embed"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

//go:embed wordings.txt
var wordingsFile string

type wording struct {
	*regexp.Regexp
	topic string
	// clue is text that every match has, in lower case. Looking for it first is many times faster.
	clue string
	// whole marks a whole sentence, whose topic is a record.NoticeKind.
	whole bool
}

var wordings = sync.OnceValue(func() (all []wording) {
	roles := strings.NewReplacer("{by}", `(?P<by>[^:]+?)`, "{people}", `(?P<people>[^:]+?)`, "{I}", `(?P<by>)`, "{me}", `(?P<people>)`)
	for line := range strings.Lines(wordingsFile) {
		topic, list, found := strings.Cut(strings.TrimSpace(line), ": ")
		if !found || line[0] == '#' {
			continue
		}
		topic, part := strings.CutPrefix(topic, "~")
		for pattern := range strings.SplitSeq(list, " | ") {
			if !part {
				pattern = `^` + roles.Replace(pattern) + `\.?$`
			}
			all = append(all, wording{regexp.MustCompile(`(?i)` + pattern), topic, clueOf(pattern), !part})
		}
	}
	return all
})

func clueOf(pattern string) (clue string) {
	if parsed, err := syntax.Parse(pattern, syntax.Perl); err == nil && parsed.Op != syntax.OpAlternate {
		for _, part := range append(parsed.Sub, parsed) {
			if part.Op == syntax.OpLiteral && len(string(part.Rune)) > len(clue) {
				clue = string(part.Rune)
			}
		}
	}
	return strings.ToLower(clue)
}

// maxLength is room for a few hundred names.
const maxLength = 8000

// Read returns a word for what a notice is about, which is the same in every
// language, and for some topics who did what. Both are empty for a wording that it does not know.
func Read(text string) (topic string, _ *record.Notice) {
	if len(text) > maxLength {
		return "", nil
	}
	lower := strings.ToLower(text)
	for _, wording := range wordings() {
		if !strings.Contains(lower, wording.clue) || !wording.MatchString(text) {
			continue
		}
		if !wording.whole {
			return wording.topic, nil
		}
		if read := wording.notice(text); read != nil {
			return wording.topic, read
		}
	}
	return "", nil
}

var (
	user = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(|you|você|du|dich|vous)$`) })
	and  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(,? (and|y|e|und|et) |, )(a )?`) })
	// thing finds a sentence whose object is no person, such as "Eva removed the group's icon".
	thing = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(the|this|an?|o|este|das|die|den|le|la|il) | (as|como|als|to|from) | chang`)
	})
)

func (w wording) notice(text string) *record.Notice {
	read, parts := record.Notice{Kind: record.NoticeKind(w.topic)}, w.FindStringSubmatch(text)
	if at := w.SubexpIndex("by"); at >= 0 {
		read.By = new(person(parts[at]))
	}
	if at := w.SubexpIndex("people"); at >= 0 {
		if thing().MatchString(parts[at]) {
			return nil
		}
		for _, name := range and().Split(parts[at], -1) {
			read.People = append(read.People, person(name))
		}
	}
	return &read
}

func person(name string) record.Person {
	if user().MatchString(name) {
		return record.Person{Me: true}
	}
	return record.Person{Name: strings.TrimPrefix(name, "~ ")}
}
