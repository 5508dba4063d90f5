package lookup_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func TestFiltersByTypeContentAndAddressee(t *testing.T) {
	user := lookuptest.WithAttachments(t).Library(access.Policy{Read: []string{lookuptest.Work}})
	teo, silent := user.AskedBy([]string{"9@lid", lookuptest.TeoID}), user.AskedBy([]string{"34644444444@c.us"})
	for _, test := range []struct {
		library *lookup.Library
		request lookup.Request
		want    string // The times of the messages.
	}{
		{user, lookup.Request{Type: "image"}, "09:00 08:30"},
		{user, lookup.Request{Type: "file", Sender: "marta"}, "09:00 08:30 19:00"},
		{user, lookup.Request{Type: "document", Query: "pdf"}, "09:00"},
		{user, lookup.Request{Type: "joined"}, "08:00 16:00"},
		{user, lookup.Request{Type: "left"}, "11:00"},
		{user, lookup.Request{Type: "photo"}, "invalid_argument"},
		{user, lookup.Request{Query: "factura"}, "10:00"},
		{user, lookup.Request{Query: "sushi comemos"}, "10:30"},
		{user, lookup.Request{Query: `"tacos sushi"`}, ""},
		{user, lookup.Request{Query: "taqueria"}, "15:00"},
		{user, lookup.Request{Query: "fontanero 655443322"}, "15:30"},
		{user, lookup.Request{To: "me"}, "11:05 14:00"},
		{user, lookup.Request{To: "me", Type: "mention"}, "14:00"},
		{user, lookup.Request{To: "me", Type: "reply"}, "11:05"},
		{user, lookup.Request{To: "teo"}, "11:10 14:30"},
		{user, lookup.Request{To: "marta"}, ""},
		{teo, lookup.Request{To: "me"}, "11:10 14:30"},
		{teo, lookup.Request{Sender: "me", Type: "poll"}, "10:30"},
		{silent, lookup.Request{Sender: "me"}, ""},
		{silent, lookup.Request{To: "me"}, ""},
	} {
		list := test.library.Read
		if test.request.Query != "" {
			list = test.library.Search
		}
		page, err := list(t.Context(), test.request)
		var times []string
		for _, m := range page.Messages {
			times = append(times, m.Time)
		}
		if err != nil {
			times = strings.Fields(refusal(err))[:1]
		}
		same(t, fmt.Sprintf("%+v", test.request), test.want, strings.Join(times, " "))
	}
	for library, want := range map[*lookup.Library]string{user: "%PDF-1.4 contrato", teo: ""} {
		page, err := library.Search(t.Context(), lookup.Request{Query: "contrato"})
		if err != nil || page.Count != 1 || !page.Messages[0].File.Kept() {
			t.Fatalf("%+v, %v", page, err)
		}
		content, err := os.ReadFile(page.Messages[0].Path)
		same(t, fmt.Sprint("the file at the path, with ", err), want, string(content))
	}
}

func TestWhatAnImportDoesNotTellIsSaid(t *testing.T) {
	f := lookuptest.New(t)
	f.Add("g", "G", archive.Record{TS: lookuptest.At("18 10:00").Unix(), SenderName: "Ana", Media: archive.MediaUnknown})
	library := f.Library(access.Policy{})
	if page, err := library.Read(t.Context(), lookup.Request{Type: "image"}); err != nil || page.Count != 0 || !page.UntypedFiles {
		t.Errorf("pictures: %+v, %v", page, err)
	}
	if page, err := library.Read(t.Context(), lookup.Request{To: "me"}); err == nil {
		t.Errorf("nobody is known to be the user, yet: %+v", page)
	}
}

func TestAGapNamesTheGroupsThatItConcerns(t *testing.T) {
	f := lookuptest.Sample(t)
	for slug, from := range map[string]string{coverage.AllGroups: "17", "familia": "18", "junta": "16"} {
		if err := coverage.RecordGap(t.Context(), f.Archive, slug, coverage.Gap{From: lookuptest.At(from + " 02:00"), To: lookuptest.At(from + " 03:00")}); err != nil {
			t.Fatal(err)
		}
	}
	page, err := f.Library(lookuptest.WithoutSecret).Read(t.Context(), lookup.Request{})
	if err != nil {
		t.Fatal(err)
	}
	same(t, "gaps", []lookup.Gap{
		{From: "2026-03-17 02:00", To: "2026-03-17 03:00"}, {From: "2026-03-18 02:00", To: "2026-03-18 03:00", Groups: []string{lookuptest.Family}},
	}, page.Coverage.Gaps)
}

func TestADigestKeepsNamesakesApart(t *testing.T) {
	digest, err := lookuptest.WithAttachments(t).Library(access.Policy{}).Digest(t.Context(), lookup.Request{Group: lookuptest.Work, Since: "2026-03-18 15:00"})
	same(t, fmt.Sprint("people, with ", err), "[{Luis (+34600112233) 2} {Luis (+34699887766) 1} {Marta López 1}]", fmt.Sprint(digest.People))
}

func TestContentRepeatsNothingThatTheTextSays(t *testing.T) {
	for want, m := range map[string]lookup.Message{
		"Lunch? · Soup (2)":  {Text: "Lunch?\n- Soup", Details: lookup.Details{Extra: archive.Extra{Poll: &archive.Poll{Options: []archive.PollOption{{Name: "Soup", Votes: 2}}}}}},
		"Office · 1 Main St": {Text: "Office", Details: lookup.Details{Extra: archive.Extra{Location: &archive.Location{Name: "Office", Address: "1 Main St"}}}},
		"hola":               {Details: lookup.Details{Extra: archive.Extra{Transcript: &archive.Transcript{Text: "hola"}}}},
	} {
		same(t, "content", want, m.Content())
	}
}
