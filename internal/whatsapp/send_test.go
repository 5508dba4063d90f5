package whatsapp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func TestTextArrivesExactly(t *testing.T) {
	texts := []string{
		"uno\ndos\n\ntres", "listo 👍🏽 👨‍👩‍👧 🇲🇽", "¿Añejo? e\u0301", "مرحبا שלום", `"a" 'b' \n \\ ${x}`, "bien :) y <3", ":)",
		"hola @an", "@an\nx :sm\ny", "*uno*  _dos_\n- a\n> b\tc", "Plan:\n- leche\n* huevos", "<b>&amp;", strings.Repeat("Texto largo. ", 90) + "Fin",
	}
	inBothGenerations(t, func(t *testing.T, generation string) {
		w := enter(t, standin.Scenario{
			Generation: generation, Window: standin.Window{EnterIsNewline: generation == standin.Older},
			Chats: []standin.Chat{{Name: "Club", Group: true, Messages: []standin.Message{{From: "Ana", Text: "hola"}}}},
		})
		var want []string
		for _, text := range texts {
			sent, err := w.send("Club", text)
			if err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			want = append(want, "Club: "+text)
			w.received(want...)
			w.equal(sent.MessageID, w.truth().Sent[len(want)-1].DataID)
		}
	})
}

func TestAPartOfANameIsNotTheName(t *testing.T) {
	w := enter(t, chats("Mariana", "Ana María", "Ana"))
	_, err := w.send("Ana", "hola")
	w.must(err)
	w.received("Ana: hola")

	w.must(w.Reset(w.ctx, chats("Mariana", "Ana María")))
	_, err = w.send("Ana", "hola")
	w.fails(err, failure.ChatNotFound)
	w.equal(detail(err, "near"), []string{"Mariana", "Ana María"})
	w.equal(len(w.truth().Actions), 0)
}

func TestNamesakesAreToldApart(t *testing.T) {
	t.Parallel()
	for _, way := range [][2]string{{standin.Newer, onStore}, {standin.Newer, onRows}, {standin.Older, onRows}} {
		t.Run(fmt.Sprint(way), func(t *testing.T) {
			scenario := chats("Luis", "Bea", "Luis", "Luis")
			scenario.Generation = way[0]
			for i, id := range map[int]string{0: "1@c.us", 2: "2@c.us", 3: "3@c.us"} {
				scenario.Chats[i].ID, scenario.Chats[i].Messages[0].ID = id, "M"+id[:1]
			}
			scenario.Chats[3].Archived, scenario.OpenChat = true, "1@c.us"
			w := enter(t, scenario, way[1])
			_, err := w.send("Luis", "hola")
			w.fails(err, failure.ChatAmbiguous)
			w.equal(len(w.truth().Actions), 0)

			candidates := detail(err, "candidates").([]whatsapp.Chat)
			for i, address := range []whatsapp.Address{{Ref: candidates[1].Ref}, {Ref: candidates[2].Ref}, {Ref: candidates[0].Ref}, {Holding: "M2"}} {
				address.Name = "Luis"
				_, err = w.client.Send(w.ctx, whatsapp.Outgoing{To: address, Text: "hola" + strings.Repeat("!", i)})
				w.must(err)
				w.equal(w.truth().Sent[i].ChatID, []string{"2@c.us", "3@c.us", "1@c.us", "2@c.us"}[i])
			}
			_, err = w.client.Send(w.ctx, whatsapp.Outgoing{To: whatsapp.Address{Name: "Bea", Holding: "M2"}, Text: "hola"})
			w.fails(err, failure.ChatNotFound)
		})
	}
}

