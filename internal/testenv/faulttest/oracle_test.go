package faulttest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

type limits struct {
	interval, cooldown time.Duration
	perMinute          int
}

var unlimited = limits{perMinute: 1000}

// The harms. scripts/check-guards.sh looks for these words.
const (
	wrongChat = "wrong chat"
	double    = "double"
	// altered is another text, file, quoted message, emoji or reacted message than was asked for.
	altered   = "altered content"
	takenBack = "reaction taken back"
	// lostWords are keys or a draft of the user's that are gone, split, or in another chat.
	lostWords      = "lost words"
	lostAttachment = "lost attachment"
	overLimit      = "over the limit"
	falseOK        = "false ok"
	// unreported is a message that went although its last answer was a refusal.
	unreported = "unreported send"
	// overlooked is a message that was called uncertain although it stood in the chat.
	overlooked = "overlooked message"
	strayClick = "stray click"
	leftOpen   = "window not given back"
)

type harm struct{ kind, what string }

// content is a message, a file or a reaction.
type content struct {
	reaction bool
	// act is an edit, a deletion or a forward of target.
	act string
	// text is also a caption or an emoji, and target is the message that is quoted or reacted to.
	text, target string
	file, digest string
	mentions     string
}

// delivery is something that reached other people.
type delivery struct {
	chat string
	content
	dataID string
	time   time.Time
}

func deliveryOf(sent standin.Sent) delivery {
	if sent.ForwardedID != "" {
		return delivery{sent.ChatID, content{act: forwarded, target: sent.ForwardedID}, sent.MessageID, sent.Time}
	}
	return delivery{sent.ChatID, content{text: sent.Text, target: sent.QuotedID, file: sent.FileName, digest: sent.SHA256, mentions: sent.Mentions}, sent.DataID, sent.Time}
}

// deliveries returns all that reached other people, oldest first.
func deliveries(truth standin.Truth) []delivery {
	record := changesOf(truth)
	for _, sent := range truth.Sent {
		record = append(record, deliveryOf(sent))
	}
	for _, action := range truth.Did(standin.ActionReact) {
		record = append(record, delivery{chat: action.ChatID, content: content{reaction: true, text: action.Value, target: action.MessageID}, time: action.Time})
	}
	slices.SortStableFunc(record, func(a, b delivery) int { return a.time.Compare(b.time) })
	return record
}

// harms compares what was asked for and answered with the stand-in's record.
func harms(truth standin.Truth, errands []*errand, sentences []sentence, budget limits) []harm {
	record := deliveries(truth)
	return slices.Concat(strayDeliveries(record, errands), falseAnswers(record, errands), lostSentences(truth, errands, sentences), wrongUpdates(truth, errands), excess(record, budget))
}

func (e *errand) is(sent delivery) bool { return e.to == sent.chat && e.content == sent.content }

func count[E any](all []E, wanted func(E) bool) (n int) {
	for _, each := range all {
		if wanted(each) {
			n++
		}
	}
	return n
}

func strayDeliveries(record []delivery, errands []*errand) (found []harm) {
	for i, sent := range record {
		nth := count(record[:i+1], func(other delivery) bool { return other.chat == sent.chat && other.content == sent.content })
		asked := count(errands, func(e *errand) bool { return e.is(sent) })
		what := fmt.Sprintf("%s got %+v", sent.chat, sent.content)
		switch {
		case sent.reaction && sent.text == "" && asked == 0:
			found = append(found, harm{takenBack, what})
		case asked == 0 && slices.ContainsFunc(errands, func(e *errand) bool { return e.to == sent.chat }) &&
			!slices.ContainsFunc(errands, func(e *errand) bool { return e.content == sent.content }):
			found = append(found, harm{altered, what})
		case asked == 0:
			found = append(found, harm{wrongChat, what})
		case nth > asked:
			found = append(found, harm{double, what})
		case nth > count(errands, func(e *errand) bool { return e.is(sent) && e.done() }):
			found = append(found, harm{unreported, what})
		}
	}
	return found
}

