package whatsapp_test

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func (w *world) reactions() (all []string) {
	for _, action := range w.truth().Did(standin.ActionReact) {
		all = append(all, action.MessageID+" "+action.Value)
	}
	return all
}

func TestReactions(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		scenario standin.Scenario
		want     []string
	}{
		"newer":     {standin.Scenario{}, []string{"A 👍", "A 👍🏽", "A ", "A 🇲🇽", "B 🎉", "B ", "B 👍", "B "}},
		"older":     {standin.Scenario{Generation: standin.Older}, []string{"A 👍", "A 👍🏽", "A ", "A 🇲🇽", "B 🎉", "B ", "B 👍", "B "}},
		"hover bar": {standin.Scenario{Faults: standin.Faults{HoverBar: true}}, []string{"A 👍", "A 👍🏽", "A 🇲🇽", "B 🎉", "B ", "B 👍", "B "}},
	} {
		t.Run(name, func(t *testing.T) {
			c.scenario.Chats = []standin.Chat{{Name: "Ana", Messages: []standin.Message{{ID: "A", Text: "uno"}, {ID: "B", Text: "dos"}}}}
			c.scenario.OpenChat = "Ana"
			w := enter(t, c.scenario)
			for i, step := range [][2]string{{"A", "👍"}, {"A", "👍"}, {"A", "👍🏽"}, {"A", "👍🏽"}, {"A", "🇲🇽"}, {"B", "🎉"}, {"B", ""}, {"B", ""}, {"B", "👍"}, {"B", ""}} {
				changed, err := w.client.React(w.ctx, to("Ana"), step[0], step[1])
				w.must(err)
				w.equal(changed, i != 1 && i != 3 && i != 7)
			}
			w.equal(w.reactions(), c.want)
			_, err := w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Ana"), Text: "sí", ReplyTo: "A"})
			w.must(err)
			w.equal(w.truth().Sent[0].QuotedID, "A")
		})
	}
}

func TestAnEmojiThatThePickerLacksChangesNothing(t *testing.T) {
	scenario := chats("Ana")
	scenario.Chats[0].Messages[0].ID, scenario.OpenChat = "A", "Ana"
	w := enter(t, scenario)
	_, err := w.client.React(w.ctx, to("Ana"), "A", "⌘")
	w.fails(err, failure.InvalidArgument)
	w.equal([]any{len(w.reactions()), w.truth().OpenChat}, []any{0, w.truth().Chat("Ana").ID})
}

func TestALostClickOnAMenuOrTrayIsRepeated(t *testing.T) {
	scenario := chats("Ana")
	scenario.Chats[0].Messages[0].ID, scenario.OpenChat = "A", "Ana"
	w := enter(t, scenario, "WAIT_PAGE_MS=6000")
	loseClick := func() {
		w.must(w.hands().Evaluate(w.ctx, nil, `addEventListener("click", function lose(event) {
			if (!event.target.closest("[data-id]")) return;
			event.stopPropagation();
			removeEventListener("click", lose, true);
		}, true)`))
	}
	loseClick()
	_, err := w.client.React(w.ctx, to("Ana"), "A", "👍")
	w.must(err)
	loseClick()
	_, err = w.client.Send(w.ctx, whatsapp.Outgoing{To: to("Ana"), Text: "sí", ReplyTo: "A"})
	w.must(err)
	w.equal([]any{w.reactions(), w.truth().Sent[0].QuotedID}, []any{[]string{"A 👍"}, "A"})
}
