package assistant

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// shorthands are what people type on a phone, each after the word that it stands for.
var shorthands = sync.OnceValue(func() map[string]string {
	const list = `que: q k ke qe | quien: kien qn kn qien | alguien: alguen algn alg alguin | donde: dnd | cuando: cdo qndo cndo | de: d | para: pa pal | por: x xa |
		mensaje: msj mje msje | mensajes: msjs mjs msjes | porfa: xfa xfavor porfis porfi porfavor pf | hoy: oy oi hoi | semana: sem | ultimas: ult ults | grupo: gpo grp |
		tambien: tb tmb tmbn | pasame: pasam | septiembre: setiembre sept | febrero: feb | diciembre: dic | viernes: vie | miercoles: mie |
		what: wat wht wut wot | who: whos | you: u | your: ur | are: r | please: plz pls plis | today: 2day tdy tday todays | yesterday: yday yest ystrdy ytd yesterdays |
		tonight: 2nite tonite | tomorrow: tmrw tmr | night: nite nights | week: wk | weekend: wknd | about: abt bout | from: frm | message: msg | messages: msgs |
		anyone: any1 ne1 | someone: some1 sum1 | anything: anythin anyth | something: smth sth | people: ppl | give: gimme | said: sed | with: w | the: teh |
		monday: mon mondays | tuesday: tue tues tuesdays | wednesday: wed weds wednesdays | thursday: thu thur thurs thursdays | friday: fri fridays | saturday: sat | happened: happend |
		before: b4 | whats: wats wuts | quiero: kiero qiero | despues: dsp desp dps | nada: na | hay: ay ai`
	words := map[string]string{}
	for entry := range strings.SplitSeq(list, "|") {
		word, short, _ := strings.Cut(entry, ":")
		for form := range strings.FieldsSeq(short) {
			words[form] = strings.TrimSpace(word)
		}
	}
	return words
})

// keyWords are those that decide what a question means, so a typo in one is worth mending.
var keyWords = sync.OnceValue(func() (words []string) {
	for _, v := range slices.Concat(kindVocabularies(), []vocabulary{
		timeWords, timeMarkers, looseTimeWords, summaryWords, linkWords, searchWords, sayWords, messageWords, newsWords,
		mentionWords, replyWords, joinWords, leaveWords, anyoneWords, groupWords, aboutWords, whereWords,
	}) {
		words = append(words, strings.Fields(v.es+" "+v.en)...)
	}
	return words
})

var (
	// unitAfterDigits splits "24h" and "3pm".
	unitAfterDigits = regexp.MustCompile(`^(\d[\d:.]*)(h|hs|hrs?|horas?|hours?|mins?|dias|days|am|pm)$`)
	laughter        = regexp.MustCompile(`^(?:[jh][aei]){2,}[jh]?$`)
	// soundAlike makes equal what Spanish spells in several ways.
	soundAlike = strings.NewReplacer("ll", "y", "v", "b", "z", "s", "ce", "se", "ci", "si", "qu", "k", "ch", "ch", "c", "k", "ge", "je", "gi", "ji", "h", "")
)

// respell gives misspelt words the keys of those that were meant. What was typed stays, for a name or a topic.
func (s sentence) respell(groups []string, names *roster) {
	var groupWords []string
	for _, group := range groups {
		for _, w := range split(group) {
			groupWords = append(groupWords, w.key)
		}
	}
	isTopic := false
	for i := range s {
		w := &s[i]
		isKnown := isKnownWord(w.key) || slices.Contains(groupWords, w.key)
		switch meant := shorthands()[w.key]; {
		case inList(monthNames+" domingo", w.key) && !s.is(i-1, vocabulary{"el en del", "in on"}) && !s.has(summaryWords) && !hasNumberBeside(s, i) && names.has(w.key):
			w.nameLength = 1 // Julio, Abril and Domingo are people too.
		case isKnown || w.key == "":
		case meant != "" && (len(w.key) > 1 || w.typed == w.key || i == 0):
			w.key = meant
		case laughter.MatchString(w.key), !isTopic && len(s) > 1 && !strings.ContainsFunc(w.key, isLetterOrDigit):
			w.taken = true
		case unitAfterDigits.MatchString(w.key):
			w.key = unitAfterDigits.ReplaceAllString(w.key, "$1 $2")
		default:
			// A topic is searched for as typed, but a period may still follow it.
			candidates := slices.Concat(keyWords(), groupWords)
			if isTopic {
				candidates = slices.Concat(strings.Fields(timeWords.es+" "+timeWords.en), groupWords)
			}
			if meant, slipped := meantWord(w.key, candidates); meant != "" && !names.has(w.key) && (!slipped || !names.isWritten(w.key)) {
				w.key = meant
			}
		}
		isTopic = isTopic || s.is(i, searchWords) || s.is(i, aboutWords)
	}
}

func isLetterOrDigit(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }

func hasNumberBeside(s sentence, i int) bool {
	return slices.ContainsFunc(s[max(i-2, 0):min(i+2, len(s))], func(w word) bool { return digits.MatchString(w.key) })
}

// meantWord returns the word that typed is a misspelling of, or nothing. A slip of the finger may be another real word.
func meantWord(typed string, words []string) (meant string, slipped bool) {
	single := func(word string) string { return string(slices.Compact([]byte(word))) }
	// Drawn out, as in "hoyyy" and "porfaa".
	if short := single(typed); short != typed && isKnownWord(short) {
		return short, false
	}
	sound := single(soundAlike.Replace(typed))
	if i := slices.IndexFunc(words, func(word string) bool { return len(word) >= 4 && single(soundAlike.Replace(word)) == sound }); i >= 0 {
		return words[i], false
	}
	if i := slices.IndexFunc(words, func(word string) bool { return isSlip(typed, word) }); i >= 0 {
		return words[i], true
	}
	return "", false
}

// isSlip allows two letters swapped, and in longer words one letter too many, too few or wrong.
// Short words have too many real neighbours: "motos" is not "fotos".
func isSlip(typed, word string) bool {
	if typed == "" || typed[0] != word[0] {
		return false
	}
	size := len(word)
	for typed != "" && word != "" && typed[0] == word[0] {
		typed, word = typed[1:], word[1:]
	}
	switch len(typed) - len(word) {
	case 0:
		swapped := len(word) > 1 && typed[0] == word[1] && typed[1] == word[0] && typed[2:] == word[2:]
		return swapped && size >= 4 || word != "" && typed[1:] == word[1:] && size >= 7
	case 1:
		return typed[1:] == word && (size >= 8 || size >= 6 && word == "")
	case -1:
		return typed == word[1:] && size >= 5 && (typed != "" || size >= 6)
	}
	return false
}