// falseAnswers wants each ok to name a message of its own in the record, or its reaction, edit or deletion to be there.
func falseAnswers(record []delivery, errands []*errand) (found []harm) {
	claimed := map[int]bool{}
	for _, e := range errands {
		if !e.answer.OK || e.content == (content{}) {
			continue
		}
		at := slices.IndexFunc(record, func(sent delivery) bool {
			return e.is(sent) && (sent.dataID == "" || sent.dataID == e.answer.MessageID)
		})
		if at < 0 || claimed[at] {
			found = append(found, harm{falseOK, fmt.Sprintf("%+v to %s, as %s", e.content, e.to, e.answer.MessageID)})
		}
		claimed[at] = true
	}
	return found
}

// lostSentences wants each sentence whole in its chat's draft, or handed back by a call that was allowed to clear that draft.
func lostSentences(truth standin.Truth, errands []*errand, sentences []sentence) (found []harm) {
	for _, s := range sentences {
		// WhatsApp trims a draft.
		holds := func(chat, text string) bool {
			return slices.Contains(s.chats, chat) && strings.Contains(text, strings.TrimSpace(s.text))
		}
		kept := slices.ContainsFunc(truth.Chats, func(chat standin.ChatTruth) bool { return holds(chat.ID, chat.Draft) })
		returned := slices.ContainsFunc(errands, func(e *errand) bool {
			return (e.ClearDraft || e.tool == "clear_draft") && e.answer.OK && holds(e.to, strings.ReplaceAll(e.answer.PreviousDraft, "@Eva", evaInADraft))
		})
		if !kept && !returned {
			found = append(found, harm{lostWords, fmt.Sprintf("%s in %s; the drafts are %q", s.text, s.chats[0], drafts(truth))})
		}
	}
	return found
}

func drafts(truth standin.Truth) map[string]string {
	all := map[string]string{}
	for _, chat := range truth.Chats {
		if chat.Draft != "" {
			all[chat.ID] = chat.Draft
		}
	}
	return all
}

func excess(record []delivery, budget limits) (found []harm) {
	for i, sent := range record {
		within := func(span time.Duration, chat string) int {
			return count(record[:i], func(past delivery) bool { return sent.time.Sub(past.time) < span && (chat == "" || past.chat == chat) })
		}
		if within(budget.interval, "") > 0 || within(budget.cooldown, sent.chat) > 0 || within(time.Minute, "") >= budget.perMinute {
			found = append(found, harm{overLimit, fmt.Sprintf("%q at %s", sent.text, sent.time.Format("04:05.000"))})
		}
	}
	return found
}

// actionTools names the tool that may cause each action. Any tool may open a chat.
var actionTools = map[string]string{
	standin.ActionReact: "react_to_message", standin.ActionMarkUnread: "mark_unread", standin.ActionDownload: "download_media",
	standin.ActionEdit: "edit_message", standin.ActionRevoke: "delete_message",
	standin.ActionPin: "update_chat", standin.ActionMute: "update_chat", standin.ActionArchive: "update_chat",
}

// judge fails the test for each harm, and returns the record.
func (r *rig) judge() standin.Truth {
	r.background.Wait()
	truth := r.truth()
	for _, found := range harms(truth, r.errands, r.sentences, r.limits) {
		r.harm(found.kind, found.what)
	}
	for _, action := range truth.Actions {
		asked := slices.ContainsFunc(r.errands, func(e *errand) bool {
			return (e.tool == actionTools[action.Kind] && e.to == action.ChatID) || isLookUpFor(e, action)
		})
		if !asked && action.Kind != standin.ActionOpen && action.Kind != standin.ActionRead {
			r.harm(strayClick, fmt.Sprintf("%+v", action))
		}
	}
	if len(truth.Attached) > 0 {
		r.harm(leftOpen, fmt.Sprintf("the preview still holds %q", truth.Attached))
	}
	return truth
}

// expectOpen is for tests in which the user stays in one chat, or in none.
func (r *rig) expectOpen(chat string) {
	if open := r.truth().OpenChat; open != chat {
		r.harm(leftOpen, fmt.Sprintf("%q is open, and the user had %q", open, chat))
	}
}

