package chatexport

import (
	"time"
)

// clock turns the wall-clock times of successive entries into Unix times.
type clock struct {
	zone *time.Location
	// offset holds for the wall-clock seconds from steadyFrom to steadyUntil.
	offset, steadyFrom, steadyUntil int64
	previous                        int64
}

func (c *clock) unix(wall int64) int64 {
	if wall < c.steadyFrom || wall >= c.steadyUntil {
		c.previous = c.lookUp(wall)
	} else {
		c.previous = wall - c.offset
	}
	return c.previous
}

// lookUp settles an hour that the end of summer time repeats by the order of the entries.
func (c *clock) lookUp(wall int64) int64 {
	offsetAt := func(unix int64) int64 {
		_, offset := time.Unix(unix, 0).In(c.zone).Zone()
		return int64(offset)
	}
	before, after := offsetAt(wall-secondsPerDay), offsetAt(wall+secondsPerDay)
	if before == after {
		c.offset, c.steadyFrom, c.steadyUntil = before, wall, wall+60*60
		return wall - before
	}
	const disorder = 5 * 60
	early, late := wall-before, wall-after
	if offsetAt(late) == after && (offsetAt(early) != before || early < c.previous-disorder) {
		return late
	}
	return early
}
