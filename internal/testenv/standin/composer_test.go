package standin

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func club(generation string) Scenario {
	return Scenario{Generation: generation, OpenChat: "Club", Chats: []Chat{
		{Name: "Club", Members: []Person{{Name: "Ana"}}, Messages: []Message{{ID: "M1", From: "Ana", Text: "hola"}}},
		{Name: "Bea"},
	}}
}

func TestTypingTraps(t *testing.T) {
	bothGenerations(t, func(t *testing.T, generation string) {
		d := drive(t, club(generation))
		d.insert("uno\ndos")
		d.enter(0)
		d.insert(" uno")
		d.enter(shift)
		d.enter(shift)
		d.insert("dos ")
		d.enter(0)
		for _, key := range []string{"a", " ", ":", ")"} {
			d.insert(key)
		}
		d.enter(0)
		d.paste("a :)\n\n👨‍👩‍👧")
		d.enter(0)
		d.insert("hola @an")
		d.enter(0)
		d.equal(d.truth().Chat("Club").Draft, "hola \u200b15550000002@c.us\u200b ")
		d.insert(":fir")
		d.enter(0)
		d.eval(`$('` + editor + `').textContent = "not the state"`)
		d.click(`footer [data-tab="11"]`)
		d.equal(d.sent(), []string{"Club: uno", "Club: uno\n\ndos", "Club: a 🙂", "Club: a :)\n\n👨‍👩‍👧", "Club: hola @Ana 🔥"})

		d.click(`footer [data-tab="11"]`)
		d.equal(d.did(ActionMicrophone), []string{"Club::"})
	})
}

func TestKeysOutsideTheEditor(t *testing.T) {
	scenario := club(Newer)
	scenario.Window.EnterIsNewline = true
	d := drive(t, scenario)
	d.must(d.UserType(d.ctx, "uno"))
	d.enter(0)
	d.insert("dos")
	d.equal(d.sent(), []string{})
	d.eval(`$('` + scroller + `').focus()`)
	d.enter(0)
	d.equal(d.sent(), []string{"Club: uno\ndos"})
	d.escape()
	d.equal(d.truth().OpenChat, "")
}

func TestSendFaultsAndDraftsSurviveAReload(t *testing.T) {
	scenario := club(Newer)
	scenario.Faults.IgnoreSend, scenario.Window.Offline = true, true
	d := drive(t, scenario)
	d.insert("ok")
	d.enter(0)
	d.equal(d.sent(), []string{})

	d.must(d.Reload(d.ctx))
	d.equal(d.truth().OpenChat, "")
	d.must(d.SetFaults(d.ctx, Faults{TickDelayMs: NoDelay}))
	d.must(d.UserOpen(d.ctx, "Club"))
	d.enter(0)
	d.equal(d.sent(), []string{"Club: ok"})
	const tick = `$('[data-testid=msg-meta] title')?.textContent`
	d.await(tick + ` == "wds-ic-status-pending"`)
	d.must(d.SetWindow(d.ctx, Window{}))
	d.await(tick + ` == "wds-ic-read"`)

	d.must(d.SetFaults(d.ctx, Faults{RowDelayMs: 600_000}))
	d.insert("late")
	d.enter(0)
	d.equal(d.sent(), []string{"Club: ok", "Club: late"})
	d.is(`$$('[data-id]').length`, "2")
}

func TestReplyReactAndAttach(t *testing.T) {
	d := drive(t, club(Newer))
	choose := func(item string) {
		d.must(d.page.Hover(d.ctx, d.middle(`[data-id=M1] [data-testid=msg-container]`)))
		d.click(`[data-id=M1] [data-testid=icon-down-context]`)
		d.click(item)
	}
	choose(`[aria-label="More reactions"]`)
	d.insert("rocket")
	d.click(`[data-emoji]`)
	d.await(`$('[data-testid=reaction-bubble] img[alt="🚀"]')`)
	choose(`[role=menuitem][aria-label=Delete]`)
	d.click(`#main button[aria-label=Delete]`)
	d.click(`[data-testid=popup-controls-delete]`)
	d.equal(append(d.did(ActionReact), d.did(ActionDangerous)...), []string{"Club:M1:🚀", "Club:M1:delete-for-me"})

	choose(`[role=menuitem][aria-label=Reply]`)
	d.await(`$('footer [data-testid=quoted-message]')`)
	d.insert("sí")
	d.enter(0)
	d.equal(d.truth().Sent[0].QuotedID, "M1")

	file := File{Path: filepath.Join(t.TempDir(), "año.pdf")}
	d.must(os.WriteFile(file.Path, PDF("x"), 0o600))
	d.is(`$$('input[type=file]').length`, "0")
	d.click(`footer button[aria-haspopup]`)
	d.must(d.page.ChooseFile(d.ctx, file.Path, time.Minute, func() error {
		return d.page.Click(d.ctx, d.middle(`[role=menuitem][aria-label=Document]`))
	}))
	d.await(`$('[data-testid=media-caption-input-container]')`)
	d.insert("mira")
	d.enter(0)
	d.await(`$('[data-icon=document-PDF-icon]')`)
	digest, err := file.SHA256()
	d.must(err)
	sent := d.truth().Sent[1]
	d.equal([]string{sent.FileName, sent.Text, sent.SHA256}, []string{"año.pdf", "mira", digest})
}

func TestTheUsersKeysAndFiles(t *testing.T) {
	d := drive(t, club(Newer))
	d.must(d.UserPress(d.ctx, "un día"))
	d.must(d.UserAttach(d.ctx, "a.txt"))
	d.must(d.UserAttach(d.ctx, "b.txt"))
	d.must(d.UserPress(d.ctx, "!"))
	d.is(`$('[data-testid=media-caption-input-container]').textContent`, `"un día!"`)
	d.equal(d.truth().Attached, []string{"a.txt", "b.txt"})
	d.must(d.UserDiscard(d.ctx))
	d.equal(append(d.truth().Attached, d.truth().Chat("Club").Draft), []string{"un día"})
}
