package dashboard

import (
	"maps"
	"math"
	"slices"
)

// shades is the number of colours for days with messages.
const shades = 4

// A scale gives each count of messages its colour, the same in every month. It is also the legend.
type scale []band

type band struct{ Shade, From, To int }

// scale rises by a constant factor from a quiet day to the busiest. With equal steps one
// very busy day would make all others pale, and with quartiles it would look like them.
func (a activity) scale() (bands scale) {
	counts := slices.Sorted(maps.Values(a.counts))
	if len(counts) == 0 {
		return nil
	}
	quiet, busiest := float64(counts[len(counts)/10]), float64(counts[len(counts)-1])
	from := 1
	for shade := 1; shade <= shades; shade++ {
		to := int(math.Round(quiet * math.Pow(busiest/quiet, float64(shade)/shades)))
		if to >= from {
			bands, from = append(bands, band{shade, from, to}), to+1
		}
	}
	return bands
}

func (s scale) of(count int) int {
	for _, b := range s {
		if b.From <= count && count <= b.To {
			return b.Shade
		}
	}
	return 0
}
