package jsbundle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOddRowsDoNotCostTheOthers(t *testing.T) {
	const (
		clock   = `<div data-testid="msg-meta"><span>10:00</span></div>`
		stamp   = `<div data-pre-plain-text="[10:00, 3/14/2026] Ana: ">`
		bubble  = `<div data-testid="msg-container">`
		text    = bubble + stamp + `<span data-testid="selectable-text">hola</span></div>` + clock + `</div>`
		picture = bubble + `<div data-testid="image-thumb"></div>` + clock + `</div>`
		event   = bubble + `<svg><title>ic-calendar-month</title></svg><span data-testid="selectable-text">Cena</span>` + clock + `</div>`
		novelty = bubble + stamp + `<b>new</b></div>` + clock + `</div>`
		hollow  = bubble + `</div>`
		// In the older markup a picture has no image while it is decoded, and a document has no title while it is fetched.
		decoding = bubble + stamp + `<div role="button" style="width: 330px; height: 247px;"></div><span data-testid="selectable-text">foto</span></div>` + clock + `</div>`
		fetching = bubble + `<div role="button"><span dir="auto">a.csv</span><span data-meta-key="type">CSV</span></div>` + clock + `</div>`
	)
	for _, c := range []struct {
		name string
		rows []string
		want string
	}{
		{"an empty row", []string{text, "", text}, "text unknown text"},
		{"nothing but empty rows", []string{"", ""}, "unknown unknown"},
		{"empty bubbles", []string{hollow, hollow}, "unknown unknown"},
		{"a new kind among pictures", []string{picture, novelty, picture}, "image unknown image"},
		{"files on their way", []string{decoding, fetching}, "image document"},
		{"events, which have no stamp", []string{event, picture, event}, "unknown image unknown"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var list strings.Builder
			for i, row := range c.rows {
				fmt.Fprintf(&list, `<div data-id="A%d"><div data-virtualized="false"><div>%s</div></div></div>`, i, row)
			}
			page := show(t, `<div id="main"><header><span dir="auto">Ana</span></header><div><div data-tab="8">`+list.String()+`<div data-id=""></div></div></div></div>`)
			var got []string
			for _, message := range must(page.Extract(t.Context()))(t).Messages {
				got = append(got, message.Type)
			}
			if diff := cmp.Diff(strings.Fields(c.want), got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
