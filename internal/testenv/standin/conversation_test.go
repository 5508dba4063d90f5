package standin

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"
)

const (
	mountedRows = `$$('[data-id]').length`
	phoneNotice = `$('` + scroller + `').textContent.includes("on your phone")`
	spinning    = `!!$('` + scroller + ` svg[role=status]')`
)

func TestTheNoticeStandsAboveMoreRows(t *testing.T) {
	d := drive(t, Scenario{OpenChat: "Ana", Faults: Faults{ChunkDelayMs: NoDelay, SlowChunk: 2, SlowChunkMs: 600_000},
		Chats: []Chat{{Name: "Ana", History: 300}}})
	// The first step mounts rows from memory, and the second loads a chunk.
	for _, rows := range []string{"25", "50", "90"} {
		d.await(mountedRows + ` == ` + rows)
		d.is(`[`+phoneNotice+`, `+spinning+`, !!$('`+scroller+` [title]')]`, "[true,false,false]")
		d.eval(`$('` + scroller + `').scrollTop = 0`)
	}
	d.await(mountedRows + ` == 100`)
	d.is(`$$('[data-virtualized=true]').length > 30`, "true")
	d.eval(`$('` + scroller + `').scrollTop = 0`)
	d.await(spinning)
}

func TestAShortChatLosesARowOnSending(t *testing.T) {
	d := drive(t, Scenario{OpenChat: "Ana", Chats: []Chat{{Name: "Ana", History: 2}}})
	d.is(`[`+mountedRows+`, `+phoneNotice+`]`, "[2,false]")
	d.click(editor)
	d.paste("hola")
	d.await(`$('` + editor + `').textContent == "hola"`)
	d.enter(0)
	d.await(phoneNotice)
	d.is(mountedRows, "2")
}

func TestPagingReachesEveryMessage(t *testing.T) {
	for _, recycle := range []bool{false, true} {
		d := drive(t, Scenario{OpenChat: "Club", Faults: Faults{ChunkDelayMs: NoDelay, RecycleIDs: recycle},
			Chats: []Chat{{Name: "Club", Group: true, History: 210, OnPhone: 10, Top: TopPhoneOffer}}})
		var seen struct{ Texts, IDs, MostRows int }
		d.must(json.Unmarshal([]byte(d.eval(`(async pane => {
			const [texts, ids] = [new Set(), new Set()];
			const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
			let mostRows = 0;
			for (let step = 0; step < 1000 && !texts.has("#11"); step++) {
				pane.scrollTop += pane.scrollTop < 300 && step % 2 ? 100 : -pane.clientHeight;
				for (const row of $$('[data-id]:has([data-pre-plain-text])')) {
					texts.add(/#\d+/.exec(row.textContent)[0]);
					ids.add(row.dataset.id);
				}
				mostRows = Math.max(mostRows, $$('[data-id]').length);
				await frame();
			}
			return {texts: texts.size, ids: ids.size, mostRows};
		})($('`+scroller+`'))`)), &seen))
		d.equal([]any{seen.Texts, seen.IDs < 200, seen.MostRows}, []any{200, recycle, 100})

		d.eval(`$('` + scroller + `').scrollTop = 0`)
		// The scroll redraws the offer, so it is found and clicked in one step.
		d.await(`(offer => (offer?.click(), offer))($('` + scroller + ` > div > button'))`)
		d.await(`!$('` + scroller + ` > div > button') && !` + spinning)
		d.click(`button[data-tab="7"]`)
		d.await(`$('` + scroller + `').textContent.includes("#210")`)
	}
}

func TestOpensAtTheUnreadDivider(t *testing.T) {
	d := drive(t, Scenario{OpenChat: "Ana", Chats: []Chat{{Name: "Ana", History: 400, Unread: 150}}})
	d.is(`["150 unread messages", "#251 ", "#400 "].map(text => $('`+scroller+`').textContent.includes(text))`, "[true,true,false]")
	// The button goes at the last mounted row, although the chat goes on.
	d.await(`$('button[data-tab="7"]')`)
	d.eval(`$('` + scroller + `').scrollTop = 1e6`)
	d.await(`!$('button[data-tab="7"]')`)
	d.is(`!!$('[title="Load recent messages…"]')`, "true")
	d.until("the end", func() bool {
		return d.eval(`($('`+scroller+`').scrollTop = 1e6, $('`+scroller+`').textContent.includes("#400 "))`) == "true"
	})
}

