// Package assistant answers questions about the archive, in one way for every channel.
//
// Without a model, rules answer the everyday questions. With one, the model
// uses the archive tools, and its answer goes out only if it passes the checks
// in grounding.go. Otherwise the rules answer, and say so.
package assistant

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// Tools is the archive tools, limited to the groups that the asker may see.
type Tools interface {
	// Instructions is the text that an MCP client's model gets too.
	Instructions() string
	List() []Tool
	// GroupNames and PersonNames are what the rules recognise in a question. While no group has a message, there are no groups.
	GroupNames() ([]string, error)
	PersonNames(ctx context.Context) ([]string, error)
	// Call runs a tool. Unless maxBytes is 0, the result is paged to that size.
	Call(ctx context.Context, name string, arguments []byte, maxBytes int) (Result, error)
}

// Tool is a tool as a model is offered it.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Schema      any    `json:"parameters"`
}

// Result is what a tool returned.
type Result struct {
	// Text is the result, or the failure, as a model reads it.
	Text string
	// Value is a lookup.Page, LinkPage, GroupPage or Digest. It is nil with a Failure.
	Value   any
	Failure *failure.Error
}

// Assistant is safe for concurrent use. What it remembers of a question, it hands to the caller.
type Assistant struct {
	Tools Tools
	// Model is nil when there is none.
	Model *Model
	// Language is "en" or "es", for a question that does not show its own.
	Language string
	// Now is the time in the archive's zone.
	Now func() time.Time
}

// Answer is plain text that fits a WhatsApp message.
type Answer struct {
	Text string `json:"answer"`
	// Source is "model" or "rules".
	Source string `json:"source"`
	// Fallback says why the model's answer was not used.
	Fallback Fallback `json:"fallback,omitempty"`
	// Answered is false when Text asks back, or says that the question was not understood.
	Answered bool `json:"answered"`
	// Memory is for the same asker's next question.
	Memory Memory `json:"-"`
}

// Fallback is a reason not to use a model's answer.
type Fallback string

// The reasons.
const (
	ModelFailed Fallback = "model_failed"
	ModelLate   Fallback = "model_late"
	NoLookup    Fallback = "no_lookup"
	Ungrounded  Fallback = "ungrounded"
)

// A rejection is a model's answer that must not go out.
type rejection struct {
	reason Fallback
	detail string
}

func (r rejection) Error() string { return r.detail }

const (
	// maxQuestion is in characters.
	maxQuestion = 2000
	// maxBody is the size in bytes of an answer without the lines on its scope.
	maxBody = 2500
)

// Answer answers a question that stands alone. It fails only when ctx ends or the archive cannot be read.
func (a *Assistant) Answer(ctx context.Context, question string) (Answer, error) {
	return a.AnswerAfter(ctx, Memory{}, question)
}

// AnswerAfter answers a question that may follow up the asker's last.
func (a *Assistant) AnswerAfter(ctx context.Context, last Memory, question string) (Answer, error) {
	language := cmp.Or(last.Language, a.Language)
	if utf8.RuneCountInString(question) > maxQuestion {
		return Answer{Text: phrasebook(language).say(tooLong, maxQuestion), Source: "rules"}, nil
	}
	groups, err := a.Tools.GroupNames()
	if err != nil {
		return Answer{}, err
	}
	r := rules{tools: a.Tools, groups: groups}
	names := newRoster(ctx, r)
	words, now := split(question), a.Now()
	words.respell(groups, names)
	language = words.language(language)
	read := reader{newCalendar(now, language), groups, names, last}.interpret(words)
	if names.err != nil {
		return Answer{}, names.err
	}
	r.phrasebook = phrasebook(language)

	answer := Answer{Source: "rules"}
	if a.Model != nil && len(groups) > 0 {
		text, err := a.askModel(ctx, withEarlier(last.Questions, question), now, r.phrasebook, read.interpretations)
		if err == nil {
			// The model may have taken any question as a follow-up.
			understood := outcome{followsUp: true}
			if len(read.interpretations) > 0 {
				understood.interpretation = read.interpretations[0]
			}
			return Answer{Text: printable.Text(text), Source: "model", Answered: true, Memory: last.remember(question, language, understood)}, nil
		}
		if ctx.Err() != nil {
			return Answer{}, ctx.Err()
		}
		answer.Fallback = fallbackFor(err)
		slog.Warn("answering without the model", "reason", answer.Fallback, "cause", err)
	}
	result, err := r.answer(ctx, read)
	if err != nil {
		return Answer{}, err
	}
	result.followsUp = read.followsUp
	answer.Text, answer.Answered, answer.Memory = result.text, result.answered, last.remember(question, language, result)
	if answer.Fallback != "" {
		answer.Text = r.say(withoutModel, r.say(fallbackReasons[answer.Fallback])) + "\n" + answer.Text
	}
	return answer, nil
}

// withEarlier words a question for a model, with those that it may follow up.
func withEarlier(earlier []string, question string) string {
	if len(earlier) == 0 {
		return question
	}
	var text strings.Builder
	for _, asked := range earlier {
		fmt.Fprintf(&text, "Already answered: %q\n", lookup.Clip(asked, excerptSize))
	}
	return text.String() + "The question now, which may follow those up: " + question
}

// Digest sums up one day of all groups, without a model. Answered is false while the archive is empty.
func (a *Assistant) Digest(ctx context.Context, day archive.Day) (Answer, error) {
	groups, err := a.Tools.GroupNames()
	if err != nil {
		return Answer{}, err
	}
	r := rules{tools: a.Tools, phrasebook: phrasebook(a.Language), groups: groups}
	result, err := r.answer(ctx, reading{interpretations: []interpretation{{tool: digestTool, Since: string(day), Until: string(day)}}})
	return Answer{Text: result.text, Source: "rules", Answered: result.answered}, err
}

func fallbackFor(err error) Fallback {
	if rejected, ok := errors.AsType[rejection](err); ok {
		return rejected.reason
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return ModelLate
	}
	return ModelFailed
}
