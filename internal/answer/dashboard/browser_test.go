package dashboard

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/samplemedia"
)

const hostile = `"'></title></option></bdi><script>window.ran=1</script><img src=x onerror="window.ran=1">`

// storeHostile fills a group with markup in every field that a stranger controls.
func storeHostile(t *testing.T, a *archive.Archive) {
	long := strings.Repeat("W", 300)
	first := said(at("11:00"), hostile, hostile, hostile+" javascript:alert(1) https://a.example/'onclick='x/"+long)
	first.SenderID, first.Filename, first.Media = hostile, hostile+long, hostile
	first.Reactions = []archive.Reaction{{Emoji: hostile, Count: 1}}
	reply := said(at("11:01"), "R", long, "مرحبا بالعالم")
	reply.ReplyTo = &archive.Quote{MsgID: hostile, SenderName: hostile, Body: hostile}
	notice := said(at("11:02"), "N", "Eva", hostile)
	notice.System = true
	first.Body += "\n- *" + hostile + "*"
	first.Extra = archive.Extra{
		Transcript: &archive.Transcript{Text: hostile}, Poll: &archive.Poll{Options: []archive.PollOption{{Name: hostile + long, Voters: []string{hostile}}}},
		Event: &archive.Event{Name: hostile, Place: hostile, Link: "javascript:alert(1)"}, Location: &archive.Location{Name: hostile},
		Contacts: []archive.Contact{{Name: hostile, Numbers: []string{hostile}}}, File: keep(t, a, []byte("<html>"+hostile)),
	}
	store(t, a, "odd", hostile+long, first, reply, notice)
	rightToLeft := strings.Repeat("مجموعة العائلة ", 12)
	store(t, a, "rtl", rightToLeft, said(at("11:00"), "A", rightToLeft, rightToLeft))
	must(t, coverage.RecordGap(t.Context(), a, "odd", coverage.Gap{From: at("11:30"), To: at("11:40"), Reason: hostile}))
}

func TestInChromium(t *testing.T) {
	a := sampleArchive(t, 3)
	storeHostile(t, a)
	s, b := serve(t, a, access.Policy{}), newTab(t)
	run := func(name string, test func(*testing.T)) {
		t.Run(name, func(t *testing.T) { b.t = t; test(t) })
	}

	run("a link from another site gets in, and the token is gone", func(t *testing.T) {
		b.open(s.origin)
		equal(t, "This archive is locked", evaluate[string](b, `document.querySelector("h1").textContent`))
		other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `<!doctype html><a href="%s">open</a><a href="%s/health">without the token</a>`, s.URL(), s.origin)
		}))
		defer other.Close()
		b.open(strings.Replace(other.URL, "127.0.0.1", "localhost", 1))
		b.pressTab()
		b.pressEnter()
		b.await(`document.querySelector(".figures")`)
		equal(t, []string{s.origin + "/", "", ""}, evaluate[[]string](b, `[location.href, document.referrer, document.cookie]`))

		b.open(strings.Replace(other.URL, "127.0.0.1", "localhost", 1))
		b.pressTab()
		b.pressTab()
		b.pressEnter()
		b.await(`document.querySelector(".verdict")`)
	})

	run("markup stays text, and fits a narrow screen", func(t *testing.T) {
		b.screen(360, 700, "light")
		for _, path := range []string{
			"/", "/groups/odd", "/groups/odd/today", "/days/today", "/links", "/health",
			"/search?q=script", "/search?q=ok&sender=" + url.QueryEscape(hostile+"?"), "/search?q=" + url.QueryEscape(hostile),
		} {
			b.open(s.origin + path)
			equal(t, object{"path": path, "ran": false, "elements": 0.0, "requests": 0.0, "shown": true, "width": 360.0, "links": true}, evaluate[object](b, `({
				path: location.pathname + location.search, ran: "ran" in window,
				elements: document.querySelectorAll("script, img, [onerror], [onclick]").length,
				requests: performance.getEntriesByType("resource").length,
				shown: document.querySelector("main").innerText.includes("<script>window.ran=1</script>"),
				width: document.documentElement.scrollWidth,
				links: [...document.links].every(a => /^https?:$/.test(new URL(a.getAttribute("href"), location).protocol)),
			})`))
		}
	})

	run("a right-to-left name that is cut keeps its start", func(t *testing.T) {
		for _, path := range []string{"/", "/days/today", "/health", "/groups/rtl/today"} {
			b.open(s.origin + path)
			equal(t, []bool{true}, evaluate[[]bool](b, `[...new Set([...document.querySelectorAll("main bdi:dir(rtl)")].map(name => {
				const letter = new Range(), box = name.closest(".clip, .card, header").getBoundingClientRect()
				letter.setStart(name.firstChild, 0), letter.setEnd(name.firstChild, 1)
				return letter.getBoundingClientRect().right <= box.right + 1 && letter.getBoundingClientRect().left >= box.left
			}))]`))
		}
	})

	run("a picture shows, a voice note seeks, and the calendar is three keys away", func(t *testing.T) {
		b.screen(1280, 900, "light")
		b.open(s.origin + "/groups/ia-latam/today")
		b.await(fmt.Sprint(`document.images[0].naturalWidth === `, samplemedia.PictureWidth, ` && document.querySelector("audio").duration > 4`))
		equal(t, 3.0, evaluate[float64](b, `new Promise(done => Object.assign(document.querySelector("audio"), {onseeked: e => done(e.target.currentTime), currentTime: 3}))`))
		b.pressTab()
		b.pressTab()
		b.pressEnter()
		b.await(`document.activeElement.querySelector(":scope > .days")`)
	})

	run("the policy stops a script that did get in", func(t *testing.T) {
		equal(t, "script-src-elem", evaluate[string](b, `new Promise(done => {
			addEventListener("securitypolicyviolation", event => done(event.effectiveDirective))
			document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = 1"}))
			if (window.ran) done("ran")
		})`))
	})

	run("direction and colours follow the text and the system", func(t *testing.T) {
		b.open(s.origin + "/groups/odd/today")
		equal(t, []string{"ltr", "rtl"}, evaluate[[]string](b, `[...document.querySelectorAll(".bubble > div > div > .text")].map(p => getComputedStyle(p).direction)`))
		for scheme, colour := range map[string]string{"light": "rgb(243, 245, 244)", "dark": "rgb(14, 20, 22)"} {
			b.screen(1280, 700, scheme)
			b.await(`getComputedStyle(document.body).backgroundColor === "` + colour + `"`)
		}
	})

	run("the keyboard leads from a search to the message", func(t *testing.T) {
		tabTo := func(selector string) {
			for presses := 0; !evaluate[bool](b, `document.activeElement.matches("`+selector+`")`); presses++ {
				if b.pressTab(); presses > 40 {
					t.Fatal("Tab never reaches", selector)
				}
			}
		}
		b.open(s.origin + "/health")
		tabTo("[type=search]")
		must(t, b.InsertText(t.Context(), "presupuesto"))
		b.pressEnter()
		b.await(`document.querySelector("mark")`)
		tabTo(".skip")
		b.pressEnter()
		tabTo(".open")
		equal(t, "solid", evaluate[string](b, `getComputedStyle(document.activeElement).outlineStyle`))
		b.pressEnter()
		b.await(`document.querySelector(".message:target")?.textContent.includes("Presupuesto")`)
		b.await(`document.querySelector(":target").getBoundingClientRect().bottom <= innerHeight`)
	})
}
