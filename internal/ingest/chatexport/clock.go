package chatexport

import (
	"time"
)

// clock turns the wall-clock times of successive entries into Unix times.
type clock struct {
	zone *time.Location
	// previous is the time of the entry before.
	previous int64
}

func (c *clock) unix(wall int64) int64 {
	c.previous = c.resolve(wall)
	return c.previous
}

// resolve uses the order of the entries to place a time in the hour that the end of summer time repeats.
func (c *clock) resolve(wall int64) int64 {
	offsetAt := func(unix int64) int64 {
		_, offset := time.Unix(unix, 0).In(c.zone).Zone()
		return int64(offset)
	}
	before, after := offsetAt(wall-secondsPerDay), offsetAt(wall+secondsPerDay)
	if before == after {
		return wall - before
	}
	const maxOutOfOrder = 5 * 60
	early, late := wall-before, wall-after
	if offsetAt(late) == after && (offsetAt(early) != before || early < c.previous-maxOutOfOrder) {
		return late
	}
	return early
}
