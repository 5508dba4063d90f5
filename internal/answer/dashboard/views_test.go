package dashboard

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

func TestEachViewSaysWhatTheArchiveHolds(t *testing.T) {
	s := serve(t, sampleArchive(t, 0), access.Policy{})
	s.read("/", 200, "Messages18", "Messages per day", "IA LATAM", "Marta Ruiz: Reunión del martes", "Ridge hikers", "Book club", "March 2026")
	s.read("/groups/ia-latam", 200, "Messages16", "Calendar")
	s.read("/groups/ia-latam?year=2020", 200, "Nothing is archived for 2020")
	day := s.read("/groups/ia-latam/latest", 200, "Thursday, 19 March 2026", "16 messages, including 1 notice", "👀 3", "In reply to Marta Ruiz", "Document comparativa.pdf Save, 1 kB",
		"The view from Saturday’s venue", "Voice note Save", "Transcript Hello everyone.",
		"Edited09:31", "Messages may be missing from 19 Mar 2026, 09:40 to 10:05: WhatsApp was closed", "Yuki Mori joined", "Wrong group, sorry", "Deleted by its sender",
		"Where do we eat? Tacos 2", "Teo, Eva", "3 votes", "Event Demo night 19 Mar 2026, 20:00", "Calle Mayor 1", "40.41680, -3.70380", "Front desk", "+1 555 0100")
	equal(t, []string{"Thu 19 Mar 2026: 16 messages, with a gap"}, day.all(`aria-label="([^"]*)" aria-current="date"`))
	equal(t, []string{"partes el audio", "Saturday’s", "Demo de Teo", "Presupuesto"}, day.all(`(?:bien si <strong>|<em>|<li value="\d">)([^<]*)`))
	equal(t, day.all(`<li class="message" id="(\w+)"`)[:1], day.all(`class="quote \w+" href="#(\w+)"`))
	s.read("/groups/ia-latam/2026-03-11", 200, "Messages may be missing from 10 Mar 2026, 22:00", "No messages are archived", "The next ones are of 19 Mar 2026")
	s.read("/days/today", 200, "IA LATAM 16", "Book club 1", "Drew most response", "Teo Almada")
	equal(t, []string{"Reunión", "reuniones", "reuniones"}, s.read("/search?q=REUNION", 200, "capture had gaps", "Marta Ruiz").all(`<mark>(.*?)</mark>`))
	equal(t, []string{"Presupuesto"}, s.read("/search?q=presup", 200, "parts of them").all(`<mark>(.*?)</mark>`))
	equal(t, []string{"everyone", "everyone"}, s.read("/search?q=everyone", 200, "Yuki Mori", "Voice note", "Transcript Hello").all(`<mark>(.*?)</mark>`))
	s.read("/search?sender=marta", 200, "Reunión del martes", "¿Alguien ha probado")
	s.read("/search?q=chapter&group=ia-latam", 200, "No messages found", "Look in all groups")
	s.read("/search?q=ok&sender=Mrata+Ruiz", 400, "Nobody called")
	s.read("/search?q=ok&since=soon", 400, "Write a date")
	s.read("/search?q=ok&cursor=1", 400, "This address is incomplete", "Start from the newest")
	equal(t, []string{"https://blog.example.org/resumir-reuniones"}, s.read("/links", 200, "blog.example.org", "Teo Almada").all(`href="(http[^"]*)"`))
	s.read("/health", 200, "Capturing", "2 gaps", "WhatsApp was closed", "All groups", "suspended", "All groups")
	for _, path := range []string{"/none", "/groups/ia", "/groups/.cache/today", "/links?group=ia"} {
		s.read(path, 404, "No such")
	}
	for _, path := range []string{"/days/2026-02-30", "/days/0001-01-01", "/?year=x", "/groups/ia-latam/today?page=0"} {
		s.read(path, 400, "mistake")
	}
}

func TestAnArchiveThatDoesNotExistYetFillsWithoutARestart(t *testing.T) {
	a := openArchive(filepath.Join(t.TempDir(), "absent"), false)
	s := serve(t, a, access.Policy{})
	for _, path := range []string{"/", "/search?q=hola", "/links"} {
		s.read(path, 200, "Nothing is archived yet", "whatsapp-mcp archive run")
	}
	s.read("/days/latest", 200, "No messages are archived")
	s.read("/health", 200, "Capture is off", a.Dir())
	store(t, a, "club", "Club", said(at("09:00"), "A", "Eva", "hola"))
	s.read("/search?q=hola", 200, "Eva")
}

func TestBrokenCaptureIsOnEveryPage(t *testing.T) {
	a := newArchive(t)
	capture := capturing(t, a)
	store(t, a, "club", "Club", said(at("09:00"), "A", "Eva", "hola"))
	must(t, capture.Broken("the message collection changed"))
	s := serve(t, a, access.Policy{})
	for _, path := range []string{"/", "/groups/club", "/search", "/links"} {
		s.read(path, 200, "New messages are not being archived")
	}
	s.read("/groups/club/today", 200, "not being archived", "hola", "Messages may be missing since 19 Mar 2026, 18:40")
	s.read("/health", 200, "Capture is broken", "the message collection changed", "whatsapp-mcp verify")
}

func TestCaptureThatNeverWorkedSaysSo(t *testing.T) {
	a := newArchive(t)
	capture, err := coverage.StartCapture(t.Context(), a)
	must(t, err)
	must(t, capture.Close())
	s := serve(t, a, access.Policy{})
	s.read("/", 200, "Capture has never worked.")
	s.read("/health", 200, "Last known to work", "Never")
}

