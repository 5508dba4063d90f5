package archive

import (
	"os"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const foreignLine = `{"ts": 1710417600, "chatId": "9@g.us", "groupName": "Peña", "senderId": "7@c.us", "senderName": "Eva", "body": "hola", "media": null, "fromMe": false, "msgId": "F"}` + "\n"

func appendForeign(t *testing.T, a *Archive, slug string, day Day, content string) {
	t.Helper()
	must(t, os.MkdirAll(a.Path(slug), disk.FolderMode))
	must(t, appendBytes(a.Days.path(slug, day, plainSuffix), []byte(content)))
}

func TestAnotherProgramsFolderIsReadAndContinued(t *testing.T) {
	a := newArchive(t)
	anonymous := strings.Replace(foreignLine, `"F"`, "null", 1)
	oddExtras := strings.Replace(foreignLine, `"F"`, `"G", "replyTo": "F", "reactions": {"x": 1}, "other": 1`, 1)
	appendForeign(t, a, "theirs", noonDay, foreignLine+anonymous+anonymous+strings.TrimSpace(oddExtras))
	groups, err := a.Groups.List()
	must(t, err)
	equal(t, []Group{{"theirs", Identity{Name: "Peña", ChatIDs: []string{"9@g.us"}}, noonDay, noonDay}}, groups)
	records := readAll(t, a, "theirs")
	equal(t, 4, len(records))
	equal(t, Record{TS: noon, ChatID: "9@g.us", GroupName: "Peña", SenderID: "7@c.us", SenderName: "Eva", Body: "hola", FromMe: new(false), MsgID: "F"}, records[0])

	renamed := Chat{ID: "9@g.us", Name: "Nueva"}
	equal(t, Result{Unchanged: 1, Revised: 1, Added: 1}, offer(t, a.NewWriter(), renamed, SourceTap,
		said(0, "F", "Eva", "hola"), said(0, "H", "Eva", "hola"), said(9, "I", "Eva", "otra")))
	equal(t, 5, len(readAll(t, a, "theirs")))
	equal(t, map[string]string{"theirs": "Nueva < Peña"}, slugsByName(t, a))
}

func TestAnotherProgramsFolderKeepsItsNameWhenItsLastDaysAreEmptyOrDamaged(t *testing.T) {
	a := newArchive(t)
	appendForeign(t, a, "theirs", noonDay, foreignLine)
	appendForeign(t, a, "theirs", noonDay.Add(1), "")
	must(t, os.WriteFile(a.Days.path("theirs", noonDay.Add(2), gzipSuffix), []byte("junk"), disk.FileMode))
	equal(t, map[string]string{"theirs": "Peña"}, slugsByName(t, a))
}

func TestAnotherProgramsTypes(t *testing.T) {
	for text, want := range map[string]*Record{
		`{"ts":1710417600.5,"body":"a","fromMe":true}`:                {TS: noon, Body: "a", FromMe: new(true)},
		`{"ts":"1710417600","reactions":[{"emoji":"x","count":2.0}]}`: {TS: noon, Reactions: []Reaction{{Emoji: "x", Count: 2}}},
		`{"ts":1710417600,"fromMe":1,"replyTo":"F","reactions":3}`:    {TS: noon},
		`{"ts":1710417600,"replyTo":"F","body":{"text":"a"}}`:         nil,
		`{"ts":1710417600000.0}`:                                      nil,
		`{"ts":"yesterday"}`:                                          nil,
	} {
		got := new(Record)
		if got.UnmarshalJSON([]byte(text)) != nil {
			got = nil
		}
		equal(t, want, got)
	}
}
