package chatname

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	idForm     = regexp.MustCompile(`^\d[\d-]*@[a-z.]+$`)
	numberForm = regexp.MustCompile(`^(?:\+|00)?(\d{7,15})$`)
)

const phoneServer = "@c.us"

// ID returns the chat id that text stands for, if it is one or is a phone number.
func ID(text string) (id string, ok bool) {
	if !strings.Contains(text, "@") {
		digits, ok := Number(text)
		return digits + phoneServer, ok
	}
	id = strings.Replace(strings.ToLower(strings.TrimSpace(text)), "@s.whatsapp.net", phoneServer, 1)
	return id, idForm.MatchString(id)
}

// Number returns the digits of a phone number with its country code, however it is spaced.
func Number(text string) (digits string, ok bool) {
	if strings.ContainsFunc(text, unicode.IsLetter) {
		return "", false
	}
	// "+44 (0)20" shows a digit that is dialled only inside the country.
	bare := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Pd) || strings.ContainsRune("()./", r) {
			return -1
		}
		return r
	}, strings.Replace(text, "(0)", "", 1))
	if match := numberForm.FindStringSubmatch(bare); match != nil {
		return match[1], true
	}
	return "", false
}

// Key is equal for two ways to write one name, or one number or id.
func Key(text string) string {
	if id, ok := ID(text); ok {
		return id
	}
	return Fold(text)
}

var partOfNumber = regexp.MustCompile(`^[+(]*\d[\d\s().-]*$`)

// Searcher returns a test for whether a name has every word of query, or a number its digits.
func Searcher(query string) func(name, number string) bool {
	words, digits := strings.Fields(Loose(query)), ""
	if whole, ok := Number(query); ok {
		digits = whole
	} else if partOfNumber.MatchString(query) {
		digits = strings.Join(strings.FieldsFunc(query, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	}
	return func(name, number string) bool {
		// Folding drops the emoji of a name that also has letters.
		if strings.Contains(name, query) || (digits != "" && strings.Contains(number, digits)) {
			return true
		}
		loose := Loose(name)
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(loose, word) })
	}
}
