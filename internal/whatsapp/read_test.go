package whatsapp_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

func textsOf(messages []whatsapp.Message) []string {
	var texts []string
	for _, message := range messages {
		texts = append(texts, text(message.Text))
	}
	return texts
}

// matchesTruth compares a reading with the end of the chat, message by message.
func (w *world) matchesTruth(chat string, read []whatsapp.Message, count int) {
	w.Helper()
	all, err := w.Messages(w.ctx, chat)
	w.must(err)
	var got, want []string
	for _, message := range all[len(all)-count:] {
		want = append(want, fmt.Sprint(message.Time.Truncate(time.Minute).Unix(), " ", message.FromMe, " ", message.Text))
	}
	for _, message := range read {
		if message.Type == "system" {
			continue
		}
		if message.TS == nil {
			w.Fatalf("%+v has no time", message)
		}
		got = append(got, fmt.Sprint(*message.TS/60*60, " ", text(message.Direction) == "out", " ", text(message.Text)))
	}
	w.equal(got, want)
}

// read reads a chat from the rows and then from the store, and checks each reading.
// The world's own client must be on the rows.
func (w *world) read(chat string, count int, beforeTS *int64, check func(whatsapp.Reading)) {
	w.Helper()
	for _, client := range []*whatsapp.Client{w.client, w.newClient(onStore)} {
		read, err := client.Read(w.ctx, to(chat), count, beforeTS)
		w.must(err)
		w.equal(read.Source == store.FromRows, client == w.client)
		check(read)
	}
}

// echoing is a history in which one person says the same several times in a
// minute, at intervals that fall across every edge of a chunk or a screen.
func echoing(count int) []standin.Message {
	messages := standin.History(count, time.Now().Add(-time.Hour))
	for start := 5; start+12 < count; start += 37 {
		for i := range 3 + start%9 {
			messages[start+i] = standin.Message{Text: "sí", Time: messages[start].Time}
		}
	}
	return messages
}

func TestPagingReturnsEachMessageOnce(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		count      int
		generation string
		faults     standin.Faults
	}{
		"long":       {1500, standin.Newer, standin.Faults{SlowChunk: 7}},
		"wheel only": {330, standin.Older, standin.Faults{WheelOnly: true}},
		"recycled":   {600, standin.Newer, standin.Faults{RecycleIDs: true}},
		// These ids also claim a direction.
		"recycled long ids": {330, standin.Older, standin.Faults{RecycleIDs: true}},
	} {
		t.Run(name, func(t *testing.T) {
			messages := echoing(c.count)
			// These grow far beyond their empty rows when they are filled.
			for i := 20; i < 330; i += 37 {
				messages[i].Text += strings.Repeat("\notra línea", 20)
			}
			c.faults.ChunkDelayMs = 30
			w := enter(t, standin.Scenario{Generation: c.generation, Faults: c.faults, Chats: []standin.Chat{{Name: "Ana", Unread: 230, Messages: messages}}}, onRows)
			w.wantWholeChat("Ana", c.count)
		})
	}
}

func TestReadGetsTheNewestBeyondWhatIsMounted(t *testing.T) {
	w := enter(t, standin.Scenario{
		Chats:  []standin.Chat{{Name: "Ana", Messages: echoing(300)}},
		Faults: standin.Faults{FirstChunk: 25, ChunkSize: 25, WheelOnly: true},
	}, onRows)
	// What arrives meanwhile belongs to the next read.
	ctx := w.at("Reading messages", 50, func() {
		_, err := w.Receive(w.ctx, "Ana", standin.Message{Text: "nuevo"})
		w.must(err)
	})
	read, err := w.client.Read(ctx, to("Ana"), 100, nil)
	w.must(err)
	w.equal(read.StoppedBy, paging.Older)
	newest, err := w.client.Read(w.ctx, to("Ana"), 1, nil)
	w.must(err)
	w.matchesTruth("Ana", append(read.Messages, newest.Messages...), 101)
}

