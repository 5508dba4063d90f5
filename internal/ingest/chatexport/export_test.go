package chatexport

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

var inUTC = Options{Zone: time.UTC, Now: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)}

func read(t testing.TB, source *Source, options Options) (*Export, []Entry, error) {
	export, err := Inspect(t.Context(), source, options)
	if err != nil {
		return nil, nil, err
	}
	var entries []Entry
	err = export.Entries(t.Context(), "", func(entry Entry) error {
		entries = append(entries, entry)
		return nil
	})
	return export, entries, err
}

func parse(t *testing.T, text string) []Entry {
	t.Helper()
	_, entries, err := read(t, FromBytes("chat.txt", []byte(text)), inUTC)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func wall(entry Entry) string { return time.Unix(entry.TS, 0).UTC().Format(time.DateTime) }

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got error %v, want one with %q", err, part)
	}
}

func TestHeadersOfManyLocales(t *testing.T) {
	for want, headers := range map[string][]string{
		"2024-03-14 21:05:00": {
			"3/14/24, 9:05\u202FPM - ", "3/14/24, 9:05 PM - ", "14/03/2024, 21:05 - ", "14/03/24, 9:05 pm - ",
			"14/3/2024, 9:05\u00A0p.\u00A0m. - ", "14/3/24 9:05 de la noche - ", "14/03/2024 9:05 da noite - ",
			"14.03.24, 21:05 - ", "14.03.24, 9:05 abends - ", "14.03.24 um 21:05 - ", "14-03-2024 21:05 - ",
			"14/03/2024 à 21:05 - ", "2024-03-14, 21 h 05 - ", "2024-03-14, 9:05 p.m. - ", "2024/03/14 21:05 - ",
			"14.3.2024 klo 21.05 - ", "14.03.2024, kl. 21.05 - ", "14/03/24 21.05 - ", "14. 03. 24 21:05 - ",
			"14.03.24 г., 21:05 ч. - ", "2024. 03. 14. 21:05 - ", "14.03.2024 ÖS 9:05 - ", "14/3/24, 9:05 μ.μ. - ",
			"2024. 3. 14. 오후 9:05 - ", "24. 3. 14. 오후 9:05 - ", "2024년 3월 14일 오후 9:05 - ", "2024/3/14 晚上9:05 - ",
			"2024年3月14日 下午9:05 - ", "21:05, 14/03/2024 - ", "14/3/67 21:05 น. - ", "14/3/24, रात 9:05 - ",
			"१४/३/२४, ९:०५ PM - ", "\u200F١٤\u200F/٣\u200F/٢٠٢٤، ٩:٠٥ م - ", "۱۴۰۲/۱۲/۲۴،\u200F ۲۱:۰۵ - ",
			"14 Mar 2024, 21:05 - ", "Mar 14, 2024, 9:05 PM - ", "14/03/2024, 9:05 at night - ", "14/03/2024, 21:05 – ",
		},
		"2024-03-14 21:05:09": {
			"[14/03/24, 21:05:09] ", "[3/14/24, 9:05:09\u202FPM] ", "[14.03.2024 21:05:09] ", "[3/14/24 21.05.09] ",
			"[21:05:09, 3/14/24] ", "[9:05:09 CH, 14/03/2024] ", "[3/14/2567 BE, 21:05:09] ", "[3/14/R6, 21:05:09] ",
			"[R6/03/14 21:05:09] ", "[令和6/03/14 21:05:09] ", "[113/3/14 下午9:05:09] ", "[2024-03-14, 21 h 05 min 09 s] ",
			"[١٤\u200F/٣\u200F/٢٠٢٤، ٩:٠٥:٠٩\u00A0م] ", "[๑๔/๓/๒๕๖๗ ๒๑:๐๕:๐๙] ", "14/03/24 21:05:09: ", "3/14/24, 9:05:09 PM: ",
			"14. 3. 2024. 21:05:09 ", "3/14/24, 9:05:09 p. m. ", "14.03.24 21.05.09: ", "[03/2024/14, 21:05:09] ", "[3/14/24 9:05:09 p. m.] ",
			"14.3.2024 klo 21.05.09 - ", "2024/03/14 09:05:09 PM - ",
		},
		"2024-03-14 00:05:00": {"3/14/24, 12:05 AM - ", "2024/3/14 凌晨12:05 - ", "14.03.24, 12:05 nachts - ", "14/03/24, 24:05 - ", "١٤/٣/٢٠٢٤، ١٢:٠٥ ص - "},
		"2024-03-14 12:05:00": {"3/14/24, 12:05 PM - ", "2024/3/14 中午12:05 - ", "14/3/24, दोपहर 12:05 - "},
		"2025-03-21 10:00:00": {"1404/1/1, 10:00 - "},
		"2021-10-23 10:00:00": {"1400/8/1, 10:00 - "},
		"2018-12-31 10:00:00": {"[H30/12/31 10:00:00] "},
	} {
		for _, header := range headers {
			_, entries, err := read(t, FromBytes("", []byte(header+"Eva: hola")), inUTC)
			if err != nil || len(entries) != 1 || wall(entries[0]) != want || entries[0].Sender != "Eva" || entries[0].Body != "hola" {
				t.Errorf("%q: got %+v, %v; want Eva's hola at %s", header, entries, err, want)
			}
		}
	}
}

