package whatsapp_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// hands returns a connection for input that no guard expects, which makes it the user's.
func (w *world) hands() (tab cdp.Session) {
	w.must(w.newClient().Inspect(w.ctx, func(session cdp.Session, _ *jsbundle.Page) error {
		tab = session
		return nil
	}))
	return tab
}

const searchBox = `document.querySelector('#side [data-tab="3"]')`

func (w *world) userSearches(query string) {
	hands := w.hands()
	w.must(hands.Evaluate(w.ctx, nil, searchBox+".focus()"))
	w.must(hands.InsertText(w.ctx, query))
}

func (w *world) searchText() (query string) {
	w.must(w.hands().Evaluate(w.ctx, &query, searchBox+".value"))
	return query
}

func (w *world) arrive(chat, text string) {
	_, err := w.Receive(w.ctx, chat, standin.Message{Text: text})
	w.must(err)
}

func manyChats(count int) standin.Scenario {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("Chat ", i)
	}
	return chats(names...)
}

func TestASentenceBegunDuringTheScanStaysInItsChat(t *testing.T) {
	t.Parallel()
	for name, call := range map[string]func(ctx context.Context, client *whatsapp.Client) (any, error){
		"read":        func(ctx context.Context, c *whatsapp.Client) (any, error) { return c.Read(ctx, to("Chat 59"), 1, nil) },
		"mark unread": func(ctx context.Context, c *whatsapp.Client) (any, error) { return c.MarkUnread(ctx, to("Chat 59")) },
		"contact":     func(ctx context.Context, c *whatsapp.Client) (any, error) { return c.Read(ctx, to("Olga"), 1, nil) },
	} {
		t.Run(name, func(t *testing.T) {
			scenario := manyChats(60)
			scenario.OpenChat, scenario.Contacts = "Chat 0", []standin.Person{{Name: "Olga"}}
			w := enter(t, scenario, onRows)
			w.must(w.UserType(w.ctx, ""))
			const sentence = "una frase bastante larga"
			hands := w.hands()
			var typist sync.WaitGroup
			_, err := call(w.at("Reading the chat list", 1, func() {
				w.must(hands.InsertText(w.ctx, sentence[:1]))
				typist.Go(func() {
					for _, letter := range sentence[1:] {
						time.Sleep(100 * time.Millisecond)
						if err := hands.InsertText(w.ctx, string(letter)); err != nil {
							t.Error(err)
						}
					}
				})
			}), w.client)
			typist.Wait()
			w.must(err)
			truth := w.truth()
			w.equal([]string{truth.Chat("Chat 0").Draft, truth.OpenChat}, []string{sentence, truth.Chat("Chat 0").ID})
		})
	}
}

func TestTheWindowIsGivenBackAsItWasFound(t *testing.T) {
	onEachSource(t, func(t *testing.T, source string) {
		scenario := chats("Ana", "Bea", "Luis", "Luis", "Oculto")
		scenario.Chats[2].ID, scenario.Chats[3].ID = "1@c.us", "2@c.us"
		w := enter(t, scenario, "DENY_CHATS=Oculto", source)
		for i, open := range []string{"", "Bea", "2@c.us", "Oculto"} {
			w.must(w.UserOpen(w.ctx, open))
			before := w.truth().OpenChat
			_, err := w.client.Read(w.ctx, to("Ana"), 1, nil)
			w.must(err)
			w.arrive("Ana", fmt.Sprint("nuevo ", i))
			w.equal([]any{w.truth().OpenChat, w.truth().Chat("Ana").Unread}, []any{before, 1})
		}
		w.userSearches("Be")
		_, err := w.send("Ana", "hola")
		w.must(err)
		w.equal(w.searchText(), "Be")
	})
}

func TestAnUnknownDialogIsLeftToTheUser(t *testing.T) {
	scenario := chats("Ana")
	scenario.Window = standin.Window{Dialog: true, UnknownDialog: true}
	w := enter(t, scenario)
	w.lists(false, "Ana")
	_, err := w.newClient(onRows).ListChats(w.ctx, 1, false)
	w.fails(err, failure.WindowBusy)
	_, err = w.send("Ana", "hola")
	w.fails(err, failure.WindowBusy)
}

// userAttaches opens a preview of the user's own in the open chat.
func (w *world) userAttaches(path string) {
	hands := w.hands()
	click := func(icon string) error {
		var point cdp.Point
		w.must(hands.Evaluate(w.ctx, &point, fmt.Sprintf(
			`[...document.querySelectorAll(':is(footer, [role=menu]) title')].filter((title) => title.textContent === %q).map((title) => title.parentElement.getBoundingClientRect()).map(({x, y}) => ({x: x + 5, y: y + 5}))[0]`, icon)))
		return hands.Click(w.ctx, point)
	}
	w.must(click("ic-add"))
	w.must(hands.ChooseFile(w.ctx, path, time.Minute, func() error { return click("ic-description-filled") }))
}

func TestTheUsersOwnAttachmentIsNeitherSentNorDiscarded(t *testing.T) {
	dir := t.TempDir()
	w := enter(t, chats("Ana", "Bea"), "SEND_DIRS="+dir)
	ours, theirs := filepath.Join(dir, "ours.txt"), filepath.Join(dir, "theirs.txt")
	w.must(os.WriteFile(ours, []byte("a"), 0o600))
	w.must(os.WriteFile(theirs, []byte("b"), 0o600))
	// Leaving the chat closes our preview. The user comes back to it and attaches a file.
	ctx := w.at("Waiting for the file's preview", 0, func() {
		w.must(w.UserOpen(w.ctx, "Bea"))
		w.must(w.UserOpen(w.ctx, "Ana"))
		w.userAttaches(theirs)
	})
	_, err := w.client.Send(ctx, whatsapp.Outgoing{To: to("Ana"), File: ours})
	w.fails(err, failure.Interrupted)
	_, err = w.client.Read(w.ctx, to("Bea"), 1, nil)
	w.fails(err, failure.WindowBusy)
	var shown bool
	w.must(w.hands().Evaluate(w.ctx, &shown, `document.body.innerText.includes("theirs.txt")`))
	w.equal(shown, true)
	w.received()
}

func TestNoKeysAreHeldAfterARowsMenu(t *testing.T) {
	scenario := chats("Ana", "Bea", "Carlos")
	scenario.OpenChat = "Ana"
	w := enter(t, scenario)
	_, err := w.client.MarkUnread(w.ctx, to("Carlos"))
	w.must(err)
	w.must(w.UserPress(w.ctx, "a"))
	w.must(w.UserOpen(w.ctx, "Bea"))
	w.must(w.UserPress(w.ctx, "b"))
	w.equal([]string{w.truth().Chat("Ana").Draft, w.truth().Chat("Bea").Draft}, []string{"a", "b"})
}