func TestTheOpenChatGetsNothingMeantForASlowOne(t *testing.T) {
	onEachSource(t, func(t *testing.T, source string) {
		scenario := chats("Bea", "Carlos", "Dani")
		scenario.OpenChat, scenario.Chats[1].OpenDelayMs, scenario.Chats[2].NeverOpens = "Bea", 3000, true
		w := enter(t, scenario, source)
		_, err := w.newClient("WAIT_PAGE_MS=3000", source).Send(w.ctx, whatsapp.Outgoing{To: to("Dani"), Text: "para Dani"})
		w.fails(err, failure.ChatNotFound)
		_, err = w.send("Carlos", "para Carlos")
		w.must(err)
		w.received("Carlos: para Carlos")
		w.equal(w.truth().Chat("Bea").Draft, "")
	})
}

func TestAnOldRowIsNoProof(t *testing.T) {
	w := enter(t, standin.Scenario{
		Chats:  []standin.Chat{{Name: "Bea", Messages: []standin.Message{{FromMe: true, Text: "ok"}}}},
		Faults: standin.Faults{IgnoreSend: true},
	}, "WAIT_CONFIRM_MS=1500")
	_, err := w.send("Bea", "ok")
	w.fails(err, failure.SendNotConfirmed)
	w.received()
	w.equal(w.truth().Chat("Bea").Draft, "")

	// The repeat looks, finds nothing, and sends.
	w.must(w.SetFaults(w.ctx, standin.Faults{}))
	sent, err := w.send("Bea", "ok")
	w.must(err)
	w.equal(sent.Duplicate, false)
	w.received("Bea: ok")
}

func TestALateRowIsOneMessage(t *testing.T) {
	scenario := chats("Bea")
	scenario.Faults.RowDelayMs = 8000
	w := enter(t, scenario)
	_, err := w.send("Bea", "uno")
	w.must(err)
	w.received("Bea: uno")
}

func TestARepeatFindsTheUnconfirmedMessage(t *testing.T) {
	scenario := chats("Bea")
	scenario.Faults.RowDelayMs = 5000
	w := enter(t, scenario, "WAIT_CONFIRM_MS=500")
	_, err := w.send("Bea", "dos")
	w.fails(err, failure.SendNotConfirmed)
	sent, err := w.newClient("RATE_COOLDOWN_CHAT_MS=600000").Send(w.ctx, whatsapp.Outgoing{To: to("Bea"), Text: "dos"})
	w.must(err)
	w.equal(sent.Duplicate, true)
	w.received("Bea: dos")
}

func TestAKeySendsOnceAndTheSameTextWithoutOneSendsAgain(t *testing.T) {
	scenario := chats("Bea")
	scenario.Faults.RecycleIDs = true
	w := enter(t, scenario)
	message := whatsapp.Outgoing{To: to("Bea"), Text: "ok", Key: "k"}
	first, err := w.client.Send(w.ctx, message)
	w.must(err)
	second, err := w.newClient().Send(w.ctx, message)
	w.must(err)
	w.equal([]any{second.Duplicate, second.MessageID}, []any{true, first.MessageID})
	message.Text = "otra cosa"
	_, err = w.client.Send(w.ctx, message)
	w.fails(err, failure.InvalidArgument)
	_, err = w.send("Bea", "ok")
	w.must(err)
	w.received("Bea: ok", "Bea: ok")
}

func TestAPendingMessageIsOK(t *testing.T) {
	scenario := chats("Bea")
	scenario.Window.Offline = true
	w := enter(t, scenario)
	sent, err := w.send("Bea", "hola")
	w.must(err)
	w.equal(sent.Status, "pending")
}

func TestADraftIsClearedWholeWhenTheCaretIsOutsideItsFocusedBox(t *testing.T) {
	scenario := chats("Ana")
	scenario.Chats[0].Draft = "hola"
	w := enter(t, scenario)
	w.must(w.UserOpen(w.ctx, "Ana"))
	w.must(w.UserPress(w.ctx, "!"))
	w.evaluate(`getSelection().collapse(document.body, 0)`)
	cleared, err := w.client.ClearDraft(w.ctx, to("Ana"))
	w.must(err)
	w.equal([]string{cleared.Text, w.truth().Chat("Ana").Draft}, []string{"hola!", ""})
}