func TestReadStopsAtADate(t *testing.T) {
	t.Parallel()
	for _, locale := range standin.Locales() {
		t.Run(locale, func(t *testing.T) {
			// The history runs through 03/04/2026 and 04/03/2026.
			const count = 80
			end := time.Date(2026, 4, 5, 15, 0, 0, 0, time.Local)
			messages := standin.History(count, end)
			for i := range messages {
				messages[i].Time = end.Add(time.Duration(i+1-count) * 12 * time.Hour)
			}
			for i := 2; i < len(messages); i += 5 {
				messages[i].Kind, messages[i].Text = standin.KindImage, ""
			}
			w := enter(t, standin.Scenario{Locale: locale, Chats: []standin.Chat{{Name: "Ana", Messages: messages}}, Faults: standin.Faults{ChunkDelayMs: standin.NoDelay}}, onRows)
			w.read("Ana", whatsapp.MaxScan, new(messages[12].Time.Unix()), func(read whatsapp.Reading) {
				w.equal(read.StoppedBy, paging.Date)
				w.matchesTruth("Ana", read.Messages, count-12)
			})
		})
	}
}

func TestAChatThatIsStillSyncingHasNoTop(t *testing.T) {
	w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Ana", Top: standin.TopSyncing, History: 40}}}, "WAIT_HISTORY_MS=2500", onRows)
	w.read("Ana", 500, nil, func(read whatsapp.Reading) {
		w.equal([]any{read.StoppedBy, read.MoreOnPhone}, []any{paging.NoProgress, false})
		w.matchesTruth("Ana", read.Messages, 40)
	})
}

func TestAChunkThatNeverComesIsNotTheTop(t *testing.T) {
	w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Ana", History: 300}}, Faults: standin.Faults{SlowChunk: 1, SlowChunkMs: 600_000}}, "WAIT_HISTORY_MS=2500", onRows)
	w.read("Ana", 500, nil, func(read whatsapp.Reading) {
		w.equal(read.StoppedBy, map[store.Source]paging.Reason{store.FromRows: paging.NoProgress, store.FromStore: paging.Top}[read.Source])
	})
}

func TestLongTextsAndLongRunsComeWhole(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		var messages []standin.Message
		for range 45 {
			messages = append(messages, standin.Message{From: "Eva", Kind: standin.KindVoice, Time: time.Now().Add(-time.Hour)})
		}
		for _, lines := range []int{40, 1, 400, 60} {
			messages = append(messages, standin.Message{From: "Teo", Text: strings.Repeat("Una línea más de la receta.\n", lines) + "Fin."})
		}
		w := enter(t, standin.Scenario{Generation: generation, Chats: []standin.Chat{{Name: "Cocina", Group: true, Messages: messages}}}, onRows)
		w.read("Cocina", 10, nil, func(read whatsapp.Reading) {
			w.matchesTruth("Cocina", read.Messages, 10)
			w.equal(text(read.Messages[0].Author), "Eva")
		})
	})
}

func TestALostClickOnReadMoreIsRepeated(t *testing.T) {
	long := standin.Message{Text: strings.Repeat("Una línea más de la receta.\n", 40) + "Fin."}
	w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Ana", Messages: []standin.Message{long}}}}, onRows)
	w.must(w.UserOpen(w.ctx, "Ana"))
	w.evaluate(`addEventListener("click", (event) => event.stopPropagation(), { capture: true, once: true })`)
	w.read("Ana", 1, nil, func(read whatsapp.Reading) { w.matchesTruth("Ana", read.Messages, 1) })
}

func TestReadsChatsOutsideTheList(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		w := enter(t, demo(generation), onRows)
		for name, want := range map[string][]string{"viaje a oaxaca": {"¡Qué buen viaje!"}, "Anabel Soto": nil, "Sam Rivera": {"Comprar café y pilas"}, "Ernesto": {"Hablamos pronto"}} {
			w.read(name, 1, nil, func(read whatsapp.Reading) { w.equal(textsOf(read.Messages), want) })
		}
	})
}
