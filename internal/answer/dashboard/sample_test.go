package dashboard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/samplemedia"
)

// Everyone and everything in this file is invented.

var now = time.Date(2026, time.March, 19, 18, 40, 0, 0, time.UTC)

const today archive.Day = "2026-03-19"

// at is a time of today, such as "09:15".
func at(clock string) time.Time {
	t, err := time.Parse("2006-01-02 15:04", string(today)+" "+clock)
	if err != nil {
		panic(err)
	}
	return t
}

func said(when time.Time, id, sender, body string) archive.Record {
	return archive.Record{TS: when.Unix(), MsgID: id, SenderName: sender, Body: body, FromMe: new(sender == "")}
}

func newArchive(t testing.TB) *archive.Archive { return openArchive(t.TempDir(), false) }

func openArchive(dir string, hideDeleted bool) *archive.Archive {
	return archive.Open(archive.Options{Dir: dir, Zone: time.UTC, HideDeleted: hideDeleted, Now: func() time.Time { return now }})
}

// store appends to day files as another program would, which spares the writer's syncing.
func store(t testing.TB, a *archive.Archive, slug, name string, records ...archive.Record) {
	t.Helper()
	days := map[archive.Day]*bytes.Buffer{}
	for _, record := range records {
		record.GroupName = name
		day := archive.DayOf(a.Time(record.TS))
		if days[day] == nil {
			days[day] = &bytes.Buffer{}
		}
		must(t, json.NewEncoder(days[day]).Encode(record))
	}
	must(t, os.MkdirAll(filepath.Join(a.Dir(), slug), 0o700))
	for day, lines := range days {
		file, err := os.OpenFile(filepath.Join(a.Dir(), slug, string(day)+".ndjson"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		must(t, err)
		_, err = lines.WriteTo(file)
		must(t, err)
		must(t, file.Close())
	}
}

// capturing plays a working tap until the test ends.
func capturing(t testing.TB, a *archive.Archive) *coverage.Capture {
	t.Helper()
	capture, err := coverage.StartCapture(t.Context(), a)
	must(t, err)
	t.Cleanup(func() { must(t, capture.Close()) })
	err = capture.StoredUntil(capture.CapturedUntil())
	must(t, err)
	return capture
}

var (
	people  = []string{"Marta Ruiz", "Teo Almada", "Eva Lindqvist", "Samir Haddad", "Yuki Mori", "Bea Okafor", ""}
	remarks = []string{
		"La reunión del martes pasa a las 18:30", "Notes from yesterday: https://notes.example.org/weekly", "Count me in 👍",
		"Does anyone have the slides?", "Gracias, lo miro esta tarde", "I can bring two more chairs", "See you there!",
		"The map is at www.example.com/routes/north-ridge", "¿Quién toma notas en la reunión?", "Running ten minutes late",
	}
)

// chatter makes the given number of days before today, with about perDay messages each.
func chatter(random *rand.Rand, days int, perDay float64) []archive.Record {
	var records []archive.Record
	phase := random.Float64() * 6
	for back := days; back > 0; back-- {
		morning := at("08:00").AddDate(0, 0, -back)
		mood := (1.3 - 0.6*float64(back)/float64(days)) * (1 + 0.45*math.Sin(float64(back)/23+phase)) * random.ExpFloat64()
		for range int(perDay*mood + 0.5) {
			when := morning.Add(time.Duration(random.IntN(14*3600)) * time.Second)
			records = append(records, said(when, fmt.Sprint("C", len(records)), people[random.IntN(len(people))], remarks[random.IntN(len(remarks))]))
		}
	}
	return records
}

// sampleArchive is five groups with some days of history, and a conversation today.
func sampleArchive(t testing.TB, days int) *archive.Archive {
	a := newArchive(t)
	capturing(t, a)
	random := rand.New(rand.NewPCG(3, 7))
	for _, group := range []struct {
		slug, name string
		perDay     float64
		today      []archive.Record
	}{
		{"ia-latam", "IA LATAM", 30, sampleConversation(t, a)},
		{"ridge-hikers", "🥾 Ridge hikers", 9, []archive.Record{said(at("17:52"), "H", "Bea Okafor", "Forecast says dry until Sunday, so the north route is on")}},
		{"book-club", "Book club", 4, []archive.Record{said(at("12:10"), "B", "Eva Lindqvist", "Chapter nine. No spoilers, but: chapter nine.")}},
		{"vecinos", "Vecinos", 6, nil},
		{"design-team", "Design team", 12, nil},
	} {
		store(t, a, group.slug, group.name, append(chatter(random, days, group.perDay), group.today...)...)
	}
	for _, gap := range []coverage.Gap{
		{From: at("09:40"), To: at("10:05"), Reason: "WhatsApp was closed"},
		{From: at("22:00").AddDate(0, 0, -9), To: at("07:30").AddDate(0, 0, -8), Reason: "the tap or the computer was suspended"},
	} {
		must(t, coverage.RecordGap(t.Context(), a, coverage.AllGroups, gap))
	}
	return a
}

func keep(t testing.TB, a *archive.Archive, content []byte) *archive.File {
	t.Helper()
	file, err := a.Files.Put(t.Context(), bytes.NewReader(content))
	must(t, err)
	return &file
}

func sampleConversation(t testing.TB, a *archive.Archive) []archive.Record {
	with := func(record archive.Record, change func(*archive.Record)) archive.Record {
		change(&record)
		return record
	}
	question := said(at("09:12"), "Q", "Marta Ruiz", "¿Alguien ha probado un modelo local para resumir reuniones largas?")
	question.Reactions = []archive.Reaction{{Emoji: "👀", Count: 3}}
	return []archive.Record{
		question,
		with(said(at("09:15"), "A", "Teo Almada", "Sí, va bien si *partes el audio*. Lo escribí aquí: https://blog.example.org/resumir-reuniones"), func(r *archive.Record) {
			r.ReplyTo = &archive.Quote{MsgID: "Q", SenderName: question.SenderName, Body: question.Body}
			r.Reactions = []archive.Reaction{{Emoji: "👍", Count: 6}, {Emoji: "🔥", Count: 2}}
		}),
		with(said(at("09:16"), "D", "Teo Almada", ""), func(r *archive.Record) {
			r.Media, r.Filename, r.File = "document", "comparativa.pdf", keep(t, a, []byte("%PDF-1.4\n"))
		}),
		with(said(at("09:20"), "P", "Bea Okafor", "The view from _Saturday’s_ venue"), func(r *archive.Record) { r.Media, r.File = "image", keep(t, a, samplemedia.Picture()) }),
		with(said(at("09:24"), "V", "Eva Lindqvist", ""), func(r *archive.Record) {
			r.Media, r.Voice, r.Duration, r.File = "audio", true, samplemedia.VoiceNoteSeconds, keep(t, a, samplemedia.VoiceNote)
			r.Transcript = &archive.Transcript{Text: samplemedia.VoiceNoteText}
		}),
		with(said(at("09:31"), "M", "", "Gracias, lo pruebo hoy y os cuento"), func(r *archive.Record) { r.Edited = true }),
		with(said(at("10:20"), "J", "", "Yuki Mori joined"), func(r *archive.Record) { r.System, r.FromMe = true, nil }),
		with(said(at("10:24"), "Y", "Yuki Mori", "Hello everyone! Happy to be here 🙌"), func(r *archive.Record) {
			r.Reactions = []archive.Reaction{{Emoji: "🎉", Count: 4}}
		}),
		said(at("10:26"), "R", "Samir Haddad", "أهلاً وسهلاً! الاجتماع يوم الثلاثاء."),
		with(said(at("13:02"), "X", "Eva Lindqvist", "Wrong group, sorry"), func(r *archive.Record) { r.Deleted = true }),
		with(said(at("13:03"), "O", "Marta Ruiz", "Where do we eat?\n- Tacos\n- Ramen"), func(r *archive.Record) {
			r.Media, r.Poll = "poll", &archive.Poll{Options: []archive.PollOption{{Name: "Tacos", Votes: 2, Voters: []string{"Teo", "Eva"}}, {Name: "Ramen", Votes: 1}}}
		}),
		with(said(at("13:03"), "E", "Marta Ruiz", "Demo night"), func(r *archive.Record) {
			r.Media, r.Event = "event", &archive.Event{Name: "Demo night", Start: at("20:00").Unix(), Place: "The library", Description: "Bring a laptop"}
		}),
		with(said(at("13:04"), "W", "Marta Ruiz", ""), func(r *archive.Record) {
			r.Media, r.Location = "location", &archive.Location{Latitude: 40.4168, Longitude: -3.7038, Name: "Library", Address: "Calle Mayor 1"}
		}),
		with(said(at("13:04"), "T", "Marta Ruiz", ""), func(r *archive.Record) {
			r.Media, r.Contacts = "contact", []archive.Contact{{Name: "Front desk", Numbers: []string{"+1 555 0100"}}}
		}),
		said(at("13:05"), "K", "Bea Okafor", "ok"),
		said(at("18:21"), "L", "Marta Ruiz", "Reunión del martes:\n1. Demo de Teo\n2. Presupuesto"),
	}
}
