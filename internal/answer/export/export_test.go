package export_test

import (
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/export"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/samplemedia"
)

const hostile = "<script>alert(1)</script> ![x](https://example.com/x.png)\n# [09:00, 18/03] Ana: \"sí\", <img src=x>"

func TestEachFormat(t *testing.T) {
	same := func(want, got any) {
		t.Helper()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("-want +got:\n%s", diff)
		}
	}
	f, say := lookuptest.New(t), lookuptest.Say
	withFile := func(media string, content []byte) archive.Record {
		file, err := f.Files.Put(t.Context(), bytes.NewReader(content))
		same(nil, err)
		r := say("18 10:00", "Eva", "")
		r.Media, r.File = media, &file
		return r
	}
	voice := withFile("audio", samplemedia.VoiceNote)
	voice.Transcript = &archive.Transcript{Text: "@all at six"}
	poll := say("18 11:00", "+34 600 11 22 33", "¿Dónde?")
	poll.Media, poll.Poll = "poll", &archive.Poll{Options: []archive.PollOption{{Name: "-aquí", Votes: 2}}}
	f.Add("club", "Club <b>", say("16 09:00", "Eva", "too early"), say("17 09:00", hostile, hostile), say("18 09:00", "Eva", " =1+1;=2"),
		voice, withFile("document", []byte("<html><script>alert(1)</script>")), poll)
	f.Add("other", "Other", say("18 09:00", "Eva", "another chat"))
	same(nil, os.WriteFile(f.Path("club", "2026-03-19.ndjson"), []byte("{torn\n"), 0o600))
	chat, err := f.Library(access.Policy{}).Chat(lookup.Request{Group: "club", Since: "yesterday"})
	same(nil, err)
	write := func(options export.Options, files int) string {
		t.Helper()
		var out strings.Builder
		report, err := export.Write(t.Context(), &out, chat, options)
		same([]any{export.Report{Messages: 5, Files: files, FilesLeftOut: 2 - files}, nil}, []any{report, err})
		same(false, strings.Contains(out.String(), "too early") || strings.Contains(out.String(), "another chat"))
		return out.String()
	}
	all := func(pattern, text string) []string { return regexp.MustCompile(pattern).FindAllString(text, -1) }

	page := write(export.Options{Format: "html"}, 2)
	same([]string(nil), all(`<script|<img|href="/`, page))
	same([]string{"missing</strong> from 19 Mar", "data:audio/ogg", "data:application/octet-stream"}, all(`missing</strong> from 19 Mar|data:\w+/[\w-]+`, page))
	same(true, strings.Contains(html.UnescapeString(page), base64.StdEncoding.EncodeToString(samplemedia.VoiceNote)))
	same([]string{"Not included", "Not included"}, all(`base64|Not included`, write(export.Options{Format: "html", NoFiles: true}, 0)))

	text := write(export.Options{Format: "md"}, 0)
	same([]string(nil), all(`<|[^\\]\]\(`, text))
	same([]string{"# Cl", "Messages may be missing", "## 20", "[09", "## 20", "[09", "[10", "[10", "[11"}, all(`(?m)^(#+ ..|\[..|Messages may be missing)`, text))

	var object struct {
		Chat     string
		Gaps     []any
		Messages []archive.Record
	}
	same(nil, json.Unmarshal([]byte(write(export.Options{Format: "json"}, 0)), &object))
	same([]any{"Club <b>", 1, hostile, voice.Extra}, []any{object.Chat, len(object.Gaps), object.Messages[0].Body, object.Messages[2].Extra})

	rows, err := csv.NewReader(strings.NewReader(write(export.Options{Format: "csv"}, 0))).ReadAll()
	same(nil, err)
	cell := func(row int, column string) string { return rows[row][slices.Index(rows[0], column)] }
	same([]string{"2026-03-17 09:00:00", hostile, "' =1+1;'=2", "'@all at six", "'+34 600 11 22 33", "'-aquí (2)"},
		[]string{cell(1, "\uFEFFtime"), cell(1, "text"), cell(2, "text"), cell(3, "transcript"), cell(5, "sender"), cell(5, "details")})
}