func dated(dates ...string) string {
	var text strings.Builder
	for _, date := range dates {
		fmt.Fprintf(&text, "%s, 10:00 - Eva: hola\n", date)
	}
	return text.String()
}

func TestDateOrder(t *testing.T) {
	for _, test := range []struct {
		name, text    string
		given, want   DateOrder
		wantInMessage string
	}{
		{name: "a day above 12", text: dated("01/02/24", "13/02/24"), want: DMY},
		{name: "month first", text: dated("02/01/24", "02/13/24"), want: MDY},
		{name: "long year first", text: dated("2024/01/02"), want: YMD},
		{name: "short year first", text: dated("24/03/29", "24/03/30", "24/03/31", "24/04/01"), want: YMD},
		{name: "short year first or a yearly message", text: dated("24/03/14", "24/03/15"), wantInMessage: "--date-order"},
		{name: "one day that could be a year", text: dated("14/03/24"), want: DMY},
		{name: "both readings agree", text: dated("01/01/2024", "02/02/2024"), want: DMY},
		{name: "nothing settles it", text: dated("01/02/24", "03/04/24"), wantInMessage: "--date-order"},
		{name: "time order is no proof", text: dated("10/01/24", "01/02/24"), wantInMessage: "--date-order"},
		{name: "the user settles it", text: dated("01/02/24"), given: MDY, want: MDY},
		{name: "the user is wrong", text: dated("01/02/24", "13/02/24"), given: MDY, wantInMessage: `line 2, "13/02/24`},
		{name: "the user is wrong about the year", text: dated("01/02/2024"), given: YMD, wantInMessage: "does not fit"},
		{name: "the file contradicts itself", text: dated("01/02/24", "13/02/24", "02/14/24"), wantInMessage: "disagree"},
		{name: "a pasted date settles nothing", text: dated("01/02/24", "3/14/24"), wantInMessage: "--date-order"},
		{name: "no such date", text: dated("31/02/2024"), wantInMessage: "does not exist"},
		{name: "Islamic calendar", text: dated("1445/9/4"), wantInMessage: "Gregorian"},
	} {
		t.Run(test.name, func(t *testing.T) {
			options := inUTC
			options.Order = test.given
			export, _, err := read(t, FromBytes("", []byte(test.text)), options)
			if test.want == "" {
				wantError(t, err, test.wantInMessage)
			} else if err != nil || export.Order != test.want {
				t.Fatalf("got %+v, %v; want %s", export, err, test.want)
			}
		})
	}
}

func TestALateDateSettlesTheFirst500(t *testing.T) {
	var dates []string
	for i := range 500 {
		dates = append(dates, fmt.Sprintf("%02d/02/24", 1+i*12/500))
	}
	entries := parse(t, dated(append(dates, "13/02/24")...))
	for _, entry := range entries {
		if !strings.HasPrefix(wall(entry), "2024-02-") {
			t.Fatalf("line %d is dated %s", entry.Line, wall(entry))
		}
	}
	if len(entries) != 501 {
		t.Fatalf("got %d entries", len(entries))
	}
}

