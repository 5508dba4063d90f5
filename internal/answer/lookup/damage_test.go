package lookup_test

import (
	"os"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func TestALineOfNULBytesIsAGapInEveryAnswer(t *testing.T) {
	f := lookuptest.New(t)
	f.Add("club", "Club", say("16 10:00", "Eva", "hola"), say("17 10:00", "Eva", "hola"), say("18 10:00", "Eva", "hola"))
	path := f.Path("club", "2026-03-17.ndjson")
	content, err := os.ReadFile(path)
	must(t, err)
	for _, zeros := range []string{"\x00\x00\x00\n", "\x00\x00\x00"} {
		must(t, os.WriteFile(path, append([]byte(zeros), content...), 0o600))
		// The second library stands for another process, which finds the index up to date.
		for range 2 {
			library := f.Library(access.Policy{})
			for since, want := range map[string][]string{"2026-03-17": {"2026-03-17 00:00"}, "2026-03-18": nil} {
				read, err := library.Read(t.Context(), lookup.Request{Since: since})
				must(t, err)
				found, err := library.Search(t.Context(), lookup.Request{Since: since, Query: "hola"})
				must(t, err)
				for _, page := range []lookup.Page{read, found} {
					var got []string
					for _, gap := range page.Coverage.Gaps {
						got = append(got, gap.From)
					}
					same(t, "gaps since "+since, want, got)
					same(t, "messages since "+since, 1+len(want), len(page.Messages))
				}
			}
		}
	}
}
