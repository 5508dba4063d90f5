package jsbundle_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
)

// chatPage has a row for each line: "[stamp]" is a text, "@time" a voice note, and anything else a divider.
func chatPage(lang, listTime string, lines ...string) string {
	var rows strings.Builder
	for i, line := range lines {
		content := ""
		switch line[0] {
		case '[':
			content = `<div data-pre-plain-text="` + line + ` Ana: "><span class="selectable-text">hello</span></div>`
		case '@':
			content = `<div role="slider"></div><span dir="auto">` + line[1:] + `</span>`
		default:
			fmt.Fprintf(&rows, `<div><span dir="auto">%s</span></div>`, line)
			continue
		}
		fmt.Fprintf(&rows, `<div role="row"><div data-id="false_1@c.us_A%d"><div class="message-in">%s</div></div></div>`, i, content)
	}
	return `<html lang="` + lang + `"><div id="pane-side"><div role="listitem"><div aria-colindex="2">` +
		`<div><span dir="auto" title="Ana">Ana</span></div><div>` + listTime + `</div></div></div></div>` +
		`<div id="main"><header><span dir="auto">Ana</span></header><div><div data-tab="8">` + rows.String() + `</div></div></div>`
}

func TestDates(t *testing.T) {
	for _, c := range []struct{ name, lang, listTime, rows, want string }{
		{"another row beats the locale", "en-US", "", "[10:00, 03/04/2026]|[10:00, 13/04/2026]", "2026-04-03 10:00|2026-04-13 10:00"},
		{"a dated divider beats the locale", "de", "", "03/25/2026|@9:00|03/04/2027|[10:00, 03/04/2027]", "2026-03-25 09:00|2027-03-04 10:00"},
		{"a weekday beats the locale", "en-US", "", "Friday|[10:00, 03/04/2026]", "2026-04-03 10:00"},
		{"the list beats the locale", "en-US", "25/03/2026", "[10:00, 03/04/2026]", "2026-04-03 10:00"},
		{"the sequence beats the locale", "en-US", "", "[10:00, 12/03/2026]|[10:00, 01/04/2026]", "2026-03-12 10:00|2026-04-01 10:00"},
		{"no locale, no guess", "", "", "[10:00, 03/04/2026]", " 10:00"},
		{"no locale needed", "", "", "[10:00, 04/04/2026]", "2026-04-04 10:00"},
		{"a broken language tag", "!", "", "[10:00, 2026-04-03]", "2026-04-03 10:00"},
		{"American en", "en", "", "[1:10 PM, 3/4/2026]", "2026-03-04 13:10"},
		{"British en", "en", "", "[13:10, 03/04/2026]", "2026-04-03 13:10"},
		{"Indian en", "en", "", "[1:10 pm, 3/4/2026]", "2026-04-03 13:10"},
		{"noon and midnight", "en-US", "", "[12:00 AM, 3/14/26]|[12:00 PM, 3/14/26]", "2026-03-14 00:00|2026-03-14 12:00"},
		{"Chinese", "zh-Hans", "", "[凌晨1:05, 2026年4月3日]|[中午12:10, 2026年4月3日]|@晚上9:30", "2026-04-03 01:05|2026-04-03 12:10|2026-04-03 21:30"},
		{"Korean", "ko", "", "[오후 3:05, 2026. 4. 3.]", "2026-04-03 15:05"},
		{"Thai years", "th", "", "[15:05 น., 3/4/2569]", "2026-04-03 15:05"},
		{"Hindi", "hi", "", "[रात ९:३०, ३/४/२०२६]", "2026-04-03 21:30"},
		{"Portuguese afternoon", "pt-PT", "", "[3:05 da tarde, 03/04/2026]", "2026-04-03 15:05"},
		{"Canadian French, date first", "fr-CA", "", "[2026-04-03, 15 h 05]", "2026-04-03 15:05"},
		{"Turkish capitals", "tr", "", "SALI|@09:00|BUGÜN|[10:00, 09.04.2026]", "2026-04-07 09:00|2026-04-09 10:00"},
		{"a weekday from another", "es", "", "lunes|[10:00, 13/4/2026]|miércoles|@9:00", "2026-04-13 10:00|2026-04-15 09:00"},
		{"a saved Today is not today", "en", "", "Today|@9:00 AM", " 09:00"},
		{"a day that does not exist", "de", "", "[10:00, 31.02.2026]", " 10:00"},
		{"no date passes a divider", "de", "", "[10:00, 13.04.2026]|Irgendwann|@11:00", "2026-04-13 10:00| 11:00"},
		{"a count is no divider", "de", "", "[10:00, 13.04.2026]|2 ungelesene Nachrichten|@11:00", "2026-04-13 10:00|2026-04-13 11:00"},
		{"midnight may lie between", "de", "", "@23:00|[10:00, 13.04.2026]", " 23:00|2026-04-13 10:00"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, message := range must(show(t, chatPage(c.lang, c.listTime, strings.Split(c.rows, "|")...)).Extract(t.Context()))(t).Messages {
				moment := nullable.Value(message.Date) + " " + nullable.Value(message.Time)
				got = append(got, moment)
				var wantTS *int64
				if message.Date != nil {
					wantTS = new(must(time.ParseInLocation("2006-01-02 15:04", moment, must(time.LoadLocation(zone))(t)))(t).Unix())
				}
				if !cmp.Equal(wantTS, message.TS) {
					t.Errorf("ts of %s is %d, want %d", moment, nullable.Value(message.TS), nullable.Value(wantTS))
				}
			}
			if diff := cmp.Diff(strings.Split(c.want, "|"), got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