func TestPastedLinesStayInTheirMessage(t *testing.T) {
	for _, pasted := range []string{
		"[14/03/24, 21:05:09] Teo: x", "3/14/24, 9:05 PM - Teo: x", "14.03.24, 21:05 - Teo: x", "14/03/2024, 21:05 - Teo: x",
		"03/14/24, 21:05 - Teo: x", "1/3/24, 21:05 - Teo: x", "[21:05, 14/03/24] Teo: x", "[14/03, 21:05] Teo: x", "2024-03-14, 21:05 - Teo: x",
	} {
		body := "mira" + strings.Repeat("\n"+pasted, 5)
		entries := parse(t, "15/03/24, 10:00 - Eva: "+body+"\n15/03/24, 10:01 - Bea: ya\n")
		if len(entries) != 2 || entries[0].Body != body {
			t.Errorf("%q: got %+v", pasted, entries)
		}
	}
}

func TestWhatFollowsTheHeader(t *testing.T) {
	const (
		android = "14/03/24, 21:05 - "
		iphone  = "[14/03/24, 21:05:09] "
		attach  = "\u200E" + iphone
		opening = iphone + "Club: 2024: \u200EMessages and calls are end-to-end encrypted.\r\n"
		arabic  = iphone + "نادي: \u200Fالرسائل والمكالمات مشفرة\r\n"
	)
	for text, want := range map[string]Entry{
		android + "Eva: a: b\n\nc":                                           {Sender: "Eva", Body: "a: b\n\nc"},
		android + "Eva left":                                                 {Notice: true, Body: "Eva left"},
		android + "Eva changed the description\nRules: none":                 {Notice: true, Body: "Eva changed the description\nRules: none"},
		android + `Eva changed the subject from "a" to "Re: b"`:              {Notice: true, Body: `Eva changed the subject from "a" to "Re: b"`},
		android + "Eva hat die Gruppe „Re: b“ erstellt":                      {Notice: true, Body: "Eva hat die Gruppe „Re: b“ erstellt"},
		android + `Juan "Pepe": hola`:                                        {Sender: `Juan "Pepe"`, Body: "hola"},
		android + "\u202A+34 600\u00A0000\u202C: hola":                       {Sender: "+34 600 000", Body: "hola"},
		android + "Eva: <Multimedia omitido>\nmira":                          {Sender: "Eva", Media: "unknown", Body: "mira"},
		android + "Eva: <Без медиафайлов>":                                   {Sender: "Eva", Media: "unknown"},
		android + "Eva: <3 you all>":                                         {Sender: "Eva", Body: "<3 you all>"},
		android + "Eva: <media>":                                             {Sender: "Eva", Body: "<media>"},
		android + "Eva:":                                                     {Sender: "Eva", Media: "unknown"},
		android + "Eva: IMG-20240314-WA0001.jpg (soubor byl přiložen)\nahoj": {Sender: "Eva", Media: "image", Filename: "IMG-20240314-WA0001.jpg", Body: "ahoj"},
		android + "Eva: plan.pdf (file attached)\nplan.pdf":                  {Sender: "Eva", Media: "document", Filename: "plan.pdf"},
		android + "Eva: see plan.pdf (page 3)":                               {Sender: "Eva", Body: "see plan.pdf (page 3)"},
		android + "Eva: a las 7 <Se editó este mensaje.>":                    {Sender: "Eva", Body: "a las 7", Edited: true},
		android + "Eva: Mensagem apagada":                                    {Sender: "Eva", Deleted: true},
		android + "Eva: I deleted the message":                               {Sender: "Eva", Body: "I deleted the message"},
		android + "Eva: POLL:\nWhen?\nOPTION: now (1 vote)":                  {Sender: "Eva", Media: "poll", Body: "When?", Extra: &record.Extra{Poll: &record.Poll{Options: []record.PollOption{{Name: "now", Votes: 1}}}}},

		iphone + "Club: \u200EEva added Teo":                                   {Notice: true, Body: "Eva added Teo"},
		iphone + "Eva added Teo":                                               {Notice: true, Body: "Eva added Teo"},
		opening + iphone + "Club: 2024: \u200EEva added Teo":                   {Notice: true, Body: "Eva added Teo"},
		iphone + "Eva: \u200EEva deleted this group's icon":                    {Notice: true, Body: "Eva deleted this group's icon"},
		iphone + "~\u202FEva: hola":                                            {Sender: "Eva", Body: "hola"},
		iphone + "Eva: \u200EMissed voice call, \u200ETap to call back":        {Sender: "Eva", Body: "Missed voice call, Tap to call back"},
		iphone + "Eva: \u200EThis message was deleted by admin Teo.":           {Sender: "Eva", Deleted: true},
		iphone + "Eva: \u200EDet här meddelandet har raderats.":                {Sender: "Eva", Deleted: true},
		iphone + "Eva: ok \u200E<This message was edited>":                     {Sender: "Eva", Body: "ok", Edited: true},
		iphone + "Eva: image omitted":                                          {Sender: "Eva", Media: "image"},
		iphone + "Eva: the scene was omitted":                                  {Sender: "Eva", Body: "the scene was omitted"},
		attach + "Eva: look\nat this \u200Eimage omitted":                      {Sender: "Eva", Media: "image", Body: "look\nat this"},
		attach + "Eva: \u200E画像は含まれていません":                                      {Sender: "Eva", Media: "image"},
		attach + "Eva: \u200Eíomhá ligthe ar lár":                              {Sender: "Eva", Media: "unknown", Body: "íomhá ligthe ar lár"},
		attach + "Eva: \u200E< pièce jointe : 00000012-AUDIO-2024.opus >":      {Sender: "Eva", Media: "audio", Filename: "00000012-AUDIO-2024.opus", Extra: &record.Extra{Voice: true}},
		attach + "Eva: a.pdf • \u200E2 pages \u200E<attached: 00000047-a.pdf>": {Sender: "Eva", Media: "document", Filename: "a.pdf"},

		opening + iphone + "Eva: \u200Fمرحبا":        {Sender: "Eva", Body: "\u200Fمرحبا"},
		arabic + iphone + "Eva: \u200Fمرحبا":         {Sender: "Eva", Body: "\u200Fمرحبا"},
		arabic + iphone + "نادي: \u200Fأضاف Eva Teo": {Notice: true, Body: "أضاف Eva Teo"},
	} {
		entries := parse(t, text)
		if diff := cmp.Diff(want, entries[len(entries)-1], cmpopts.IgnoreFields(Entry{}, "Line", "TS", "Written", "Attachment")); diff != "" {
			t.Errorf("%q: -want +got:\n%s", text, diff)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const clean = "14/03/24, 21:05 - José: uno\n\ndos\n14/03/24, 21:06 - Eva: adiós\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"), "BOM": "\uFEFF" + clean, "UTF-16": utf16,
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00A0"), "spaces at the end": strings.Replace(clean, "dos", "dos \n  ", 1),
		"no last line end": strings.TrimSpace(clean), "blank lines around": "\n\n" + clean + "\n\n", "a title": "My chat\n" + clean,
	} {
		if diff := cmp.Diff(parse(t, clean), parse(t, text), cmpopts.IgnoreFields(Entry{}, "Line", "Written")); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
	latin, err := charmap.Windows1252.NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for text, part := range map[string]string{
		latin: "line 1 is not UTF-8", "": "empty", webTitle + "Club\n": "Markdown", "name,age\nEva,3\n": `the first is "name,age"`,
		clean + strings.Repeat("x", maxMessageBytes+1): "longer than", clean + strings.Repeat("xxxxxxx\n", maxMessageBytes/8): "longer than",
	} {
		_, _, err := read(t, FromBytes("", []byte(text)), inUTC)
		wantError(t, err, part)
	}
}

func TestWhatIsNotTakenAsItLooksIsReported(t *testing.T) {
	export, _, err := read(t, FromBytes("", []byte("title\n14/03/24, 21:05 - José: \n[14/03/24, 21:05:09] x\n31/02/24, 21:05 - \xff\n14/03/24, 9:05 illalla - Eva: x\n")), inUTC)
	if err != nil || len(export.Warnings) != 5 {
		t.Fatalf("got %+v, %v", export, err)
	}
}

func TestTheRepeatedHourFollowsTheOrderOfEntries(t *testing.T) {
	madrid, err := time.LoadLocation("Europe/Madrid")
	if err != nil {
		t.Fatal(err)
	}
	var text string
	for _, at := range []string{"27/10/24, 01:50", "27/10/24, 02:10", "27/10/24, 02:50", "27/10/24, 02:05", "27/10/24, 02:55", "27/10/24, 03:10", "30/03/25, 03:10", "30/06/25, 12:00"} {
		text += at + " - Eva: x\n"
	}
	_, entries, err := read(t, FromBytes("", []byte(text)), Options{Zone: madrid, Now: inUTC.Now})
	var got []string
	for _, entry := range entries {
		got = append(got, wall(entry)[11:16])
	}
	if diff := cmp.Diff([]string{"23:50", "00:10", "00:50", "01:05", "01:55", "02:10", "01:10", "10:00"}, got); diff != "" || err != nil {
		t.Fatalf("%v; -want +got:\n%s", err, diff)
	}
}

func FuzzExport(f *testing.F) {
	for _, seed := range []string{
		"3/14/24, 9:05\u202FPM - Eva: IMG-20240314-WA0001.jpg (file attached)\nmira <This message was edited>\n",
		"[14/03/24, 21:05:09] Club: \u200Eend-to-end\r\n\u200E[14/03/24, 21:05:09] Eva: a.pdf • 2 \u200E<attached: 00000001-a.pdf>\r\n",
		"[٢٧\u200F/٣\u200F/٢٠٢٢، ٩:٤١:٣٥ م] Teo: \u200Fتم حذف هذه الرسالة.", "[21:05:09, 3/14/R6] x", "14.03.24 21:05:09 Eva:hola @34600000001",
		"[3/14/24, 9:05:09 PM] You: [Forwarded] image (file attached) a\n[3/14/24, 9:05:09 PM] - Eva left\n[3/14/24, 9:05:09 PM] Eva: Poll: a\n    - b\n",
		"14/03/24, 21:05 - Eva: POLL:\na\nOPTION: b (1 vote)\n14/03/24, 21:05 - Eva: EVENT: a\nEvent Start time: 1765279800000\n",
		"[3/14/24, 9:05:09 PM] You: a: Location: 1, 2 - https://maps.google.com/?q=1,2\n[3/14/24, 9:05:09 PM] You: Contact: BEGIN:VCARD\nFN:a\n", "14 Mar 2024, 21 h 05 - a:\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		export, entries, err := read(t, FromBytes("_chat.txt", text), inUTC)
		if errors.Is(err, ErrDateOrder) {
			export, entries, err = read(t, FromBytes("_chat.txt", text), Options{Zone: time.UTC, Order: DMY})
		}
		if err != nil {
			return
		}
		if len(entries) == 0 || !utf8.ValidString(export.ChatName()) {
			t.Fatalf("accepted as %q with %d entries", export.ChatName(), len(entries))
		}
		for _, entry := range entries {
			if entry.TS < 0 || entry.Notice && entry.Sender != "" || strings.Contains(entry.Sender, "\n") || !utf8.ValidString(entry.Sender+entry.Body+entry.Filename) {
				t.Fatalf("bad entry %+v", entry)
			}
		}
	})
}

func BenchmarkParse200000(b *testing.B) {
	var text []byte
	at := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	bodies := []string{"ok", "nos vemos mañana a las siete en la puerta del cine", "<Media omitted>", "uno\ndos", "https://example.com/a?b=c 😊"}
	for i := range 200_000 {
		at = at.Add(7 * time.Minute)
		text = fmt.Appendf(text, "%s - Person %d: %s\n", at.Format("1/2/06, 3:04 PM"), i%37, bodies[i%len(bodies)])
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		export, err := Inspect(b.Context(), FromBytes("", text), inUTC)
		if err == nil {
			err = export.Entries(b.Context(), "", func(Entry) error { return nil })
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
