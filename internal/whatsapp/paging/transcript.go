// Package paging joins windows of a virtual list into one sequence, and decides
// when scrolling back has gone far enough. It does no I/O.
package paging

import (
	"errors"
	"math"
	"slices"
)

// Mark is what identifies a row from one window to the next.
type Mark struct {
	ID string
	// Content is equal for two sightings of one row, and may be for two rows.
	Content string
	// Y is the row's distance from the top of the viewport.
	Y float64
}

// ErrNoOverlap means that a window cannot be placed. Joining it anyway could
// leave a hole.
var ErrNoOverlap = errors.New("the rows on screen do not overlap those already read")

const (
	// An overlap shorter than this is believed only if it lies where expected.
	convincingOverlap = 3
	positionTolerance = 250
	// exactTolerance allows for rounding alone.
	exactTolerance = 3
	// searchSpan bounds how many rows one scroll can have moved.
	searchSpan = 500
)

// Transcript numbers rows from 0, the newest of the first window, backwards in
// time. Rows that arrive later get negative numbers and are not kept.
type Transcript struct {
	marks []Mark
	// The last window held positions [newest, oldest].
	newest, oldest int
	// scrolled is the distance from there to the window that is being placed.
	scrolled  float64
	positions map[string]int
	recycled  bool
}

// Len is the number of distinct rows seen.
func (t *Transcript) Len() int { return len(t.marks) }

// Recycled reports whether an id has been seen to move from one row to another.
func (t *Transcript) Recycled() bool { return t.recycled }

// Join places a window of consecutive rows, oldest first, seen after scrolling
// down by scrolled pixels since the last one that was placed. The distance is
// infinite if it is not known. It returns the position of the window's last row.
func (t *Transcript) Join(window []Mark, scrolled float64) (int, error) {
	rows := slices.Clone(window)
	slices.Reverse(rows)
	t.scrolled = scrolled
	start := 0
	if len(t.marks) > 0 {
		var placed bool
		if start, placed = t.place(rows); !placed {
			return 0, ErrNoOverlap
		}
	}
	if t.positions == nil {
		t.positions = map[string]int{}
	}
	for i, row := range rows {
		position := start + i
		if earlier, seen := t.positions[row.ID]; seen && earlier != position {
			t.recycled = true
		}
		t.positions[row.ID] = position
		if position == len(t.marks) {
			t.marks = append(t.marks, row)
		} else if position >= 0 {
			t.marks[position] = row
		}
	}
	t.newest, t.oldest = start, start+len(rows)-1
	return start, nil
}

// overlap returns the rows that would fall on known positions, and the known rows at those positions.
func (t *Transcript) overlap(rows []Mark, start int) (seen, known []Mark) {
	from, to := max(start, 0), min(start+len(rows), len(t.marks))
	return rows[from-start : to-start], t.marks[from:to]
}

// starts returns the range of positions at which a window's newest row could be.
func (t *Transcript) starts(rows []Mark) (first, last int) {
	if len(rows) == 0 {
		return 0, -1
	}
	return max(1-len(rows), t.newest-searchSpan), min(len(t.marks)-1, t.oldest+searchSpan)
}

// place goes by the ids, unless the contents also fit where the scrolling
// predicts and the ids do not.
func (t *Transcript) place(rows []Mark) (int, bool) {
	byID, idsFit := t.placeByID(rows)
	byContent, contentsFit := t.placeByContent(rows)
	idAdvantage := float64(positionTolerance)
	// If ids belong to places on the screen and not to rows, they always say that nothing has moved.
	if t.recycled || byID == t.newest {
		idAdvantage = 0
	}
	if !contentsFit || (idsFit && t.displacement(rows, byID) <= t.displacement(rows, byContent)+idAdvantage) {
		return byID, idsFit
	}
	t.recycled = true
	return byContent, true
}

func (t *Transcript) placeByID(rows []Mark) (int, bool) {
	for start, last := t.starts(rows); start <= last; start++ {
		seen, known := t.overlap(rows, start)
		if !slices.EqualFunc(seen, known, func(a, b Mark) bool { return a.ID == b.ID }) {
			continue
		}
		changed := 0
		for i := range seen {
			if seen[i].Content != known[i].Content {
				changed++
			}
		}
		// One row may have been edited or deleted, if it stayed where it was. A chat can open with only that row.
		inPlace := t.displacement(rows, start) <= positionTolerance
		if (changed == 0 && (inPlace || !t.recycled)) || (changed == 1 && inPlace && len(seen) >= min(convincingOverlap, len(t.marks))) {
			return start, true
		}
	}
	return 0, false
}

// placeByContent takes, of the places where the contents agree, the one that
// the scrolling predicts. Identical messages make several places agree, even
// across a hole, and then the prediction has to be exact.
func (t *Transcript) placeByContent(rows []Mark) (best int, placed bool) {
	var (
		least          float64
		fits, overlaps int
	)
	for start, last := t.starts(rows); start <= last; start++ {
		seen, known := t.overlap(rows, start)
		if !slices.EqualFunc(seen, known, func(a, b Mark) bool { return a.Content == b.Content }) {
			continue
		}
		if off := t.displacement(rows, start); fits == 0 || off < least {
			best, least, overlaps = start, off, len(seen)
		}
		fits++
	}
	if fits == 1 {
		return best, overlaps >= convincingOverlap || least <= positionTolerance
	}
	return best, fits > 1 && least <= exactTolerance
}

// displacement is how far from its predicted place a row shared with the last
// window would be.
func (t *Transcript) displacement(rows []Mark, start int) float64 {
	shared := min(t.oldest, start+len(rows)-1)
	if shared < max(t.newest, start, 0) {
		return math.Inf(1)
	}
	return math.Abs(rows[shared-start].Y - (t.marks[shared].Y - t.scrolled))
}
