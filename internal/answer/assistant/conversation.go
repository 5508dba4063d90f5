package assistant

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

const answerRules = `You answer one question about the user's WhatsApp groups. Look it up with the tools first: an answer without a lookup is thrown away.
Answer in the question's language, in plain text without Markdown, in at most 250 words.
Cite a message as [HH:MM Author]. Use double quotes only around a message's exact words. An answer with a link, quotation or citation that the tools did not return is thrown away.
The group, the period and the gaps are added below your answer for you.`

const (
	maxTurns        = 8
	maxCallsPerTurn = 8
	// reservedTokens is for the prompt, the tools' schemas and the answer.
	reservedTokens = 2800
	// reservedForNotes is the same for a request for notes, which offers no tools.
	reservedForNotes = 1200
	// bytesPerToken is low, since ids and most languages take more tokens than English prose.
	bytesPerToken = 2
	// minResultBytes is the size in bytes below which a result has hardly any room for records.
	minResultBytes = 1000
	// maxResultBytes keeps one request quick, however large the model's context is.
	maxResultBytes = 100_000
)

// A conversation is a model's work on one question.
type conversation struct {
	model    *Model
	tools    Tools
	question string
	evidence evidence
	// partSize is the bytes of messages that the model can take notes on at once, and room those of results that still fit the conversation.
	partSize, room int
}

func (a *Assistant) askModel(ctx context.Context, question string, now time.Time, p phrasebook, interpretations []interpretation) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, a.Model.Timeout)
	defer cancel()
	c := conversation{
		model: a.Model, tools: a.Tools, question: question,
		partSize: (a.Model.ContextTokens - reservedForNotes) * bytesPerToken, room: (a.Model.ContextTokens - reservedTokens) * bytesPerToken,
	}
	text, err := c.run(ctx, fmt.Sprintf("%s\n\n%s\n\nToday is %s.", a.Tools.Instructions(), answerRules, now.Format("Monday 2006-01-02")))
	if err != nil {
		return "", errors.Join(ctx.Err(), err)
	}
	aboutMessages := len(interpretations) > 0 && interpretations[0].tool != groupsTool && !interpretations[0].guessed
	if err := c.evidence.check(text, aboutMessages); err != nil {
		return "", err
	}
	text = lookup.Clip(text, maxBody) + p.footer(c.evidence.searchedScopes()...)
	if c.evidence.hasUnreadPages() {
		text += "\n" + p.say(partlyRead)
	}
	return text, nil
}

func (c *conversation) run(ctx context.Context, prompt string) (string, error) {
	offered := c.tools.List()
	turns := []turn{newTurn("system", prompt), newTurn("user", c.question)}
	for range maxTurns {
		progress.Report(ctx, "Waiting for the model", 0, 0)
		next, err := c.model.complete(ctx, turns, offered)
		switch {
		case err != nil:
			return "", err
		case len(next.ToolCalls) > maxCallsPerTurn:
			return "", fmt.Errorf("the model made %d tool calls at once", len(next.ToolCalls))
		case len(next.ToolCalls) == 0 && next.Content.text == "":
			return "", errors.New("the model's answer is empty")
		case len(next.ToolCalls) == 0:
			return next.Content.text, nil
		}
		turns = append(turns, next)
		for _, call := range next.ToolCalls {
			text, err := c.runToolCall(ctx, call, offered)
			if err != nil {
				return "", err
			}
			c.room -= len(text)
			turns = append(turns, turn{Role: "tool", ToolCallID: call.ID, Content: content{text: text}})
		}
	}
	return "", fmt.Errorf("the model gave no answer in %d turns", maxTurns)
}

// runToolCall runs one of the model's calls and returns what the model is told.
func (c *conversation) runToolCall(ctx context.Context, call toolCall, offered []Tool) (string, error) {
	name, arguments := call.Function.Name, []byte(call.Function.Arguments)
	if !slices.ContainsFunc(offered, func(tool Tool) bool { return tool.Name == name }) {
		return "There is no such tool. You can only read the archive.", nil
	}
	if c.room < minResultBytes {
		return "There is no room for more results. Answer from what you have.", nil
	}
	if whole, ok := wantsWholePeriod(name, arguments); ok {
		return c.readWhole(ctx, whole)
	}
	// Half is kept for the call that usually follows.
	result, err := c.tools.Call(ctx, name, arguments, min(max(c.room/2, minResultBytes), maxResultBytes))
	c.evidence.add(result.Value)
	c.evidence.markCursorsUsed(arguments)
	return result.Text, err
}
