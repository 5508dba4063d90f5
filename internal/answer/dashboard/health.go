package dashboard

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

const gapsPerPage = 50

type healthView struct {
	coverage.Status
	Gaps  []sharedGap
	Pager pager
	// Damaged are the days that cannot be read in full.
	Damaged []sharedGap
	zone    *time.Location
}

// A sharedGap is one gap and every group that has it.
type sharedGap struct {
	coverage.Gap
	Groups []archive.Group
}

// Day is where the gap begins.
func (g sharedGap) Day() archive.Day { return archive.DayOf(g.From) }

// Time converts Unix seconds to the archive's zone.
func (v healthView) Time(ts int64) time.Time { return time.Unix(ts, 0).In(v.zone) }

// NeedsAttention reports a fault other than the tap's.
func (v healthView) NeedsAttention() bool {
	return v.SweepFailure != nil || len(v.Damaged) > 0 || v.Backfill != nil && v.Backfill.Problem != ""
}

func (s *Server) health(r *http.Request, p *page) error {
	p.Section = "health"
	asked, err := number(r, "page", math.MaxInt32)
	if err != nil {
		return err
	}
	status, err := s.library.CheckedStatus(r.Context())
	if err != nil {
		return err
	}
	gaps := shareGaps(status.Groups)
	pages := max((len(gaps)+gapsPerPage-1)/gapsPerPage, 1)
	shown := min(max(asked, 1), pages)
	return p.show("health", "Capture", healthView{
		Status: status, zone: p.Now.Location(),
		Damaged: slices.DeleteFunc(slices.Clone(gaps), func(gap sharedGap) bool {
			return gap.Reason != coverage.DamagedDay(gap.Day(), p.Now.Location()).Reason
		}),
		Gaps: gaps[(shown-1)*gapsPerPage : min(shown*gapsPerPage, len(gaps))], Pager: newPager("/health", shown, pages),
	})
}

// shareGaps lists an outage once, however many groups it hit, newest first.
func shareGaps(groups []coverage.GroupStatus) []sharedGap {
	var shared []sharedGap
	positions := map[[2]int64]int{}
	for _, group := range groups {
		for _, gap := range group.Gaps {
			key := [2]int64{gap.From.Unix(), gap.To.Unix()}
			if gap.Open { // Its end is the moment at which each group was looked at.
				key[1] = 0
			}
			at, seen := positions[key]
			if !seen {
				at, positions[key] = len(shared), len(shared)
				shared = append(shared, sharedGap{Gap: gap})
			}
			shared[at].Groups = append(shared[at].Groups, group.Group)
		}
	}
	slices.SortStableFunc(shared, func(a, b sharedGap) int { return cmp.Compare(b.From.Unix(), a.From.Unix()) })
	return shared
}
