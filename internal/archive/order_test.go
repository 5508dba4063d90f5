package archive

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/match"
)

// Some of a second's messages are stored, and then a source brings more of them.
func TestMessagesOfOneSecondKeepTheirTrueOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := []string{"a", "b", "c", "d", "e", "f"}
		// stage says with which batch each message first comes.
		stage := rapid.SliceOfN(rapid.IntRange(0, 2), len(want), len(want)).Draw(t, "stage")
		var known []match.Stored
		for round := range 4 {
			source := rapid.SampledFrom([]Source{SourceTap, SourceImport}).Draw(t, "source")
			var offered []Record
			for i, body := range want {
				if r := said(7, body, "Eva", body); stage[i] <= round {
					if r.Source = source; source == SourceImport {
						r.MsgID = ""
					}
					offered = append(offered, r)
				}
			}
			for _, line := range match.Reconcile(slices.Clone(known), offered, &match.Aliases{}, nil).Lines {
				if at := slices.IndexFunc(known, func(old match.Stored) bool { return old.ID() == line.ID() }); at >= 0 {
					known[at] = line
				} else {
					known = append(known, line)
				}
			}
		}
		var records []Record
		for _, stored := range known {
			records = append(records, *stored.Record)
		}
		if got := bodies(inTrueOrder(records)); !slices.Equal(got, want) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestAMessageThatJoinsTwoPartsOfASecondOrdersBoth(t *testing.T) {
	a := newArchive(t)
	var all []Record
	for _, body := range []string{"a", "b", "c", "d", "e"} {
		all = append(all, said(7, body, "Eva", body))
	}
	for _, part := range [][]Record{all[4:], all[:3], all} {
		offer(t, a.NewWriter(), club, SourceTap, slices.Clone(part)...)
	}
	equal(t, bodies(all), bodies(readAll(t, a, "club")))
}

func TestAReactionDoesNotMoveItsMessage(t *testing.T) {
	a := newArchive(t)
	first := said(7, "A", "Eva", "a")
	offer(t, a.NewWriter(), club, SourceTap, first)
	first.Reactions = []Reaction{{Emoji: "👍", Count: 1}}
	offer(t, a.NewWriter(), club, SourceTap, said(7, "C", "Eva", "c"), first)
	offer(t, a.NewWriter(), club, SourceTap, first, said(7, "B", "Eva", "b"), said(7, "C", "Eva", "c"))
	equal(t, []string{"a", "b", "c"}, bodies(readAll(t, a, "club")))
}

func TestMessagesThatNameEachOtherAreAllRead(t *testing.T) {
	records := []Record{{TS: 1, MsgID: "A", Before: "B", Body: "a"}, {TS: 1, MsgID: "B", Before: "A", Body: "b"}, {TS: 2, MsgID: "C", Before: "A", Body: "c"}}
	equal(t, []string{"b", "a", "c"}, bodies(inTrueOrder(records)))
}
