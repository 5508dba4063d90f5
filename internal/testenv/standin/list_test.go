package standin

import (
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
)

const (
	listRows   = `$$('#pane-side [style*=translateY]')`
	firstTitle = `.map(r => r.querySelector('span[title]')?.title ?? r.textContent)`
	shownNames = listRows + `.sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y)` + firstTitle
)

func TestChatList(t *testing.T) {
	bothGenerations(t, func(t *testing.T, generation string) {
		scenario := Demo()
		scenario.Generation, scenario.OpenChat = generation, "Bea"
		scenario.Chats[3].NeverOpens = true
		d := drive(t, scenario)
		d.is(shownNames+`.slice(0, 4)`, `["Sam Rivera","IA LATAM | Canal general","Ana","Mariana"]`)
		d.is(listRows+`.length < 20`, "true")
		d.is(`String(`+listRows+firstTitle+`) == String(`+shownNames+`)`, "false")
		d.is(`document.getElementById("main").tagName`, `"mask"`)

		d.eval(`$('#pane-side [title=Ana]').click()`)
		d.click(`#pane-side [title=Mariana]`)
		d.await(`$('[aria-selected=true] [title=Mariana]')`)
		d.is(title, `"Bea"`)
		d.click(`#pane-side [title=Ana]`)
		d.await(title + ` == "Ana"`)
		d.equal(d.did(ActionRead), []string{"Ana::"})

		d.eval(`new Promise(done => {
			$('#pane-side').addEventListener("scroll", () => done($('#pane-side [title=Bea]')
				.dispatchEvent(new MouseEvent("mousedown", {bubbles: true}))));
			$('#pane-side').scrollTop = 5;
		})`)
		_, err := d.Receive(d.ctx, "Dalia", Message{Text: "hola"})
		d.must(err)
		d.is(`$('[aria-selected=true] [title]').title`, `"Ana"`)
		d.is(shownNames+`[1]`, `"Dalia"`)

		d.must(d.page.RightClick(d.ctx, d.middle(`#pane-side [title=Bea]`)))
		d.click(`[role=menuitem][aria-label="Mark as unread"]`)
		d.equal(d.truth().Chat("Bea").MarkedUnread, true)

		d.click(`#pane-side > button`)
		d.await(`$('[style*="translateX(0%)"]')`)
		d.click(`[title="Viaje a Oaxaca"]`)
		d.await(title + ` == "Viaje a Oaxaca"`)
	})
}

func TestSearch(t *testing.T) {
	bothGenerations(t, func(t *testing.T, generation string) {
		d := drive(t, Scenario{Generation: generation, Contacts: []Person{{Name: "Anabel"}}, Chats: []Chat{
			{Name: "Mariana", Archived: true}, {Name: "Ana"},
			{Name: "Club", Group: true, Messages: []Message{{From: "Ana", Text: "mañana no, banana"}}},
		}})
		d.click(`#side [role=textbox][data-tab="3"]`)
		d.must(d.SetFaults(d.ctx, Faults{SearchDelayMs: 600_000}))
		d.insert("an")
		d.await(listRows + `.length == 3`)
		d.is(shownNames, `["Chats","Ana","Club"]`)
		d.must(d.SetFaults(d.ctx, Faults{}))
		d.insert("a")
		d.await(shownNames + `.includes("Groups in common")`)
		d.is(shownNames+`.slice(0, 9)`, `["Chats","Mariana","Ana","Contacts","Anabel","Groups in common","Club","Messages","Club"]`)
		d.enter(0)
		d.await(title + ` == "Mariana"`)
		d.click(`#side [aria-label="Cancel search"]`)
		d.await(`String(` + shownNames + `) == "Ana,Club"`)
	})
}

