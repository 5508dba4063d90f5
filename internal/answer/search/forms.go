package search

import (
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/spanish"
	"github.com/ncruces/go-sqlite3"
)

// A family is a word with its other forms: plurals, tenses and derived words.
// The index holds words as they were written, and a query lists the forms that
// occur in it. So quotes stay exact, and indexing stems nothing.
type family struct {
	word string
	// A chat mixes languages, so a form in either counts.
	spanish, english string
	// root starts every form.
	root string
}

// hasForms reports whether a folded word is one that the stemmers can read.
func hasForms(word string) bool {
	const shortest, longest = 3, 30
	return shortest <= len(word) && len(word) <= longest && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

// familyOf returns nil for a word that has no forms.
func familyOf(word string) *family {
	if !hasForms(word) {
		return nil
	}
	f := &family{word: word, spanish: spanishStem(word), english: english.Stem(word, false), root: word}
	for _, stem := range []string{f.spanish, f.english, strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es")} {
		for len(stem) >= 3 && !strings.HasPrefix(stem, f.root) {
			f.root = f.root[:len(f.root)-1]
		}
	}
	// A last letter can change or go: study and studies, make and making, luz and luces.
	if last := len(f.root) - 1; last >= 2 && strings.ContainsRune("ceiyz", rune(f.root[last])) {
		f.root = f.root[:last]
	}
	return f
}

// The Spanish stemmer knows these endings only with the accent that folding drops.
var accentedEndings = strings.NewReplacer("acion ", "ación", "ucion ", "ución", " ", "")

func spanishStem(word string) string {
	stem := spanish.Stem(accentedEndings.Replace(word+" "), false)
	if start, found := strings.CutSuffix(stem, "z"); found {
		return start + "c"
	}
	return strings.ReplaceAll(stem, "ó", "o")
}

func (f *family) has(word string) bool {
	switch {
	case !strings.HasPrefix(word, f.root) || !hasForms(word):
		return false
	case word == f.word, isPlural(word, f.word), isPlural(f.word, word):
		return true
	}
	return english.Stem(word, false) == f.english || spanishStem(word) == f.spanish && !areOtherNouns(word, f.word, f.spanish)
}

// isPlural also finds the plurals that the stemmers miss, such as that of "lugar".
func isPlural(plural, singular string) bool {
	ending, found := strings.CutPrefix(plural, singular)
	return found && (ending == "s" || ending == "es" && !strings.ContainsAny(singular[len(singular)-1:], "aeo"))
}

// areOtherNouns reports whether two words of one stem differ only in their last
// vowel. Most such pairs are unrelated: casa and caso, Marta and martes, mes and mesa.
func areOtherNouns(a, b, stem string) bool {
	vowel := func(word string) int {
		ending := strings.TrimPrefix(word, stem)
		return slices.Index([]string{"e", "es", "a", "as", "o", "os", ""}, ending)
	}
	first, second := vowel(a), vowel(b)
	return first >= 0 && second >= 0 && first/2%3 != second/2%3
}

// forms returns the words of a family that the index has seen.
func (db *database) forms(f *family) (words []string, err error) {
	const afterZ = "{"
	err = db.each(`SELECT word FROM words WHERE word >= ? AND word < ?`, func(s *sqlite3.Stmt) bool {
		if word := s.ColumnText(0); word != f.word && f.has(word) {
			words = append(words, word)
		}
		return true
	}, f.root, f.root+afterZ)
	return words, err
}

// A wordList collects the words that one update of the index meets.
type wordList struct {
	seen  map[string]bool
	fresh []string
}

func (l *wordList) add(word string) {
	if !l.seen[word] && hasForms(word) {
		word = strings.Clone(word) // It must not keep its whole message in memory.
		l.seen[word], l.fresh = true, append(l.fresh, word)
	}
}

func (l *wordList) store(db *database) error {
	slices.Sort(l.fresh)
	for _, word := range l.fresh {
		if err := db.exec(`INSERT OR IGNORE INTO words VALUES (?)`, word); err != nil {
			return err
		}
	}
	l.fresh = l.fresh[:0]
	return nil
}