func TestAnUnreadableDayIsAGapAndAnError(t *testing.T) {
	a := newArchive(t)
	store(t, a, "club", "Club", said(at("09:00"), "A", "Eva", "hola"))
	must(t, os.WriteFile(filepath.Join(a.Dir(), "club", "2026-03-10.ndjson.gz"), []byte("this is not a gzip file"), 0o600))
	s := serve(t, a, access.Policy{})
	equal(t, []string{"/groups/club/2026-03-10"}, s.read("/groups/club", 200).all(`holed" href="([^"]*)"`))
	s.read("/groups/club/2026-03-10", 500, "cannot be read", "2026-03-10.ndjson.gz")
	s.read("/health", 200, "needs attention", "1 day cannot be read in full", "10 Mar 2026", "1 gap")
}

func TestADayHasOneCountAfterTheZoneChanged(t *testing.T) {
	a := newArchive(t)
	store(t, a, "club", "Club", said(at("01:00"), "A", "Eva", "late"), said(at("09:00"), "B", "Eva", "early"), said(at("10:00"), "C", "Eva", "later"))
	s := serve(t, archive.Open(archive.Options{Dir: a.Dir(), Zone: time.FixedZone("west", -6*3600), Now: a.Now}), access.Policy{})
	equal(t, []string{"Wed 18 Mar 2026: 1 message", "Thu 19 Mar 2026: 2 messages"}, s.read("/", 200).all(`<a class="shade[^>]* title="([^"]*)"`))
	s.read("/groups/club/2026-03-18", 200, "1 message ")
	s.read("/days/2026-03-19", 200, "2 messages", "Club 2")
}

func TestHealthTellsOfAFailedSweep(t *testing.T) {
	a := newArchive(t)
	capturing(t, a)
	must(t, coverage.RecordSweepFailure(t.Context(), a, "no row was understood"))
	serve(t, a, access.Policy{}).read("/health", 200, "needs attention", "The last sweep failed on 19 Mar 2026, 18:40: no row was understood")
}

func TestWhatIsHiddenLeaksThroughNoView(t *testing.T) {
	a := newArchive(t)
	deleted := said(at("09:01"), "D", "Eva", "plan regretted https://regretted.example.org")
	deleted.Deleted = true
	reply := said(at("09:02"), "R", "Teo", "plan b")
	reply.ReplyTo = &archive.Quote{MsgID: "D", SenderName: "Eva", Body: deleted.Body}
	capture := capturing(t, a)
	store(t, a, "club", "Club", deleted, reply)
	store(t, a, "private", "Private matters", said(at("09:03"), "P", "Privateer", "plan private https://private.example.org"))
	must(t, capture.Broken("cannot write private/2026-03-19.ndjson"))

	open, closed := serve(t, a, access.Policy{}), serve(t, openArchive(a.Dir(), true), access.Policy{Deny: []string{"private matters"}})
	for path, secrets := range map[string][]string{
		"/": {"private"}, "/days/today": {"private", "regretted"}, "/groups/club/today": {"private", "regretted"}, "/health": {"private"},
		"/search?q=plan": {"private", "regretted"}, "/links": {"private", "regretted"}, "/search?sender=privat": {"privateer"},
	} {
		for _, secret := range secrets {
			shows := func(s *site) bool { return strings.Contains(strings.ToLower(s.fetch(path).html), secret) }
			if !shows(open) || shows(closed) {
				t.Errorf("%s shows %q: %t without the settings, %t with them", path, secret, shows(open), shows(closed))
			}
		}
	}
	closed.read("/", 200, "Messages1 ")
	equal(t, closed.read("/groups/absent/today", 404).html, closed.read("/groups/private/today", 404).html)
}

func TestPagesHoldEachMessageOnce(t *testing.T) {
	a := newArchive(t)
	var records []archive.Record
	var want []string
	for i := range 2*pageMessages + 7 {
		body := fmt.Sprint("note ", i)
		records, want = append(records, said(at("09:00").Add(time.Duration(i/3)*time.Second), fmt.Sprint(i), "Eva", body)), append(want, body)
	}
	records[len(records)-1].ReplyTo = &archive.Quote{MsgID: "310"}
	store(t, a, "club", "Club", records...)
	s := serve(t, a, access.Policy{})
	follow := func(path string) (texts []string, last answer) {
		for next := []string{path}; len(next) > 0; next = last.all(`href="([^"]*)" rel="next"`) {
			last = s.read(next[0], 200)
			texts = append(texts, last.all(`<div class="text" dir="auto">(.*?)</div>`)...)
		}
		return texts, last
	}
	got, last := follow("/groups/club/today")
	equal(t, want, got)
	s.read(last.all(`class="quote \w+" href="([^"]*)"`)[0], 200, "Page 2 of 3", "note 310")
	s.read("/groups/club/today?page=99", 200, "Page 3 of 3")
	s.read("/groups/club/today?at=gone", 200, "not in this day any more", "Page 1 of 3")
	hits, _ := follow("/search?q=note")
	equal(t, len(want), len(hits))
	equal(t, "<mark>note</mark> 0", hits[len(hits)-1])
}

func TestALongIndexBuildShowsItsProgress(t *testing.T) {
	s := &Server{library: serve(t, newArchive(t), access.Policy{}).library, warmUp: newWarmUp()}
	s.warmUp.maxWait = 0
	s.warmUp.latest.Store(&progress.Update{Message: "Indexing", Done: 3, Total: 9})
	recorder := httptest.NewRecorder()
	s.routes().ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/", nil))
	equal(t, http.StatusServiceUnavailable, recorder.Code)
	equal(t, []string{`http-equiv="refresh"`, "Indexing: 3 of 9"}, answer{html: recorder.Body.String()}.all(`(http-equiv="refresh"|Indexing: 3 of 9)`))
}
