package jsbundle_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func namesWith(t *testing.T, page *jsbundle.Page, verdict string) (names []string) {
	t.Helper()
	for _, entry := range must(page.Selectors(t.Context()))(t).With(verdict) {
		names = append(names, entry.Name)
	}
	return names
}

func wantHealthy(t *testing.T, page *jsbundle.Page) {
	t.Helper()
	for _, verdict := range []string{jsbundle.VerdictBroken, jsbundle.VerdictFallback} {
		if names := namesWith(t, page, verdict); names != nil {
			t.Errorf("on a healthy page these are %s: %v", verdict, names)
		}
	}
}

func TestChangedMarkupIsOutdated(t *testing.T) {
	for _, c := range []struct {
		entry   string
		renames []string
	}{
		{"chatlist.scroller", []string{`id="pane-side"`, `id="chats"`}},
		{"chatlist.row", []string{`role="grid"`, ``, `role="listitem"`, ``}},
		{"chatlist.row", []string{`role=`, `x-role=`, `title=`, `x-title=`, `aria-`, `x-`, `style=`, `x-style=`}},
		{"chatlist.name", []string{`dir="auto" title=`, `dir="auto" data-name=`}},
		{"conversation.panel", []string{`<div id="main"`, `<div id="chat"`}},
		{"conversation.title", []string{`header`, `section`}},
		{"conversation.list", []string{`data-tab="8"`, `data-tab="9"`}},
		{"conversation.row", []string{`data-id=`, `data-key=`}},
		{"conversation.row", []string{`data-id=`, `x-id=`, `data-pre`, `x-pre`, `data-virt`, `x-virt`, `msg-container`, `x`, `"message-`, `"x-`}},
		{"message.text", []string{`selectable-text`, `words`}},
		{"message.text", []string{`selectable-text`, `words`, `data-pre-plain-text`, `data-stamp`}},
		{"message.stamp", []string{`data-pre-plain-text`, `data-stamp`}},
	} {
		for _, generation := range []string{"newer", "older"} {
			t.Run(generation+" "+c.entry, func(t *testing.T) {
				page := show(t, strings.NewReplacer(c.renames...).Replace(fixture(t, generation+"-group")))
				_, err := page.Extract(t.Context())
				if jsbundle.TagOf(err) != jsbundle.Outdated || !strings.Contains(err.Error(), c.entry+" in js/selectors/") {
					t.Errorf("got %v, want outdated", err)
				}
				if broken := namesWith(t, page, jsbundle.VerdictBroken); !slices.Contains(broken, c.entry) {
					t.Errorf("the broken entries are %v", broken)
				}
			})
		}
	}
}

func TestConversationThatIsNotThereYet(t *testing.T) {
	const head = `<div id="main"><header><span dir="auto">Ana</span></header>`
	for name, html := range map[string]string{
		"no chat":     fixture(t, "newer-search"),
		"bare panel":  `<div id="main"></div>`,
		"no scroller": head,
		"spinner":     head + `<div><div><svg role="status"></svg></div><div data-tab="8"></div></div>`,
	} {
		if _, err := show(t, html).Conversation(t.Context()); jsbundle.TagOf(err) != jsbundle.Absent {
			t.Errorf("%s: got %v, want absent", name, err)
		}
	}
}

func TestSelectorReport(t *testing.T) {
	const title, testID = "conversation.title", `[data-testid="conversation-info-header-chat-title"]`
	newer := fixture(t, "newer-group")
	for _, c := range []struct{ name, html, entry, when, match, verdict, detail string }{
		{"first choice", newer, title, "chatOpen", jsbundle.MatchFirst, jsbundle.VerdictOK, testID},
		{"older markup", fixture(t, "older-group"), title, "chatOpen", jsbundle.MatchFallback, jsbundle.VerdictOK, `header span[dir="auto"]`},
		{"lost test id", strings.ReplaceAll(newer, "chat-title", "x"), title, "chatOpen", jsbundle.MatchFallback, jsbundle.VerdictFallback, `header span[dir="auto"]`},
		{"no chat open", fixture(t, "newer-search"), title, "chatOpen", jsbundle.MatchNone, jsbundle.VerdictUnseen, ""},
		{"lost composer", strings.ReplaceAll(newer, `data-tab="10"`, ""), "conversation.composer", "writable", jsbundle.MatchNone, jsbundle.VerdictBroken, "it matches nothing"},
	} {
		t.Run(c.name, func(t *testing.T) {
			entries := must(show(t, c.html).Selectors(t.Context()))(t).Entries
			got := slices.DeleteFunc(entries, func(entry jsbundle.SelectorCheck) bool { return entry.Name != c.entry })
			want := jsbundle.SelectorCheck{Name: c.entry, File: "js/selectors/conversation.ts", When: c.when, Match: c.match, Verdict: c.verdict, Detail: c.detail}
			if diff := cmp.Diff([]jsbundle.SelectorCheck{want}, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestRenamedTicksStillTellTheDirection(t *testing.T) {
	directions := func(html string) (all []string) {
		for _, message := range must(show(t, html).Extract(t.Context()))(t).Messages {
			all = append(all, nullable.Value(message.Direction))
		}
		return all
	}
	html := fixture(t, "newer-group")
	if diff := cmp.Diff(directions(html), directions(strings.ReplaceAll(html, "wds-ic-", "new-"))); diff != "" {
		t.Errorf("(-before +after):\n%s", diff)
	}
}
