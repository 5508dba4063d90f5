package dashboard

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

// landsOn follows an address, and returns the source of the message that the browser would jump to.
func (s *site) landsOn(path string) string {
	s.t.Helper()
	response, err := s.client.Head(s.origin + path)
	must(s.t, err)
	must(s.t, response.Body.Close())
	_, rest, _ := strings.Cut(s.read(response.Request.URL.RequestURI(), http.StatusOK).html, ` id="`+response.Request.URL.Fragment+`"`)
	message, _, _ := strings.Cut(rest, "</footer>")
	return message
}

func TestAQuoteLeadsToItsOriginalOnAnEarlierDay(t *testing.T) {
	a := newArchive(t)
	long := "The long plan for the weekend, in all its details"
	cases := []struct {
		original archive.Record
		quote    archive.Quote
		shows    string
	}{
		{archive.Record{MsgID: "FILE", Media: "image"}, archive.Quote{MsgID: "FILE"}, "Picture"},
		{archive.Record{MsgID: "EDITED", Body: "at seven", Edited: true}, archive.Quote{MsgID: "EDITED", Body: "at six"}, "at seven"},
		{archive.Record{MsgID: "SHORT", Body: "k", SenderName: "Ana"}, archive.Quote{MsgID: "SHORT", Body: "k"}, "Ana"},
		{archive.Record{MsgID: "SWEPT", LocalID: "l1", Body: "swept"}, archive.Quote{MsgID: "SWEPT"}, "swept"},
		// Here the quote's words are all that there is to go by.
		{archive.Record{LocalID: "l2", Body: "k", SenderName: "Bea"}, archive.Quote{MsgID: "UNSEEN", SenderName: "Bea", Body: "k"}, "Bea"},
		{archive.Record{MsgID: "LONG", Body: long}, archive.Quote{SenderName: "~Eva", Body: long[:35] + "…"}, long},
		{archive.Record{MsgID: "PDF", Media: "document", Filename: "plan.pdf"}, archive.Quote{Body: "plan.pdf"}, "plan.pdf"},
	}
	for i, c := range cases {
		c.original.TS = at("09:00").AddDate(0, 0, -10+i).Unix()
		reply := said(at("09:00").Add(time.Duration(i)*time.Minute), "R"+c.shows, "Teo", "yes")
		reply.ReplyTo = &c.quote
		store(t, a, "club", "Club", c.original, reply)
	}
	orphan := said(at("10:00"), "O", "Teo", "yes")
	orphan.ReplyTo = &archive.Quote{MsgID: "NEVER", SenderName: "Eva", Body: "k"}
	store(t, a, "club", "Club", said(at("08:00").AddDate(0, 0, -1), "OTHER", "Eva", "k"), orphan)

	// Hiding deleted messages also drops the words of quotes, so only ids are left.
	for hideDeleted, found := range map[bool]int{false: len(cases), true: 4} {
		s := serve(t, openArchive(a.Dir(), hideDeleted), access.Policy{})
		links := s.read("/groups/club/today", 200).all(`class="quote \w+" href="([^"]*)"`)
		for i, c := range cases[:found] {
			if got := s.landsOn(links[i]); !strings.Contains(got, c.shows) {
				t.Errorf("the quote of %q leads to %q", c.shows, got)
			}
		}
		s.read(links[len(cases)], 200, "The quoted message is not in the archive", "Back to the reply")
	}
}

func TestALinkOutlastsTheTapSeeingAnImportedMessage(t *testing.T) {
	a := newArchive(t)
	write := func(source archive.Source, records ...archive.Record) {
		_, err := a.NewWriter().Append(t.Context(), archive.Batch{Chat: archive.Chat{Name: "Club"}, Source: source, Records: records})
		must(t, err)
	}
	write(archive.SourceImport, said(at("09:00"), "", "Eva", "first"), said(at("09:00"), "", "Eva", "second"))
	s := serve(t, a, access.Policy{})
	links := func() []string { return s.read("/groups/club/today", 200).all(`class="time" href="([^"#]*)`) }
	copied := links()
	write(archive.SourceTap, said(at("09:00").Add(12*time.Second), "A", "Eva", "first"), said(at("09:00").Add(41*time.Second), "B", "Eva", "second"))
	equal(t, []any{2, false}, []any{len(links()), slices.Equal(copied, links())})
	for i, text := range []string{"first", "second"} {
		equal(t, true, strings.Contains(s.landsOn(copied[i]), text))
	}
}
