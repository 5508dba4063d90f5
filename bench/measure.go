package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/go-cmp/cmp"
)

// samples has one figure for each round.
type samples []float64

func (s samples) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// over divides round by round, so that what slows a whole round cancels out.
func (s samples) over(other samples) samples {
	ratios := make(samples, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return ratios
}

// interleave runs every side once a round, and rotates which goes first.
func interleave(rounds int, sides ...func() float64) []samples {
	measured := make([]samples, len(sides))
	for round := range rounds {
		for turn := range sides {
			side := (round + turn) % len(sides)
			measured[side] = append(measured[side], sides[side]())
		}
	}
	return measured
}

// timed is how long work takes, in milliseconds.
func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds() * 1000
}

// typical makes a side of work that is too short to time once.
func typical(repeats int, work func()) func() float64 {
	return func() float64 {
		times := make(samples, repeats)
		for i := range times {
			times[i] = timed(work)
		}
		return times.median()
	}
}

// same ends the line unless two answers agree.
func same[T any](what string, got, want T) {
	if diff := cmp.Diff(want, got); diff != "" {
		check(fmt.Errorf("%s: the answers differ (-want +got):\n%.2000s", what, diff))
	}
}
