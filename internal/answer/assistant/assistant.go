// Package assistant answers questions about the archive, in one way for every channel.
//
// Without a model, rules answer the everyday questions. With one, the model
// uses the archive tools, and its answer goes out only if it passes the checks
// in grounding.go. Otherwise the rules answer, and say so.
package assistant

import (
	"context"
	"errors"
	"log/slog"
	"time"
	"unicode/utf8"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// Tools is the archive tools, limited to the groups that the asker may see.
type Tools interface {
	// Instructions is the text that an MCP client's model gets too.
	Instructions() string
	List() []Tool
	// GroupNames is what the rules recognise in a question.
	GroupNames() ([]string, error)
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

// Assistant is safe for concurrent use. It remembers nothing between questions.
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

// Answer answers a question. It fails only when ctx ends or the archive cannot be read.
func (a *Assistant) Answer(ctx context.Context, question string) (Answer, error) {
	if utf8.RuneCountInString(question) > maxQuestion {
		return Answer{Text: phrasebook(a.Language).say(tooLong, maxQuestion), Source: "rules"}, nil
	}
	groups, err := a.Tools.GroupNames()
	if err != nil {
		return Answer{}, err
	}
	now := a.Now()
	language := split(question).language(a.Language)
	r := rules{tools: a.Tools, phrasebook: phrasebook(language), groups: groups}
	interpretations := interpret(question, groups, time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC), language)

	answer := Answer{Source: "rules"}
	if a.Model != nil && len(groups) > 0 {
		text, err := a.askModel(ctx, question, now, r.phrasebook, interpretations)
		if err == nil {
			return Answer{Text: printable.Text(text), Source: "model", Answered: true}, nil
		}
		if ctx.Err() != nil {
			return Answer{}, ctx.Err()
		}
		answer.Fallback = fallbackFor(err)
		slog.Warn("answering without the model", "reason", answer.Fallback, "cause", err)
	}
	if answer.Text, answer.Answered, err = r.answer(ctx, interpretations); err != nil {
		return Answer{}, err
	}
	if answer.Fallback != "" {
		answer.Text = r.say(withoutModel, r.say(fallbackReasons[answer.Fallback])) + "\n" + answer.Text
	}
	return answer, nil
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