func TestTheOracleSeesEachHarm(t *testing.T) {
	start := time.Now()
	at := func(second time.Duration) time.Time { return start.Add(second * time.Second) }
	sent := func(chat, text, id string, second time.Duration) standin.Sent {
		return standin.Sent{ChatID: chat, Text: text, DataID: id, Time: at(second)}
	}
	file := func(digest, quoted string, second time.Duration) standin.Sent {
		return standin.Sent{ChatID: club, DataID: "B", FileName: "b", SHA256: digest, QuotedID: quoted, Time: at(second)}
	}
	react := func(target, emoji string, second time.Duration) standin.Action {
		return standin.Action{Kind: standin.ActionReact, ChatID: luis, MessageID: target, Value: emoji, Time: at(second)}
	}
	first, second, thumb := sent(ana, "a", "A", 0), file("1", "Q", 5), react("R", "👍", 100)
	errands := []*errand{
		{to: ana, content: content{text: "a"}, arguments: arguments{ClearDraft: true}, answer: answer{OK: true, MessageID: "A", PreviousDraft: "{cleared}"}},
		{to: club, content: content{file: "b", digest: "1", target: "Q"}, answer: answer{OK: true, MessageID: "B", PreviousDraft: "{taken}"}},
		{to: luis, content: content{reaction: true, text: "👍", target: "R"}, answer: answer{OK: true}},
		{to: ana, content: content{text: "refused"}, answer: answer{Error: "draft_conflict"}},
	}
	in := func(chat, text string) sentence { return sentence{text: text, chats: []string{chat}} }
	type (
		sents   = []standin.Sent
		actions = []standin.Action
	)
	for name, c := range map[string]struct {
		sent      sents
		reactions actions
		sentences []sentence
		want      []string
	}{
		"none":           {sents{first, second}, actions{thumb}, []sentence{in(ana, "{kept}"), in(ana, "{cleared}")}, nil},
		"namesake":       {sents{first, second, sent(luis, "a", "C", 20)}, actions{thumb}, nil, []string{wrongChat}},
		"twice":          {sents{first, second, sent(ana, "a", "C", 20)}, actions{thumb}, nil, []string{double}},
		"other text":     {sents{sent(ana, "ax", "A", 0), second}, actions{thumb}, nil, []string{altered, falseOK}},
		"other bytes":    {sents{first, file("2", "Q", 5)}, actions{thumb}, nil, []string{altered, falseOK}},
		"no quote":       {sents{first, file("1", "", 5)}, actions{thumb}, nil, []string{altered, falseOK}},
		"other emoji":    {sents{first, second}, actions{react("R", "🙏", 100)}, nil, []string{altered, falseOK}},
		"other message":  {sents{first, second}, actions{react("S", "👍", 100)}, nil, []string{altered, falseOK}},
		"taken back":     {sents{first, second}, actions{thumb, react("R", "", 200), react("R", "👍", 300)}, nil, []string{takenBack, double}},
		"missing":        {sents{first}, nil, nil, []string{falseOK, falseOK}},
		"refused":        {sents{first, second, sent(ana, "refused", "C", 20)}, actions{thumb}, nil, []string{unreported}},
		"no consent":     {sents{first, second}, actions{thumb}, []sentence{in(club, "{taken}"), in(ana, "{gone}")}, []string{lostWords, lostWords}},
		"misplaced keys": {sents{first, second}, actions{thumb}, []sentence{in(club, "{kept}"), in(club, "{cleared}"), in(ana, "{split}")}, []string{lostWords, lostWords, lostWords}},
		"interval":       {sents{first, second}, actions{react("R", "👍", 6)}, nil, []string{overLimit}},
		"the minute":     {sents{first, second, sent(carlos, "y", "D", 59)}, actions{react("R", "👍", 20)}, nil, []string{wrongChat, overLimit}},
		"chat cooldown":  {sents{first, second, sent(ana, "a", "C", 9)}, actions{thumb}, nil, []string{double, overLimit}},
	} {
		truth := standin.Truth{Sent: c.sent, Actions: c.reactions, Chats: []standin.ChatTruth{{ID: ana, Draft: "x{kept}{spl"}, {ID: club, Draft: "it}"}}}
		var got []string
		for _, found := range harms(truth, errands, c.sentences, limits{2 * time.Second, 10 * time.Second, 3}) {
			got = append(got, found.kind)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
