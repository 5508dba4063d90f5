package jsbundle_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/savedpage"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// golden is what the bundle sees in a saved page, without what depends on the screen or on today's date.
type golden struct {
	Extract jsbundle.Extract   `json:"extract"`
	Offline bool               `json:"offline,omitempty"`
	List    *jsbundle.ListView `json:"list,omitempty"`
	Top     string             `json:"top,omitempty"`
	Rows    []goldenRow        `json:"rows,omitempty"`
}

type goldenRow struct {
	BareID       string `json:"bareId"`
	Emptied      bool   `json:"emptied,omitempty"`
	Truncated    bool   `json:"truncated,omitempty"`
	StartsDay    bool   `json:"startsDay,omitempty"`
	ContinuesRun bool   `json:"continuesRun,omitempty"`
	Album        int    `json:"album,omitempty"`
}

func readAll(t *testing.T, page *jsbundle.Page) golden {
	t.Helper()
	window := must(page.Window(t.Context()))(t)
	seen := golden{Extract: must(page.Extract(t.Context()))(t), Offline: window.Offline}
	if window.State == jsbundle.StateReady {
		seen.List = new(must(page.List(t.Context()))(t))
		seen.List.Scroll = jsbundle.Scroll{}
	}
	if window.OpenChat != nil {
		conversation := must(page.Conversation(t.Context()))(t)
		seen.Top = conversation.Top
		for _, row := range conversation.Rows {
			seen.Rows = append(seen.Rows, goldenRow{row.BareID, row.Message == nil, row.Truncated, row.StartsDay, row.ContinuesRun, row.Album})
		}
	}
	return seen
}

func fixtureNames(t *testing.T) []string {
	t.Helper()
	names := must(filepath.Glob(filepath.Join(testdata, "*.html")))(t)
	if len(names) == 0 {
		t.Fatal("no saved pages in", testdata)
	}
	for i, path := range names {
		names[i] = strings.TrimSuffix(filepath.Base(path), ".html")
	}
	return names
}

func TestSavedPages(t *testing.T) {
	for _, name := range fixtureNames(t) {
		t.Run(name, func(t *testing.T) {
			page := show(t, fixture(t, name))
			got := readAll(t, page)
			path := filepath.Join(testdata, name+".json")
			if *update {
				check(t, os.WriteFile(path, append(must(json.MarshalIndent(got, "", " "))(t), '\n'), 0o644))
			}
			if diff := cmp.Diff(decodeFile[golden](t, path), got); diff != "" {
				t.Errorf("if this is right, run go test ./jsbundle -update (-want +got):\n%s", diff)
			}
			if got.Extract.State != jsbundle.StateUnknown {
				wantHealthy(t, page)
			}
		})
	}
}

func decodeFile[T any](t *testing.T, path string) (value T) {
	t.Helper()
	check(t, json.Unmarshal(must(os.ReadFile(path))(t), &value))
	return value
}

// shared returns a folder of pages from the real WhatsApp. They are not part of the project.
func shared(t *testing.T, name string) string {
	t.Helper()
	folder := filepath.Join("../../shared", name)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		t.Skip("no pages from the real WhatsApp in", folder)
	}
	return folder
}

// Other people saved the captures from their accounts. WhatsApp's client drew the rendered pages offline.
func TestPagesOfTheRealWhatsApp(t *testing.T) {
	for _, name := range []string{"captures", "rendered"} {
		t.Run(name, func(t *testing.T) {
			folder := shared(t, name)
			expected := decodeFile[map[string]any](t, filepath.Join(folder, "expected.json"))
			for _, path := range must(filepath.Glob(filepath.Join(folder, "*.html")))(t) {
				t.Run(filepath.Base(path), func(t *testing.T) {
					page := show(t, must(savedpage.ReadFile(path))(t))
					extracted := must(page.Extract(t.Context()))(t)
					var got any
					check(t, json.Unmarshal(must(json.Marshal(extracted))(t), &got))
					if want, listed := expected[filepath.Base(path)]; listed {
						if diff := cmp.Diff(want, fieldsOf(want, got)); diff != "" {
							t.Errorf("(-want +got):\n%s", diff)
						}
					}
					if len(extracted.Chats) > 0 {
						wantHealthy(t, page)
					}
					snapshot := wantSameShapeInSnapshot(t, page)
					if name == "rendered" {
						wantNoneOf(t, snapshot, "Marta", "Nora", "Rivera", "Club", "calo", "Centro", "19.43", "leche", "Viernes", "555010", "120363")
					}
				})
			}
		})
	}
}

func showRendered(t *testing.T, name, chat string) *jsbundle.Page {
	t.Helper()
	page := show(t, must(savedpage.ReadFile(filepath.Join(shared(t, "rendered"), name+".html")))(t))
	check(t, page.PinChat(t.Context(), chat))
	return page
}

func TestRenderedNoticeAboveMoreRows(t *testing.T) {
	view := must(showRendered(t, "notice-above-more-rows", "Nora").Conversation(t.Context()))(t)
	if view.Top != "phone" || len(view.Rows) != 44 {
		t.Errorf("%d rows stand under %s, want 44 under the notice", len(view.Rows), view.Top)
	}
}

func TestRenderedGroupInfo(t *testing.T) {
	page := showRendered(t, "members-dialog", "Club")
	if diff := cmp.Diff(jsbundle.InfoView{Group: true, Description: new("Un club")}, must(page.Info(t.Context()))(t)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	want := jsbundle.MembersView{Extent: 288, Whole: true}
	for i, name := range []string{"Ana", "Marta", "You", "Teo"} {
		want.Rows = append(want.Rows, jsbundle.MemberRow{Offset: 72 * float64(i), Height: 72, Name: &name, Admin: name == "You"})
	}
	if diff := cmp.Diff(want, must(page.ScrollMembers(t.Context(), 0))(t)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// fieldsOf cuts got down to the fields that want has.
func fieldsOf(want, got any) any {
	switch got := got.(type) {
	case map[string]any:
		if fields, ok := want.(map[string]any); ok {
			kept := map[string]any{}
			for name, value := range fields {
				kept[name] = fieldsOf(value, got[name])
			}
			return kept
		}
	case []any:
		if items, ok := want.([]any); ok {
			for i := range min(len(items), len(got)) {
				got[i] = fieldsOf(items[i], got[i])
			}
		}
	}
	return got
}
