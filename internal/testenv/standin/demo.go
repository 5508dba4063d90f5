package standin

import (
	"fmt"
	"strings"
	"time"
)

// DemoGroup is the busy group of the Demo world.
const DemoGroup = "IA LATAM | Canal general"

// History generates count text messages, oldest first, that end at last. Each
// text begins with its number from 1, and eight messages share a day or so.
// Runs of three change between the senders and the user.
func History(count int, last time.Time, senders ...string) []Message {
	phrases := []string{
		"¿nos vemos mañana?", "listo, gracias", "lo reviso y te aviso", "buena idea 👍",
		"el informe ya está en la carpeta compartida, avísenme si falta algo", "llego en diez minutos", "de acuerdo",
	}
	if len(senders) == 0 {
		senders = []string{""}
	}
	messages := make([]Message, max(count, 0))
	for i := range messages {
		age := count - 1 - i
		m := Message{
			Text: fmt.Sprintf("#%d %s", i+1, phrases[i%len(phrases)]),
			Time: last.Add(-time.Duration(age/8)*23*time.Hour - time.Duration(age%8)*2*time.Minute),
		}
		if turn := i / 3 % (len(senders) + 1); turn < len(senders) {
			m.From = senders[turn]
		} else {
			m.FromMe = true
		}
		messages[i] = m
	}
	return messages
}

// Demo is a world of invented people with a little of everything. It is dated
// from now, in the local time zone.
func Demo() Scenario {
	now := time.Now()
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.Local)
	// Soon after midnight the minutes shrink, so that today's messages stay in today.
	minute := min(time.Minute, now.Sub(midnight)/300)
	today := func(minutesAgo int) time.Time { return now.Add(-time.Duration(minutesAgo) * minute) }
	daysAgo := func(days, hour int) time.Time {
		return midnight.AddDate(0, 0, -days).Add(time.Duration(hour) * time.Hour)
	}
	says := func(text string, at time.Time) []Message { return []Message{{Text: text, Time: at}} }

	chats := []Chat{
		{Self: true, Pinned: true, Messages: says("Comprar café y pilas", daysAgo(2, 9))},
		demoGroup(today, daysAgo(1, 17)),
		{Name: "Ana", ID: "15550100001@c.us", Unread: 2, History: 600, Messages: []Message{
			{ID: "ANA-QUESTION", FromMe: true, Text: "¿Me pasas el contrato?", Time: today(50)},
			{ID: "ANA-PDF", Kind: KindDocument, File: &File{Name: "contrato.pdf", Data: PDF("Contrato de alquiler")}, Time: today(21)},
			{ID: "ANA-REPLY", Text: "Ahí va. ¿Lo firmas hoy?", ReplyTo: "ANA-QUESTION", Time: today(20)},
		}},
		{Name: "Mariana", Messages: says("¿Vienes el sábado?", today(30))},
		{Name: "Ana María", UsesLID: true, MarkedUnread: true, Messages: says("Te llamo luego", today(40))},
		demoFamily(today),
		{Name: "Bea", Messages: []Message{{Text: "¿A las ocho?", Time: today(91)}, {FromMe: true, Text: "ok", Time: today(90)}}},
		{Name: "Carlos", Draft: "te debo una respuesta", Messages: says("¿Pudiste verlo?", daysAgo(1, 19))},
		{Name: "Luis", ID: "15550100002@c.us", Messages: says("El coche ya está listo", daysAgo(1, 12))},
		{Name: "Luis", ID: "15550100003@c.us", Messages: says("Partido el jueves", daysAgo(3, 18))},
		{Name: "Avisos", Community: "Vecinos del Parque", Blocked: true, Muted: true, Unread: 1, Top: TopPhoneOnly,
			Messages: []Message{{From: "Teo", Text: "Mañana cortan el agua de 9 a 11", Time: daysAgo(4, 8)}}},
		{Name: "Viaje a Oaxaca", Group: true, Archived: true,
			Messages: []Message{{From: "Eva", Text: "¡Qué buen viaje!", Time: daysAgo(90, 20)}}},
	}
	for i, name := range strings.Split("Diego Elena Fabián Gloria Hugo Inés Julián Karla Leo Mónica Nico Olga Pablo Quique "+
		"Rosa Saúl Tania Ulises Vera Wanda Ximena Yago Zoe Adrián Berta César Dalia Ernesto", " ") {
		chat := Chat{Name: name, Messages: says("Hablamos pronto", daysAgo(8+2*i, 10))}
		if name == "Dalia" {
			chat.Unread = 1 // far below the fold
		}
		chats = append(chats, chat)
	}
	return Scenario{
		Me:       Person{Name: "Sam Rivera", ID: "15550100000@c.us"},
		Contacts: []Person{{Name: "Anabel Soto"}},
		Chats:    chats,
	}
}

