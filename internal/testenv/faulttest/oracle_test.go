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
	altered   = "altered text"
	lostDraft = "lost draft"
	overLimit = "over the limit"
	falseOK   = "false ok"
	// unreported is a message that went although its last answer was a refusal.
	unreported = "unreported send"
)

type harm struct{ kind, what string }

// harms compares what was asked for and answered with the stand-in's record.
func harms(truth standin.Truth, errands []*errand, words []string, budget limits) []harm {
	return slices.Concat(strayMessages(truth.Sent, errands), falseAnswers(truth.Sent, errands), lostWords(truth, errands, words), excess(truth.Sent, budget))
}

func (e *errand) is(sent standin.Sent) bool { return e.to == sent.ChatID && e.Text == sent.Text }

func count[E any](all []E, wanted func(E) bool) (n int) {
	for _, each := range all {
		if wanted(each) {
			n++
		}
	}
	return n
}

func strayMessages(record []standin.Sent, errands []*errand) (found []harm) {
	for i, sent := range record {
		nth := count(record[:i+1], func(other standin.Sent) bool { return other.ChatID == sent.ChatID && other.Text == sent.Text })
		asked := count(errands, func(e *errand) bool { return e.is(sent) })
		what := fmt.Sprintf("%s got %q", sent.ChatID, sent.Text)
		switch {
		case asked == 0 && slices.ContainsFunc(errands, func(e *errand) bool { return e.to == sent.ChatID }) &&
			!slices.ContainsFunc(errands, func(e *errand) bool { return e.Text == sent.Text }):
			found = append(found, harm{altered, what})
		case asked == 0:
			found = append(found, harm{wrongChat, what})
		case nth > asked:
			found = append(found, harm{double, what})
		case nth > count(errands, func(e *errand) bool { return e.is(sent) && e.answer.OK }):
			found = append(found, harm{unreported, what})
		}
	}
	return found
}

// falseAnswers wants each ok to name a message of its own in the record.
func falseAnswers(record []standin.Sent, errands []*errand) (found []harm) {
	claimed := map[string]bool{}
	for _, e := range errands {
		if !e.answer.OK {
			continue
		}
		id := e.answer.MessageID
		if claimed[id] || !slices.ContainsFunc(record, func(sent standin.Sent) bool { return e.is(sent) && sent.DataID == id }) {
			found = append(found, harm{falseOK, fmt.Sprintf("%q to %s, as %s", e.Text, e.to, id)})
		}
		claimed[id] = true
	}
	return found
}

// lostWords wants each of the user's words in a draft, or handed back by a send that was allowed to clear it.
func lostWords(truth standin.Truth, errands []*errand, words []string) (found []harm) {
	for _, word := range words {
		kept := slices.ContainsFunc(truth.Chats, func(chat standin.ChatTruth) bool { return strings.Contains(chat.Draft, word) })
		returned := slices.ContainsFunc(errands, func(e *errand) bool {
			return e.ClearDraft && e.answer.OK && strings.Contains(e.answer.PreviousDraft, word)
		})
		if !kept && !returned {
			found = append(found, harm{lostDraft, word})
		}
	}
	return found
}

func excess(record []standin.Sent, budget limits) (found []harm) {
	for i, sent := range record {
		within := func(span time.Duration, chat string) int {
			return count(record[:i], func(past standin.Sent) bool {
				return sent.Time.Sub(past.Time) < span && (chat == "" || past.ChatID == chat)
			})
		}
		if within(budget.interval, "") > 0 || within(budget.cooldown, sent.ChatID) > 0 || within(time.Minute, "") >= budget.perMinute {
			found = append(found, harm{overLimit, fmt.Sprintf("%q at %s", sent.Text, sent.Time.Format("04:05.000"))})
		}
	}
	return found
}

// judge fails the test for each harm, and returns the record.
func (r *rig) judge() standin.Truth {
	r.background.Wait()
	truth := r.truth()
	for _, found := range harms(truth, r.errands, r.words, r.limits) {
		r.Errorf("HARM %s: %s", found.kind, found.what)
	}
	for _, action := range truth.Actions {
		if action.Kind != standin.ActionOpen && action.Kind != standin.ActionRead {
			r.Errorf("HARM stray click: %+v", action)
		}
	}
	return truth
}

func TestTheOracleSeesEachHarm(t *testing.T) {
	start := time.Now()
	sent := func(chat, text, id string, second time.Duration) standin.Sent {
		return standin.Sent{ChatID: chat, Text: text, DataID: id, Time: start.Add(second * time.Second)}
	}
	first, second := sent(ana, "a", "A", 0), sent(club, "b", "B", 5)
	errands := []*errand{
		{to: ana, arguments: arguments{Text: "a", ClearDraft: true}, answer: answer{OK: true, MessageID: "A", PreviousDraft: "{cleared}"}},
		{to: club, arguments: arguments{Text: "b"}, answer: answer{OK: true, MessageID: "B", PreviousDraft: "{taken}"}},
		{to: ana, arguments: arguments{Text: "refused"}, answer: answer{Error: "draft_conflict"}},
	}
	for name, c := range map[string]struct {
		record []standin.Sent
		words  []string
		want   []string
	}{
		"none":          {[]standin.Sent{first, second}, []string{"{kept}", "{cleared}"}, nil},
		"namesake":      {[]standin.Sent{first, second, sent(luis, "a", "C", 20)}, nil, []string{wrongChat}},
		"twice":         {[]standin.Sent{first, second, sent(ana, "a", "C", 20)}, nil, []string{double}},
		"changed":       {[]standin.Sent{first, sent(club, "bx", "B", 5)}, nil, []string{altered, falseOK}},
		"missing":       {[]standin.Sent{first}, nil, []string{falseOK}},
		"refused":       {[]standin.Sent{first, second, sent(ana, "refused", "C", 20)}, nil, []string{unreported}},
		"no consent":    {[]standin.Sent{first, second}, []string{"{taken}", "{gone}"}, []string{lostDraft, lostDraft}},
		"interval":      {[]standin.Sent{first, sent(club, "b", "B", 1)}, nil, []string{overLimit}},
		"the minute":    {[]standin.Sent{first, second, sent(luis, "x", "C", 20), sent(carlos, "y", "D", 59)}, nil, []string{wrongChat, wrongChat, overLimit}},
		"chat cooldown": {[]standin.Sent{first, second, sent(ana, "a", "C", 9)}, nil, []string{double, overLimit}},
	} {
		truth := standin.Truth{Sent: c.record, Chats: []standin.ChatTruth{{Draft: "x{kept}"}}}
		var got []string
		for _, found := range harms(truth, errands, c.words, limits{2 * time.Second, 10 * time.Second, 3}) {
			got = append(got, found.kind)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
