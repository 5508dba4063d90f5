package lookup_test

import (
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func TestAFilterKeepsOnlyTheLinksThatMatch(t *testing.T) {
	const code, video = "https://example.com/code", "https://example.org/video"
	f := lookuptest.New(t)
	f.Add("club", "Club", say("18 09:00", "Eva", code+" y "+video+strings.Repeat(" bla", 50)+" receta"))
	library := f.Library(access.Policy{})
	for query, want := range map[string][]string{
		"video": {video}, "example cod": {code}, "receta code": {code}, "example": {code, video}, "receta": {code, video}, "otro": nil,
	} {
		page, err := library.Links(t.Context(), lookup.Request{Query: query})
		must(t, err)
		var got []string
		for _, link := range page.Links {
			got = append(got, link.URL)
			same(t, "the caption shows the match", strings.Contains(query, "receta"), strings.Contains(link.Text, "receta"))
		}
		same(t, query, want, got)
	}
}