func TestDrafts(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		scenario := chats("Ana")
		scenario.Generation, scenario.Chats[0].Draft = generation, "hola"
		w := enter(t, scenario)
		_, err := w.send("Ana", "adiós")
		w.fails(err, failure.DraftConflict)
		w.equal(detail(err, "draft"), "hola")
		_, err = w.client.SetDraft(w.ctx, to("Ana"), "otro", false)
		w.fails(err, failure.DraftConflict)
		sent, err := w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Ana"), Text: "adiós", ClearDraft: true})
		w.must(err)
		w.equal(sent.PreviousDraft, "hola")
		w.received("Ana: adiós")

		const draft = "dos\n\n- líneas :) 🎉\n* otra"
		_, err = w.client.SetDraft(w.ctx, to("Ana"), draft, false)
		w.must(err)
		w.equal(w.truth().Chat("Ana").Draft, draft)
		read, err := w.client.ReadDraft(w.ctx, to("Ana"))
		w.must(err)
		cleared, err := w.client.ClearDraft(w.ctx, to("Ana"))
		w.must(err)
		w.equal([]string{read.Text, cleared.Text, w.truth().Chat("Ana").Draft}, []string{draft, draft, ""})
	})
}

func TestReplyAndSendFiles(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		messages := []standin.Message{{ID: "OLD", From: "Eva", Text: "¿quién viene?"}}
		for range 60 {
			messages = append(messages, standin.Message{From: "Teo", Text: "relleno"})
		}
		dir := t.TempDir()
		w := enter(t, standin.Scenario{Generation: generation, Chats: []standin.Chat{{Name: "Club", Group: true, Messages: messages}}}, "SEND_DIRS="+dir)
		_, err := w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Club"), Text: "yo", ReplyTo: "OLD"})
		w.must(err)
		w.equal(w.truth().Sent[0].QuotedID, "OLD")

		png, err := w.client.Screenshot(w.ctx)
		w.must(err)
		for i, file := range []struct {
			name, caption, kind string
			content             []byte
		}{{"plan.pdf", "", standin.KindDocument, standin.PDF("plan")}, {"foto.png", "mira :)\n- esto", standin.KindImage, png}} {
			path := filepath.Join(dir, file.name)
			w.must(os.WriteFile(path, file.content, 0o600))
			_, err = w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Club"), File: path, Text: file.caption})
			w.must(err)
			digest, err := standin.File{Path: path}.SHA256()
			w.must(err)
			got := w.truth().Sent[i+1]
			w.equal([]string{got.Kind, got.Text, got.SHA256}, []string{file.kind, file.caption, digest})
		}
	})
}

func TestAFileThatDoesNotGoLeavesNoPreview(t *testing.T) {
	scenario := chats("Ana")
	scenario.Faults.IgnoreSend, scenario.Chats[0].Draft = true, "mío"
	path := filepath.Join(t.TempDir(), "a.txt")
	w := enter(t, scenario, "SEND_DIRS="+filepath.Dir(path), "WAIT_CONFIRM_MS=500")
	w.must(os.WriteFile(path, []byte("a"), 0o600))
	_, err := w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Ana"), File: path, Text: "pie", ClearDraft: true})
	w.fails(err, failure.SendNotConfirmed)
	w.equal(w.truth().Chat("Ana").Draft, "mío")
	w.must(w.SetFaults(w.ctx, standin.Faults{}))
	_, err = w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Ana"), Text: "hola", ClearDraft: true})
	w.must(err)
	w.received("Ana: hola")
}

func TestAGroupWhereOnlyAdminsWriteSaysSo(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		w := enter(t, standin.Scenario{Generation: generation, Chats: []standin.Chat{{Name: "Avisos", Group: true, Blocked: true, History: 2}}})
		_, err := w.send("Avisos", "hola")
		w.fails(err, failure.InputNotFound)
	})
}
