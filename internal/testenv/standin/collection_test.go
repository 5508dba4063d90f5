package standin

import "testing"

const collections = `require("WAWebCollections")`

func TestCollectionEvents(t *testing.T) {
	d := drive(t, Scenario{Faults: Faults{HeldAtStart: 3, CollectionDepth: 3}, Chats: []Chat{
		{Name: "Club", ID: "1@g.us", UsesLID: true, Members: []Person{{Name: "Ana", ID: "2@c.us", LID: "3@lid"}}, History: 4},
	}})
	d.eval(`(window.heard = [], ["add", "change:type", "change:body", "change:hasReaction"].forEach(name =>
		` + collections + `.Msg.on(name, m => heard.push([name, m.type, m.isNewMsg ? m.body : "old"].join(" ").trim()))))`)
	d.must(d.UserOpen(d.ctx, "Club"))
	_, err := d.Receive(d.ctx, "Club", Message{ID: "M", Kind: KindCiphertext})
	d.must(err)
	d.must(d.Decrypt(d.ctx, "Club", "M", Message{Text: "uno"}))
	d.must(d.Edit(d.ctx, "Club", "M", "dos"))
	d.must(d.React(d.ctx, "Club", "M", Reaction{From: "Ana", Emoji: "👍"}))
	d.is(`(await `+collections+`.Reactions.find("false_1@g.us_M_3@lid")).reactions.serialize().map(r => r.aggregateEmoji + r.senders[0].senderUserJid)`, `["👍3@lid"]`)
	d.is(`(m => [m.id._serialized ?? null, String(`+collections+`.Contact.get(m.author).phoneNumber)])(`+collections+`.Msg.last())`, `[null,"2@c.us"]`)
	d.must(d.Revoke(d.ctx, "Club", "M"))
	d.must(d.UpdateChat(d.ctx, "Club", func(c *Chat) { c.Name = "Peña" }))
	d.is(`heard`, `["add chat old","add ciphertext","change:type chat uno","change:body chat uno","change:body chat dos",`+
		`"change:hasReaction chat dos","change:hasReaction revoked","change:type revoked","change:body revoked","add gp2 Peña"]`)
	d.is(collections+`.Chat.get("1@g.us").formattedTitle`, `"Peña"`)

	d.must(d.SetFaults(d.ctx, Faults{CollectionShape: ShapeRenamedFields}))
	d.is(collections+`.Msg.last().t`, "null")
	d.must(d.SetFaults(d.ctx, Faults{CollectionShape: ShapeNoModule}))
	d.is(`Promise.try(() => `+collections+`).then(() => "found", () => "throws")`, `"throws"`)
}

func TestBurstKeepsTheCollectionFlat(t *testing.T) {
	d := drive(t, Scenario{OpenChat: "A", Faults: Faults{CollectionDepth: 20}, Chats: []Chat{{Name: "A", Group: true}, {Name: "B", Group: true}}})
	d.eval(`(window.heard = new Set(), ` + collections + `.Msg.on("add", m => m.isNewMsg && heard.add(m.body)), 0)`)
	d.must(d.Burst(d.ctx, Burst{Count: 1000, PerSecond: 2000}))
	d.is(`[heard.size, $$('[data-id]').length <= 100, $('`+scroller+`').textContent.includes("burst 999")]`, "[1000,true,true]")
	d.is(collections+`.Msg.length <= 100`, "true")
	d.must(d.Reload(d.ctx))
	d.is(`[`+collections+`.Msg.length, `+collections+`.Msg.last().body]`, `[2,"burst 1000"]`)
}
