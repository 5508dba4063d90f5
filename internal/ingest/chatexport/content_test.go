package chatexport

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

func TestWhatAnEntryHolds(t *testing.T) {
	const (
		android = "14/03/24, 21:05 - "
		iphone  = "[14/03/24, 21:05:09] "
		group   = iphone + "Club: \u200EMessages and calls are end-to-end encrypted.\n" + iphone
		direct  = iphone + "Eva: \u200EMessages and calls are end-to-end encrypted.\n" + iphone + "Eva: hi\n" + iphone
		finnish = iphone + "Eva: \u200EEdes WhatsApp ei voi lukea niitä.\n" + iphone + "Eva: hei\n" + iphone
		web     = "Messages and calls are end-to-end encrypted.\n[3/4/24, 9:05:09 PM] "
		link    = "https://maps.google.com/?q=-1.5,20"
	)
	type extra = record.Extra
	for _, test := range []struct {
		text string
		want Entry
	}{
		{android + "Eva: <Video note omitted>", Entry{Sender: "Eva", Media: "video"}},
		{android + "Eva: <View once voice message omitted>", Entry{Sender: "Eva", Media: "audio", Extra: &extra{Voice: true, File: &record.File{State: record.FileViewOnce}}}},
		{android + "Eva: <省略多媒体文件>", Entry{Sender: "Eva", Media: "unknown"}},
		{android + "Eva: <Meáin fágtha ar lár>", Entry{Sender: "Eva", Body: "<Meáin fágtha ar lár>", Doubt: doubtPlaceholder}},
		{android + "Eva: < attached: 00000042-PHOTO.jpg >", Entry{Sender: "Eva", Media: "image", Filename: "00000042-PHOTO.jpg", Attachment: "00000042-PHOTO.jpg"}},
		{android + "Eva: DOC-20240314-WA0001. (file attached)", Entry{Sender: "Eva", Media: "document", Filename: "DOC-20240314-WA0001.", Attachment: "DOC-20240314-WA0001."}},
		{android + "Eva: live location shared", Entry{Sender: "Eva", Media: "location", Extra: &extra{Location: &record.Location{Live: true}}}},
		{android + "Eva: location: " + link, Entry{Sender: "Eva", Media: "location", Body: "location: " + link, Extra: &extra{Location: &record.Location{Latitude: -1.5, Longitude: 20}}}},
		{android + "Eva: Message deleted", Entry{Sender: "Eva", Deleted: true}},
		{android + "Eva: This message was deleted by admin Teo R.", Entry{Sender: "Eva", Deleted: true}},
		{android + "Eva: the admin deleted my message", Entry{Sender: "Eva", Body: "the admin deleted my message"}},
		{android + "Eva: Waiting for this message", Entry{Sender: "Eva", Media: "unknown", Pending: true}},
		{android + "Eva: KYSELY: \nKoska? \nVAIHTOEHTO: a (b) (2 ääntä) \nVAIHTOEHTO: c (0 ääntä)", Entry{Sender: "Eva", Media: "poll", Body: "Koska?",
			Extra: &extra{Poll: &record.Poll{Options: []record.PollOption{{Name: "a (b)", Votes: 2}, {Name: "c"}}}}}},
		{android + "Eva: MENU:\ntoday\nA: soup (2 euros)\nB: rice (3 euros)", Entry{Sender: "Eva", Body: "MENU:\ntoday\nA: soup (2 euros)\nB: rice (3 euros)"}},
		{android + "Eva: EVENT: Picnic\nEvent Start time: 1765279800000\nEvent Cancelled: true\nEvent Description: a\nb", Entry{Sender: "Eva", Media: "event", Body: "Picnic",
			Extra: &extra{Event: &record.Event{Name: "Picnic", Start: 1765279800, Canceled: true, Description: "a\nb"}}}},
		{android + "Eva: EVENT: Picnic\nat noon", Entry{Sender: "Eva", Body: "EVENT: Picnic\nat noon"}},
		{android + "Eva: @\u2068~Teo R\u2069 @34600000001 a@34600000002", Entry{Sender: "Eva", Body: "@\u2068~Teo R\u2069 @34600000001 a@34600000002",
			Extra: &extra{Mentions: []record.Person{{Name: "Teo R"}, {ID: "34600000001@c.us"}}}}},

		{android + `Eva 5": hola`, Entry{Sender: `Eva 5"`, Body: "hola"}},
		{android + "Eva 5\": a\n" + android + `Eva 5": "b"`, Entry{Sender: `Eva 5"`, Body: `"b"`}},
		{android + "\u200EMaría de la Cruz: hola", Entry{Sender: "María de la Cruz", Body: "hola"}},
		{android + "\u200E: hola", Entry{Body: "hola"}},
		{android + "Eva :): hola", Entry{Sender: "Eva :)", Body: "hola"}},
		{android + "Eva:hola", Entry{Sender: "Eva", Body: "hola"}},
		{android + "Eva :) left", Entry{Notice: true, Body: "Eva :) left"}},
		{android + "Eva changed this group: description", Entry{Notice: true, Body: "Eva changed this group: description"}},
		{android + "\u200EEva vaihtoi ryhmän uudeksi aiheeksi tämän: a", Entry{Notice: true, Body: "Eva vaihtoi ryhmän uudeksi aiheeksi tämän: a", Doubt: doubtSender}},
		{"14.03.24 21:05:09 a: hola", Entry{Sender: "a", Body: "hola"}},

		{group + "Eva: \u200EWho has the key?", Entry{Sender: "Eva", Body: "\u200EWho has the key?", Doubt: doubtTyped}},
		{group + "Eva: \u200EThe bus left", Entry{Sender: "Eva", Body: "\u200EThe bus left", Doubt: doubtTyped}},
		{group + "Eva: \u200ETeo added Eva", Entry{Notice: true, Body: "Teo added Eva"}},
		{group + "Eva: \u200EYou pinned a message", Entry{Notice: true, Body: "You pinned a message"}},
		{group + "Eva: \u200EEva did something new", Entry{Notice: true, Body: "Eva did something new", Doubt: doubtNotice}},
		{group + "Eva: <social media rocks>", Entry{Sender: "Eva", Body: "<social media rocks>", Doubt: doubtPlaceholder}},
		{direct + "Eva: \u200EWho has the key?", Entry{Sender: "Eva", Body: "\u200EWho has the key?", Doubt: doubtTyped}},
		{direct + "Eva: \u200EYou blocked this contact", Entry{Notice: true, Body: "You blocked this contact"}},
		{finnish + "Eva: \u200EEstit tämän yhteystiedon", Entry{Notice: true, Body: "Estit tämän yhteystiedon", Doubt: doubtNotice}},

		{web + "- Eva changed settings: only admins", Entry{Notice: true, Body: "Eva changed settings: only admins"}},
		{web + "– Eva left", Entry{Notice: true, Body: "Eva left"}},
		{web + "You: <voice message omitted>", Entry{Mine: true, Media: "audio", Extra: &extra{Voice: true}}},
		{web + "Eva: [Forwarded many times] <video omitted> a\nb", Entry{Sender: "Eva", Forwarded: true, Media: "video", Body: "a\nb"}},
		{web + "Eva: <document omitted> rota.pdf", Entry{Sender: "Eva", Media: "document", Filename: "rota.pdf"}},
		{web + "Eva: rota (2).pdf (file attached) for May", Entry{Sender: "Eva", Media: "document", Filename: "rota (2).pdf", Attachment: "rota (2).pdf", Body: "for May"}},
		{web + "Eva: image (file attached)", Entry{Sender: "Eva", Media: "image", Attachment: "image"}},
		{web + "Eva: as I said (file attached) above", Entry{Sender: "Eva", Body: "as I said (file attached) above"}},
		{web + "Eva: [urgent] call", Entry{Sender: "Eva", Body: "[urgent] call"}},
		{web + "Eva: <album message>", Entry{Sender: "Eva", Album: true}},
		{web + "Eva: <unknown message>", Entry{Sender: "Eva", Media: "unknown"}},
		{web + "Eva: Poll: When?\n    - a\n    - b", Entry{Sender: "Eva", Media: "poll", Body: "When?", Extra: &extra{Poll: &record.Poll{Options: []record.PollOption{{Name: "a"}, {Name: "b"}}}}}},
		{web + "Eva: Park: Live location: -1.5, 20 - " + link, Entry{Sender: "Eva", Media: "location", Body: "Park: Live location: -1.5, 20 - " + link,
			Extra: &extra{Location: &record.Location{Latitude: -1.5, Longitude: 20, Name: "Park", Live: true}}}},
		{web + "Eva: Contact: BEGIN:VCARD\nFN:Teo\nitem1.TEL;waid=1:+1 555\nEND:VCARD", Entry{Sender: "Eva", Media: "contact",
			Extra: &extra{Contacts: []record.Contact{{Name: "Teo", Numbers: []string{"+1 555"}}}}}},
		{"Están cifrados de extremo a extremo.\n[3/4/24, 9:05:09 PM] Tú: [Reenviado] <imagen omitida>", Entry{Mine: true, Forwarded: true, Media: "image"}},
		{"[3/14/24, 9:05:09\u202FPM] You: [Forwarded] on an iPhone", Entry{Sender: "You", Body: "[Forwarded] on an iPhone"}},
	} {
		entries := parse(t, test.text)
		if diff := cmp.Diff(test.want, entries[len(entries)-1], cmpopts.IgnoreFields(Entry{}, "Line", "TS", "Written")); diff != "" {
			t.Errorf("%q: -want +got:\n%s", test.text, diff)
		}
	}
}
