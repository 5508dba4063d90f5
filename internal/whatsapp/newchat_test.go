package whatsapp_test

import (
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func TestFirstMessagesToNumbersStopAtTheirCap(t *testing.T) {
	scenario := chats("Bea")
	scenario.Strangers = []string{"34600111222@c.us", "5215511112222@c.us", "34600111333@c.us", "34600111444@c.us"}
	w := enter(t, scenario, "RATE_MAX_NEW_CHATS_PER_DAY=2")
	_, err := w.client.SetDraft(w.ctx, to("+34600111333"), "luego", false)
	w.must(err)
	for _, number := range []string{"+34 600-11 12.22", "0052 (55) 1111\u00a02222"} {
		_, err = w.send(number, "hola")
		w.must(err)
	}
	// The cap holds for another process, and for a chat that a draft has made. A second message is no first one.
	w.client = w.newClient("RATE_MAX_NEW_CHATS_PER_DAY=2")
	for _, number := range []string{"+34600111444", "+34600111333"} {
		_, err = w.send(number, "hola")
		w.equal(detail(err, "rule"), "new_chats")
	}
	_, err = w.send("34600111222", "otra")
	w.must(err)

	var got []string
	for _, sent := range w.truth().Sent {
		got = append(got, sent.ChatID+" "+sent.Text)
	}
	w.equal(got, []string{"34600111222@c.us hola", "5215511112222@c.us hola", "34600111222@c.us otra"})
	w.equal(len(w.truth().Did(standin.ActionLookUp)), 3)
}

func TestANumberThatCannotBeWrittenToSaysWhy(t *testing.T) {
	const number = "+34 600 111 222"
	scenario := chats("Bea", "+34 600 111 333")
	scenario.Strangers, scenario.Chats[1].Group = []string{"34600111222@c.us", "5215511112222@c.us"}, true
	w := enter(t, scenario)
	refuses := func(number, setting string, key failure.Key, reason string) {
		t.Helper()
		_, err := w.newClient(setting).Send(w.ctx, whatsapp.Outgoing{To: to(number), Text: "hola"})
		if w.fails(err, key); !strings.Contains(err.Error(), reason) {
			t.Errorf("%q does not say %q", err, reason)
		}
	}
	for _, local := range []string{"600 111 222", "34600111222", "(020) 7946 0000", "+0600111222"} {
		refuses(local, "", failure.InvalidArgument, "country code")
	}
	refuses("+34 600 111 333", "", failure.ChatAmbiguous, "name of a group")
	refuses("34600111333", "", failure.ChatAmbiguous, "name of a group")
	refuses(number, "SEND_CHATS=Bea", failure.NotAllowed, "SEND_CHATS")
	refuses(number, "READ_CHATS=Bea", failure.NotAllowed, "READ_CHATS")
	refuses(number, "DENY_CHATS=0034600111222", failure.NotAllowed, "DENY_CHATS")
	refuses(number, "RATE_MAX_NEW_CHATS_PER_DAY=0", failure.NotAllowed, "NEW_CHATS")
	w.equal(w.did(), []string(nil))

	refuses("+52 55 1111 2222", "DENY_CHATS=+5215511112222", failure.NotAllowed, "")
	refuses("+34 600 999 999", "", failure.NotOnWhatsApp, "no account")
	w.must(w.SetFaults(w.ctx, standin.Faults{LookUpFails: true}))
	refuses(number, "", failure.LookupFailed, "rate-overlimit")
	w.must(w.SetWindow(w.ctx, standin.Window{Offline: true}))
	refuses(number, "WAIT_PAGE_MS=1000", failure.LookupFailed, "did not answer")
	w.received()
}