func TestInfoDrawers(t *testing.T) {
	scenario := club(Newer)
	scenario.Chats[0].Description, scenario.Chats[1].ID = "Las normas", "15550100009@c.us"
	for _, name := range "BCDEFGHIJKLMNOPQRSTUVWXYZ" {
		scenario.Chats[0].Members = append(scenario.Chats[0].Members, Person{Name: string(name)})
	}
	d := drive(t, scenario)
	d.click(`[data-testid=conversation-info-header]`)
	d.is(`$('[data-testid=group-info-drawer-description-container]').textContent`, `"Las normas"`)
	d.click(`div:has(+ [data-testid=group-info-participants-section]) button`)
	d.await(`$('[data-testid=contacts-modal] [title=B]') && !$('[data-testid=contacts-modal] [title=Z]')`)
	d.wheel(`[data-testid=contacts-modal]`, 5000)
	d.await(`$('[data-testid=contacts-modal] [title=Z]')`)
	d.escape()
	d.escape()
	d.is(`[$('[data-testid=drawer-right]'), `+title+`]`, `[null,"Club"]`)

	d.must(d.UserOpen(d.ctx, "Bea"))
	d.click(`[data-testid=conversation-info-header]`)
	d.is(`$('[data-testid~=contact-info-subtitle]').textContent`, `"+1 555 010 0009"`)
}

func TestWindowStates(t *testing.T) {
	d := drive(t, club(Newer))
	for state, marker := range map[string]string{
		StateLogin: `div[data-ref] canvas`, StateLoading: `[data-testid=wa-web-loading-screen]`,
		StateLocked: `input[type=password]`, StateElsewhere: `[aria-modal]`, StateCrashed: `[aria-modal]`,
	} {
		d.must(d.SetWindow(d.ctx, Window{State: state}))
		d.is(`[!!$('`+marker+`'), !!$('#side')]`, "[true,false]")
	}
	d.must(d.SetWindow(d.ctx, Window{Dialog: true}))
	d.click(`#pane-side [title=Bea]`)
	d.is(`$('[aria-selected=true]')`, "null")
	d.escape()
	d.is(`$('[aria-modal]')`, "null")

	d.must(d.UserOpen(d.ctx, "Club"))
	d.must(d.SetFaults(d.ctx, Faults{RenameList: true, RenameComposer: true}))
	const found = `['#pane-side', '#x-pane-side [role=x-row]', '[data-id]', '[data-x-id]', '` + editor + `', '[data-x-tab="10"]'].map(s => +!!$(s))`
	d.is(found, "[0,1,1,0,0,1]")
	d.must(d.UserType(d.ctx, "sigue"))
	d.enter(0)
	d.equal(d.sent(), []string{"Club: sigue"})
	d.must(d.SetFaults(d.ctx, Faults{RenameRows: true}))
	d.is(found, "[1,0,0,1,1,0]")
}

func TestHiddenWindowKeepsItsListStill(t *testing.T) {
	d := drive(t, Demo())
	d.must(d.Hide(d.ctx))
	d.eval(`(window.framed = false, requestAnimationFrame(() => framed = true), $('#pane-side').scrollTop = 1e6)`)
	time.Sleep(300 * time.Millisecond) // Nothing must happen, so there is nothing to wait for.
	d.is(`[document.visibilityState, framed, !!$('[title=Ernesto]')]`, `["hidden",false,false]`)
	d.must(d.Show(d.ctx))
	d.await(`$('[title=Ernesto]')`)
}

func TestPortOutlivesTheBrowser(t *testing.T) {
	d := drive(t, club(Newer))
	d.until("a service worker", func() bool {
		targets, err := cdp.Targets(d.ctx, d.Address())
		d.must(err)
		for _, target := range targets {
			if target.Type == "service_worker" {
				return true
			}
		}
		return false
	})
	d.insert("a medias")

	d.Stall(true)
	answered := make(chan error, 1)
	go func() { answered <- d.page.Evaluate(d.ctx, new(int), "1") }()
	select {
	case err := <-answered:
		t.Fatalf("a call passed the stall: %v", err)
	case <-time.After(100 * time.Millisecond):
	}
	d.Stall(false)
	d.must(<-answered)
	d.must(d.DropSockets())
	<-d.page.Done()

	port := d.Port()
	d.must(d.Quit())
	if _, err := cdp.Targets(d.ctx, d.Address()); err == nil {
		t.Fatal("the port answers while the browser is closed")
	}
	_, err := d.Receive(d.ctx, "Bea", Message{Text: "mientras tanto"})
	d.must(err)
	d.must(d.Relaunch(d.ctx))
	d.equal(d.Port(), port)
	d.connect()
	d.is(`$$('[data-testid=last-msg-status]').map(s => s.title.slice(1, -1))`, `["mientras tanto"]`)
	d.is(`$('#pane-side').textContent.includes("Draft:\u00a0a medias")`, "true")
}
