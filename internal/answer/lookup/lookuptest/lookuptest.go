// Package lookuptest makes archives of invented people for tests.
package lookuptest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

// Zone is not UTC, so that a forgotten conversion shows.
var Zone = time.FixedZone("UTC-06:00", -6*60*60)

// At reads a time in March 2026, written "18 09:30".
func At(dayAndClock string) time.Time {
	moment, err := time.ParseInLocation("2006-01-02 15:04", "2026-03-"+dayAndClock, Zone)
	if err != nil {
		panic(err)
	}
	return moment
}

// Fixture is an archive whose clock stands at Wednesday 2026-03-18 20:00.
type Fixture struct {
	*archive.Archive
	t      testing.TB
	serial int
}

// New returns an empty archive.
func New(t testing.TB) *Fixture {
	now := func() time.Time { return At("18 20:00") }
	return &Fixture{t: t, Archive: archive.Open(archive.Options{Dir: t.TempDir(), Zone: Zone, Now: now})}
}

// Library opens the archive until the test ends.
func (f *Fixture) Library(policy access.Policy) *lookup.Library {
	library := lookup.Open(f.Archive, policy)
	f.t.Cleanup(func() { f.must(library.Close()) })
	return library
}

func (f *Fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// Say is a message at a time that At reads.
func Say(when, sender, body string) archive.Record {
	return archive.Record{TS: At(when).Unix(), SenderName: sender, Body: body, FromMe: new(false)}
}

// Add appends lines as another program would, and gives each an id if it has none.
func (f *Fixture) Add(slug, name string, records ...archive.Record) {
	f.t.Helper()
	f.must(os.MkdirAll(filepath.Join(f.Dir(), slug), 0o700))
	days := map[archive.Day][]byte{}
	for _, record := range records {
		if f.serial++; record.MsgID == "" {
			record.MsgID = fmt.Sprintf("3EB0%016X", uint64(f.serial)*0x9E3779B97F4A7C15)
		}
		record.GroupName, record.ChatID = name, slug+"@g.us"
		line, err := json.Marshal(record)
		f.must(err)
		day := archive.DayOf(f.Time(record.TS))
		days[day] = append(append(days[day], line...), '\n')
	}
	for day, lines := range days {
		file, err := os.OpenFile(filepath.Join(f.Dir(), slug, string(day)+".ndjson"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		f.must(err)
		_, err = file.Write(lines)
		f.must(err)
		f.must(file.Close())
	}
}

// The groups of Sample. The secret one was called FormerSecret.
const (
	Latam        = "IA LATAM | Canal general"
	Family       = "Familia 🏠"
	Club         = "Club de lectura"
	Secret       = "Junta privada"
	FormerSecret = "Fiesta sorpresa"
)

// Sample returns an archive of four groups.
func Sample(t testing.TB) *Fixture {
	f := New(t)
	meeting := Say("18 09:15", "Marta López", "Reunión mañana a las 10, agenda en https://example.com/agenda?dia=19")
	meeting.MsgID, meeting.Reactions = "3EB0AAAAAAAAAAAAAAAA", []archive.Reaction{{Emoji: "👍", Count: 3}}
	reply := Say("18 09:20", "José Pérez", "Allí estaré")
	reply.ReplyTo = &archive.Quote{MsgID: meeting.MsgID, SenderName: meeting.SenderName, Body: meeting.Body}
	mine := Say("18 12:00", "", "Yo llevo el proyector")
	mine.FromMe = new(true)
	f.Add("ia-latam-canal-general", Latam,
		Say("10 11:00", "Teo", "Probé un modelo local y va bien"),
		Say("16 10:00", "Teo", "Guía de agents: https://example.org/agents-guide"),
		Say("16 10:30", "Marta López", "La demo es el viernes"),
		Say("17 16:00", "Marta López", "El presupuesto quedó aprobado"),
		Say("17 16:05", "José Pérez", "Buena noticia https://example.net/nota."),
		Say("17 18:00", "Teo", "Mañana no llego temprano"),
		meeting, reply, mine,
		archive.Record{TS: At("18 13:00").Unix(), Body: "Teo added Eva", System: true})
	f.Add("familia", Family,
		Say("17 19:00", "Abuela", "La cena es el sábado en mi casa"),
		Say("18 08:00", "Ana", "Receta: www.example.com/mole"),
		Say("18 08:05", "Ana María", "Yo hago el postre"))
	f.Add("club-de-lectura", Club,
		Say("12 20:00", "Eva", "Este mes leemos a Borges https://example.org/ficciones"),
		Say("18 17:00", "Eva", "Voy por la mitad"))
	f.Add("junta", FormerSecret, Say("18 07:00", "Marta Oculta", "Reunión confidencial https://secret.example/plan"))
	f.Add("junta", Secret, Say("18 07:01", "Marta Oculta", "El presupuesto confidencial es 999"))
	return f
}

// WithoutSecret hides the secret group by the name that it no longer has.
var WithoutSecret = access.Policy{Deny: []string{FormerSecret}}
