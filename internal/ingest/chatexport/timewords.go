package chatexport

import (
	"sync"
)

type timeWord uint8

const (
	unknownWord timeWord = iota
	filler
	beforeNoon
	afterNoon
	midday
	night
	reiwa
	heisei
	january // The other months follow.
)

var timeWords = sync.OnceValue(func() map[string]timeWord {
	known := map[string]timeWord{}
	for meaning, list := range []string{filler: "filler", beforeNoon: "am", afterNoon: "pm", midday: "midday", night: "night", reiwa: "reiwa", heisei: "heisei"} {
		for _, word := range words()[list] {
			known[word] = timeWord(meaning)
		}
	}
	for i, word := range words()["months"] {
		known[word] = january + timeWord(i)
	}
	return known
})

// meaningOf also reads a word that follows a filler without a sign between them.
func meaningOf(word []byte) timeWord {
	if meaning := timeWords()[string(word)]; meaning != unknownWord {
		return meaning
	}
	for cut := 1; cut < len(word); cut++ {
		if timeWords()[string(word[:cut])] == filler && timeWords()[string(word[cut:])] != unknownWord {
			return timeWords()[string(word[cut:])]
		}
	}
	return unknownWord
}

func hourOfDay(hour int, period timeWord) int {
	switch {
	case period == unknownWord || hour > 12:
		return hour % 24 // Some phones write 24:05 for 00:05.
	case period == afterNoon, period == midday && (hour < 10 || hour == 12), period == night && hour >= 6 && hour < 12:
		return hour%12 + 12
	}
	return hour % 12
}