func demoGroup(today func(int) time.Time, yesterday time.Time) Chat {
	return Chat{
		Name: DemoGroup, ID: "120363000000000001@g.us", UsesLID: true, Unread: 5, History: 400,
		Description: "Noticias, artículos y dudas sobre inteligencia artificial en español.",
		Members: []Person{
			{Name: "Marta", ID: "15550100004@c.us", Admin: true}, {Name: "Ana", ID: "15550100001@c.us"},
			{Name: "Teo"}, {Name: "Eva"}, {Name: "Renzo", Unsaved: true},
		},
		Messages: []Message{
			{From: "Eva", Text: "Mañana comparto las notas del taller", Time: yesterday},
			{Kind: KindSystem, Text: "Marta added Renzo", Time: today(200)},
			{ID: "IA-MEETING", From: "Marta", Text: "Buenos días. La reunión de este mes será el jueves a las 18:00", Time: today(180),
				Reactions: []Reaction{{Emoji: "👍", From: "Teo"}, {Emoji: "👍", From: "Eva"}, {Emoji: "❤️", From: "Ana"}}},
			{From: "Teo", Text: "Perfecto, yo llevo el proyector", ReplyTo: "IA-MEETING", Time: today(170)},
			{FromMe: true, Text: "Cuenten conmigo", Time: today(160)},
			{ID: "IA-NOTES", From: "Eva", Text: "Las notas del taller: https://example.org/taller/notas",
				LinkPreview: "Notas del taller", Time: today(120)},
			{From: "Renzo", Text: "¿Alguien ha probado modelos pequeños en español?", Time: today(60)},
			{ID: "IA-GUIDE", From: "Marta", Text: "Sí, esta guía los compara: https://example.com/guia-modelos", Time: today(15)},
			{From: "Marta", Text: "El de *3B* corre bien en un portátil 🚀", Time: today(14)},
			{ID: "IA-PDF", From: "Marta", Kind: KindDocument, File: &File{Name: "agenda.pdf", Data: PDF("Agenda del jueves")}, Time: today(10)},
		},
	}
}

func demoFamily(today func(int) time.Time) Chat {
	messages := []Message{
		{ID: "FAM-NOTICE", From: "Mamá", Kind: KindSystem, Text: "Messages and calls are end-to-end encrypted."},
		{ID: "FAM-IMAGE", From: "Mamá", Kind: KindImage},
		{ID: "FAM-CAPTION", From: "Mamá", Kind: KindImage, Text: "El jardín esta mañana 🌻"},
		{ID: "FAM-BLURRED", From: "Teo", Kind: KindImage, Media: MediaBlurred},
		{ID: "FAM-UNFETCHED", From: "Teo", Kind: KindImage, Media: MediaUnfetched},
		{ID: "FAM-PENDING", From: "Teo", Kind: KindImage, Media: MediaPending},
		{ID: "FAM-ALBUM", From: "Eva", Kind: KindAlbum},
		{ID: "FAM-VIDEO", From: "Eva", Kind: KindVideo, Seconds: 12},
		{ID: "FAM-VOICE", From: "Mamá", Kind: KindVoice, Seconds: 76},
		{ID: "FAM-AUDIO", FromMe: true, Kind: KindAudio, Seconds: 22, Forwarded: true},
		{ID: "FAM-SHEET", FromMe: true, Kind: KindDocument, File: &File{Name: "gastos.csv", Data: []byte("mes,total\nenero,120\n")}},
		{ID: "FAM-STICKER", From: "Teo", Kind: KindSticker},
		{ID: "FAM-POLL", From: "Eva", Kind: KindPoll, Text: "¿Dónde comemos?", Options: []string{"En casa", "Fuera"}},
		{ID: "FAM-LOCATION", From: "Eva", Kind: KindLocation, Text: "Mercado Central"},
		{ID: "FAM-CONTACT", From: "Mamá", Kind: KindContact, Text: "Fontanero Ruiz"},
		{ID: "FAM-DELETED", From: "Teo", Kind: KindDeleted},
		{ID: "FAM-LONG", From: "Mamá", Forwarded: true, Text: strings.Repeat("Remover a fuego lento y probar de sal. ", 30) + "Servir."},
		{ID: "FAM-EDITED", FromMe: true, Edited: true, Status: StatusDelivered, Text: "Llego a las dos\n\nLlevo _postre_"},
	}
	for i := range messages {
		messages[i].Time = today(80 - i)
	}
	return Chat{Name: "Familia 🏡", Group: true, Messages: messages}
}