func TestLocales(t *testing.T) {
	sent := []Message{{Text: "hola", Time: time.Date(2025, time.April, 3, 21, 5, 0, 0, time.Local)}, {Text: "hoy"}}
	for locale, want := range map[string][3]string{
		"en-US": {"en", "9:05\u202fPM, 4/3/2025", "Today"},
		"de":    {"de", "21:05, 3.4.2025", "Heute"},
		"ar":    {"ar", "٩:٠٥ م, ٣\u200f/٤\u200f/٢٠٢٥", "اليوم"},
	} {
		d := drive(t, Scenario{Locale: locale, OpenChat: "Ana", Chats: []Chat{{Name: "Ana", Messages: sent}}})
		d.is(`[document.documentElement.lang, $('[data-pre-plain-text]').dataset.prePlainText, $$('[data-tab="8"] > [tabindex]')[1].textContent]`,
			`["`+want[0]+`","[`+want[1]+`] Ana: ","`+want[2]+`"]`)
	}
}

func TestEveryKindIsDrawnUnderItsID(t *testing.T) {
	bothGenerations(t, func(t *testing.T, generation string) {
		scenario := Demo()
		scenario.Generation, scenario.OpenChat, scenario.Faults.FirstChunk = generation, "Familia 🏡", 50
		d := drive(t, scenario)
		messages, err := d.Messages(d.ctx, scenario.OpenChat)
		d.must(err)
		for _, m := range messages {
			row := fmt.Sprintf(`$('[data-id="%s"]')`, m.DataID)
			d.eval(row + `.scrollIntoView()`)
			d.await(row + `.querySelector('[data-virtualized=false]')?.textContent`)
		}
		d.is(`[!!$('[data-testid]'), !!$('.message-in')]`, fmt.Sprintf("[%t,%t]", generation == Newer, generation == Older))
		d.is(`$('`+scroller+`').textContent.includes("Servir.")`, "false")
		d.click(`[data-testid=caption-read-more-button], .read-more-button`)
		d.is(`$('`+scroller+`').textContent.includes("Servir.")`, "true")
	})
}

const digestOf = `(async blob => [...new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()))]
	.map(byte => byte.toString(16).padStart(2, "0")).join(""))`

func (d *driver) digest(chat, messageID string) string {
	d.t.Helper()
	quoted, err := d.Control(d.ctx, "sha256", fmt.Appendf(nil, `{"chat": %q, "messageId": %q}`, chat, messageID))
	d.must(err)
	return string(quoted[:len(quoted)-1])
}

func TestMedia(t *testing.T) {
	d := drive(t, Scenario{OpenChat: "Ana", Chats: []Chat{{Name: "Ana", History: 60, Messages: []Message{
		{ID: "ZIP", Kind: KindDocument, File: &File{Name: "a.zip", Size: 3 << 20}},
		{ID: "VOICE", Kind: KindVoice}, {ID: "IMAGE", Kind: KindImage, Media: MediaUnfetched},
	}}}})
	d.click(`[data-id=VOICE] button`)
	d.equal(d.did(ActionPlay), []string{"Ana:VOICE:"})

	d.eval(`addEventListener("click", e => e.target.download && (window.saved = e.target.href))`)
	d.must(d.page.RightClick(d.ctx, d.middle(`[data-id=ZIP] [data-testid=document-thumb]`)))
	d.click(`[role=menuitem][aria-label=Download]`)
	d.await(`window.saved`)
	d.is(digestOf+`(await (await fetch(saved)).blob())`, d.digest("Ana", "ZIP"))

	d.click(`[data-testid=media-state-download] button`)
	d.await(`window.shown = $('img[src^="blob:"]')?.src`)
	d.is(digestOf+`(await (await fetch(shown)).blob())`, d.digest("Ana", "IMAGE"))
	d.eval(`$('` + scroller + `').scrollTop = 0`)
	d.await(`await fetch(shown).then(() => false, () => true)`)
}

func TestPDFViewerIsInAnotherProcess(t *testing.T) {
	for _, preload := range []bool{false, true} {
		d := drive(t, Scenario{OpenChat: "Ana", Faults: Faults{PreloadViewer: preload, ViewerDelayMs: 500},
			Chats: []Chat{{Name: "Ana", Messages: []Message{{ID: "PDF", Kind: KindDocument}}}}})
		d.is(`!!$('iframe')`, fmt.Sprint(preload))
		frames, err := d.page.AttachFrames(d.ctx, `addEventListener("message", e => window.file = e.data.payload.file)`)
		d.must(err)
		d.click(`[data-testid=document-thumb]`)
		var got string
		d.until("the file to reach the viewer", func() bool {
			sessions, err := frames.Sessions()
			d.must(err)
			// The frame's first context goes away as it navigates.
			return len(sessions) == 1 && sessions[0].Evaluate(d.ctx, &got, `window.file ? `+digestOf+`(file) : ""`) == nil && got != ""
		})
		d.equal(`"`+got+`"`, d.digest("Ana", "PDF"))
		d.escape()
		d.await(`!$('[data-testid=media-viewer-modal]')`)
		d.equal(d.eval(title), `"Ana"`)
		d.must(frames.Close(d.ctx))
	}
}
