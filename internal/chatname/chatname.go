// Package chatname decides which chat a name means.
package chatname

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/rivo/uniseg"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold drops the differences of case, emoji and spacing from a name. A name
// made only of emoji keeps them, so that two such names stay apart.
func Fold(name string) string {
	var words, emoji strings.Builder
	for clusters := uniseg.NewGraphemes(norm.NFC.String(name)); clusters.Next(); {
		cluster := strings.Map(dropInvisible, clusters.Str())
		if strings.ContainsFunc(cluster, isPictorial) {
			emoji.WriteString(cluster)
			words.WriteByte(' ')
		} else {
			words.WriteString(cluster)
		}
	}
	if folded := strings.Join(strings.Fields(cases.Fold().String(words.String())), " "); folded != "" {
		return folded
	}
	return emoji.String()
}

func dropInvisible(r rune) rune {
	if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return -1
	}
	return r
}

func isPictorial(r rune) bool { return unicode.Is(unicode.So, r) || r == '\u20E3' }

// Match returns the positions of the names that wanted means: those equal to
// it or, without any, those with its Key. A part of a name never matches.
func Match(wanted string, names []string) []int {
	if exact := positions(names, func(name string) bool { return name == wanted }); len(exact) > 0 {
		return exact
	}
	key := Key(wanted)
	return positions(names, func(name string) bool { return key != "" && Key(name) == key })
}

func positions(names []string, keep func(string) bool) []int {
	var found []int
	for i, name := range names {
		if keep(name) {
			found = append(found, i)
		}
	}
	return found
}

// Loose is Fold without accents. It is for hints, searches and denials, never for
// choosing whom to write to.
func Loose(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036F' {
			return -1
		}
		return r
	}, norm.NFD.String(Fold(name)))
}

const (
	maxNear  = 8
	maxTypos = 2
)

// Near returns the names that someone who wrote wanted may have meant, closest first.
func Near(wanted string, names []string) []string {
	target := Loose(wanted)
	distances := map[string]int{}
	near := []string{}
	for _, name := range names {
		if _, seen := distances[name]; seen {
			continue
		}
		loose := Loose(name)
		distances[name] = levenshtein.ComputeDistance(target, loose)
		contained := loose != "" && target != "" && (strings.Contains(loose, target) || strings.Contains(target, loose))
		if contained || distances[name] <= min(maxTypos, len([]rune(target))/3) {
			near = append(near, name)
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return distances[a] - distances[b] })
	return near[:min(len(near), maxNear)]
}
