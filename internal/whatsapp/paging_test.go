package whatsapp_test

import (
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// wantWholeChat pages to the top of a chat, and compares what it read with the stand-in's record.
func (w *world) wantWholeChat(chat string, count int) (moreOnPhone []bool) {
	w.Helper()
	w.read(chat, whatsapp.MaxScan, nil, func(read whatsapp.Reading) {
		w.equal(read.StoppedBy, paging.Top)
		w.matchesTruth(chat, read.Messages, count)
		moreOnPhone = append(moreOnPhone, read.MoreOnPhone)
	})
	return moreOnPhone
}

func (w *world) evaluate(script string) {
	w.Helper()
	w.must(w.client.Inspect(w.ctx, func(session cdp.Session, _ *jsbundle.Page) error { return session.Evaluate(w.ctx, nil, script) }))
}

func TestPagingGoesPastTheNoticeAboutThePhone(t *testing.T) {
	t.Parallel()
	for top, onPhone := range map[string]bool{standin.TopStart: false, standin.TopPhoneOffer: true, standin.TopPhoneOnly: true} {
		t.Run(top, func(t *testing.T) {
			w := enter(t, standin.Scenario{OpenChat: "Ana", Chats: []standin.Chat{{Name: "Ana", Top: top, History: 160}}}, onRows)
			w.equal(w.wantWholeChat("Ana", 160), []bool{onPhone, onPhone})
			// Scrolling down drops the oldest rows, and nothing above the first one shows it.
			w.evaluate(`(async (pane) => {
				while (document.querySelector('button[data-tab="7"]')) {
					pane.scrollTop = pane.scrollHeight;
					await new Promise(requestAnimationFrame);
				}
			})(document.querySelector("[data-scrolltracepolicy$=messages]"))`)
			w.wantWholeChat("Ana", 160)
		})
	}
}

func TestRowsThatAreNotMountedAreRead(t *testing.T) {
	w := enter(t, standin.Scenario{Chats: []standin.Chat{
		{Name: "Ana", History: 21, Unread: 2}, {Name: "Bea", History: 200, Unread: 27}, {Name: "Eva", History: 200, Unread: 180},
	}}, onRows)
	w.wantWholeChat("Ana", 21)
	for _, chat := range []string{"Bea", "Eva"} {
		w.read(chat, 50, nil, func(read whatsapp.Reading) { w.matchesTruth(chat, read.Messages, 50) })
	}
}

func TestAChatTooShortToScrollComesWholeAfterASend(t *testing.T) {
	t.Parallel()
	for _, top := range []string{standin.TopStart, standin.TopPhoneOffer} {
		t.Run(top, func(t *testing.T) {
			w := enter(t, standin.Scenario{OpenChat: "Ana", Chats: []standin.Chat{{Name: "Ana", Top: top, Messages: []standin.Message{{ID: "FIRST", Text: "uno"}, {Text: "dos"}}}}}, onRows)
			_, err := w.send("Ana", "tres")
			w.must(err)
			w.wantWholeChat("Ana", 3)
			_, err = w.send("Ana", "cuatro")
			w.must(err)
			_, err = w.client.React(w.ctx, to("Ana"), "FIRST", "👍")
			w.must(err)
			w.equal(len(w.truth().Did(standin.ActionReact)), 1)
		})
	}
}

func TestTheTopOfAShortChatComesQuickly(t *testing.T) {
	w := enter(t, standin.Scenario{OpenChat: "Ana", Chats: []standin.Chat{{Name: "Ana", Top: standin.TopPhoneOffer, History: 3}, {Name: "Bea", Top: standin.TopPhoneOnly}}}, onRows)
	w.wantWholeChat("Bea", 0)
	// The best of a few tries leaves out what a busy machine adds.
	took := time.Hour
	for try := 0; try < 5 && took > 2*time.Second; try++ {
		start := time.Now()
		w.wantWholeChat("Ana", 3)
		took = time.Since(start)
	}
	if took > 2*time.Second {
		t.Errorf("the top took %s", took)
	}
}

func TestARowThatStaysEmptyCostsNoOther(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"marked as filled": "",
		"with no mark":     `document.querySelector('[data-id="BROKEN"] > div').removeAttribute("data-virtualized")`,
	} {
		t.Run(name, func(t *testing.T) {
			w := enter(t, standin.Scenario{OpenChat: "Ana", Chats: []standin.Chat{{Name: "Ana", Messages: []standin.Message{
				{Text: "uno"}, {Text: "dos"}, {ID: "BROKEN", Undrawable: true},
			}}}}, onRows)
			w.evaluate(script)
			_, err := w.send("Ana", "tres")
			w.must(err)
			w.read("Ana", 10, nil, func(read whatsapp.Reading) {
				w.equal(textsOf(read.Messages), []string{"uno", "dos", "", "tres"})
				w.equal([]any{read.Messages[2].ID, read.Messages[2].Type == "unknown"}, []any{"BROKEN", read.Source == store.FromRows})
			})
		})
	}
}

func TestPagingPassesRowsThatStayEmpty(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		messages := standin.History(130, time.Now().Add(-time.Hour))
		var want []string
		for i := range messages {
			if messages[i].Undrawable = i%13 < 2; messages[i].Undrawable {
				messages[i].Text = ""
			}
			want = append(want, messages[i].Text)
		}
		w := enter(t, standin.Scenario{Generation: generation, Chats: []standin.Chat{{Name: "Ana", Messages: messages}}}, onRows)
		w.read("Ana", whatsapp.MaxScan, nil, func(read whatsapp.Reading) { w.equal(textsOf(read.Messages), want) })
	})
}
