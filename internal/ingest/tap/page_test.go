package tap_test

import (
	_ "embed"
	"fmt"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

//go:embed testdata/meddle.js
var meddleSource string

func (r *rig) meddle() (session cdp.Session, meddler *cdp.Object) {
	must(r.T, r.Window.Inspect(r.Context(), func(inspected cdp.Session, _ *jsbundle.Page) (err error) {
		session = inspected
		meddler, err = session.Install(r.Context(), cdp.MainWorld, meddleSource)
		return err
	}))
	return session, meddler
}

func TestOddMessagesDoNotStopTheTap(t *testing.T) {
	scenario := club()
	scenario.Chats[0].Members = []standin.Person{eva}
	r := newRig(t, scenario, archive.Selection{})
	_, meddler := r.meddle()
	r.setDelivering(true)
	r.start()
	type fields = map[string]any
	for id, message := range map[string]fields{
		"NEWKIND":  {"isNewMsg": true, "type": "hologram", "body": "/9j/thumbnail", "caption": "look"},
		"REACTION": {"isNewMsg": true, "type": "reaction"},
		"BROKEN":   {"isNewMsg": true, "type": "chat", "body": 7},
		"STARRED":  {"type": "chat", "body": "a search hit from long ago", "t": 1_500_000_000},
	} {
		must(t, meddler.Call(t.Context(), nil, "add", id, message))
	}
	must(t, meddler.Call(t.Context(), nil, "revoke", "FIRST"))
	r.receive("Club", standin.Message{ID: "NEXT", From: "Eva", Text: "next"})
	r.awaitRecords("club", []archive.Record{
		by(eva, "FIRST", archive.Record{Body: "first", Deleted: true}),
		by(eva, "NEWKIND", archive.Record{Body: "look", Media: archive.MediaUnknown}),
		by(eva, "NEXT", archive.Record{Body: "next"}),
	})
	r.awaitState(coverage.StateCapturing, "")
	if gaps := r.gaps("club"); len(gaps) != 1 || gaps[0].Reason != "a message in the page could not be read" {
		t.Errorf("gaps are %v, want one for the broken message", gaps)
	}
}

func TestNothingStaysInThePage(t *testing.T) {
	r := newRig(t, club(), archive.Selection{})
	session, meddler := r.meddle()
	awaitListening := func(want bool) {
		t.Helper()
		eventually(t, func() string {
			var count int
			if must(t, meddler.Call(t.Context(), &count, "listeners")); (count > 0) != want {
				return fmt.Sprintf("the collection has %d listeners", count)
			}
			return ""
		})
	}
	r.start()
	awaitListening(true)
	must(t, r.stop())
	awaitListening(false)

	// A tap that dies says nothing more.
	orphan := jsbundle.NewTap(session, r.Window.Scripts())
	_, err := orphan.Start(t.Context(), jsbundle.TapSettings{Capacity: 10, AbandonMs: 200})
	must(t, err)
	awaitListening(false)
}
