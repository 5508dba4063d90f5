package lookuptest

import (
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// Work is the group that WithAttachments adds. TeoID is an id of one of its members.
const (
	Work  = "Trabajo"
	TeoID = "34611111111@c.us"
)

// WithAttachments returns Sample with a group that has files, a poll, mentions, notices and two people called Luis.
func WithAttachments(t testing.TB) *Fixture {
	f := Sample(t)
	ids := map[string]string{"Marta López": "34622222222@c.us", "Teo": TeoID, "Luis": "34600112233@c.us"}
	send := func(when, sender, media, body string, extra archive.Extra) archive.Record {
		r := Say(when, sender, body)
		r.SenderID, r.Media, r.Extra, r.MsgID, r.FromMe = ids[sender], media, extra, "W"+when, new(sender == "")
		return r
	}
	reply := func(when, sender, body string, quote archive.Quote) archive.Record {
		r := send(when, sender, "", body, archive.Extra{})
		r.ReplyTo = &quote
		return r
	}
	notice := func(when, body string, meaning *archive.Notice) archive.Record {
		return archive.Record{TS: At(when).Unix(), Body: body, System: true, Extra: archive.Extra{Notice: meaning}}
	}
	file, err := f.Files.Put(t.Context(), strings.NewReader("%PDF-1.4 contrato"))
	f.must(err)
	contract := send("17 09:00", "Marta López", "document", "", archive.Extra{File: &file})
	sheet := send("18 10:00", "Teo", "document", "", archive.Extra{File: &archive.File{State: archive.FileExpired}})
	contract.Filename, sheet.Filename = "Contrato 2026.pdf", "gastos.xlsx"
	otherLuis := Say("18 19:10", "Luis", "Soy el otro Luis")
	otherLuis.SenderID = "34699887766@c.us"
	f.Add("trabajo", Work,
		notice("16 08:00", "Nora se unió usando el enlace de invitación", nil),
		notice("16 08:30", `Teo changed the subject to "Nobody left"`, nil),
		send("16 09:00", "Luis", "image", "la pizarra", archive.Extra{}),
		contract,
		send("17 10:00", "Teo", "audio", "", archive.Extra{Voice: true, Duration: 12, Transcript: &archive.Transcript{Text: "mañana traigo las facturas"}}),
		notice("17 11:00", "Pablo left", &archive.Notice{Kind: archive.NoticeLeft, People: []archive.Person{{Name: "Pablo"}}}),
		send("18 08:30", "Marta López", "image", "", archive.Extra{}),
		sheet,
		send("18 10:30", "Teo", "poll", "¿Dónde comemos?", archive.Extra{Poll: &archive.Poll{Options: []archive.PollOption{{Name: "Tacos", Votes: 2}, {Name: "Sushi", Votes: 1}}}}),
		send("18 11:00", "", "", "Subo el informe", archive.Extra{}),
		reply("18 11:05", "Marta López", "Gracias", archive.Quote{MsgID: "W18 11:00"}),
		reply("18 11:10", "Luis", "Voto tacos", archive.Quote{MsgID: "W18 10:30", SenderName: "Teo"}),
		send("18 14:00", "Teo", "", "@Sol ¿vienes?", archive.Extra{Mentions: []archive.Person{{ID: "1@lid", Name: "Sol", Me: true}}}),
		send("18 14:30", "Marta López", "", "@\u2068Teo\u2069 escribe a teo@example.com", archive.Extra{}),
		send("18 15:00", "Luis", "location", "", archive.Extra{Location: &archive.Location{Latitude: 40.4, Longitude: -3.7, Name: "Taquería Paco"}}),
		send("18 15:30", "Luis", "contact", "", archive.Extra{Contacts: []archive.Contact{{Name: "Fontanero Gil", Numbers: []string{"+34 655 44 33 22"}}}}),
		notice("18 16:00", "Teo added Inés", &archive.Notice{Kind: archive.NoticeAdded, By: &archive.Person{Name: "Teo"}, People: []archive.Person{{Name: "Inés"}}}),
		send("18 19:00", "Marta López", "video", "el ensayo", archive.Extra{}),
		otherLuis)
	return f
}
