package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// rules answers without a model, through the same tools that a model gets.
type rules struct {
	phrasebook
	tools  Tools
	groups []string
}

// listLengths is how many records an answer asks each tool for. Fewer are shown if they do not fit.
var listLengths = map[string]int{readTool: 15, searchTool: 10, linksTool: 40}

// An outcome is an answer with the way that its question was understood.
type outcome struct {
	interpretation
	text      string
	answered  bool
	followsUp bool
	// askedBack is the argument that text asks to have named again.
	askedBack string
	// final is false when another interpretation may do better.
	final bool
}

// answer uses the first interpretation that finds something, or else reports on the likeliest.
func (r rules) answer(ctx context.Context, read reading) (likeliest outcome, _ error) {
	likeliest.text = r.say(notUnderstood) + " " + r.say(examples)
	if len(read.interpretations) > 0 {
		likeliest.interpretation = read.interpretations[0]
	}
	switch {
	case len(r.groups) == 0:
		return outcome{text: r.say(emptyArchive)}, nil
	case read.unclearPeriod != "":
		likeliest.text = r.names(r.say(whichPeriod, lookup.Clip(read.unclearPeriod, excerptSize)), nil)
		return likeliest, nil
	case read.several:
		return outcome{text: r.say(oneAtATime)}, nil
	}
	for i, wanted := range read.interpretations {
		next, err := r.try(ctx, wanted)
		if wanted.ignored != "" {
			next.text = r.names(r.say(leftOut, lookup.Clip(wanted.ignored, excerptSize)), nil) + "\n" + next.text
		}
		if err != nil || next.final {
			return next, err
		}
		if i == 0 {
			likeliest = next
		}
	}
	return likeliest, nil
}

func (r rules) try(ctx context.Context, wanted interpretation) (outcome, error) {
	tried := outcome{interpretation: wanted}
	wanted.Limit, wanted.Latest = listLengths[wanted.tool], wanted.tool == readTool
	result, err := r.call(ctx, wanted)
	switch {
	case err != nil:
	case result.Failure != nil:
		tried.askedBack, _ = result.Failure.Detail["argument"].(string)
		tried.text, tried.final, err = r.explain(wanted, result.Failure)
	default:
		tried.text, tried.answered, err = r.render(ctx, wanted, result.Value)
		tried.final = wanted.Query == "" && !wanted.tentative || !isEmpty(result.Value)
	}
	return tried, err
}

func isEmpty(value any) bool {
	messages, _ := value.(lookup.Page)
	links, _ := value.(lookup.LinkPage)
	return messages.Count+links.Count == 0
}

func (r rules) call(ctx context.Context, wanted interpretation) (Result, error) {
	arguments, err := json.Marshal(wanted)
	if err != nil {
		return Result{}, err
	}
	return r.tools.Call(ctx, wanted.tool, arguments, 0)
}

// explain puts a tool's refusal into words. final is false when another interpretation may do better.
func (r rules) explain(wanted interpretation, failed *failure.Error) (text string, final bool, err error) {
	candidates, ambiguous := failed.Detail["candidates"].([]string)
	argument, person := failed.Detail["argument"], wanted.Sender
	if argument == "to" {
		argument, person = "sender", wanted.To
	}
	switch {
	case argument == "sender" && person == "me":
		return r.say(whoAreYou), true, nil
	case argument == "group" && ambiguous:
		return r.names(r.say(whichGroup, wanted.Group), candidates), true, nil
	case argument == "group":
		return r.names(r.say(noSuchGroup, wanted.Group), r.groups), false, nil
	case argument == "sender" && ambiguous:
		return r.names(r.say(whichSender, person), candidates), true, nil
	case argument == "sender":
		text = r.say(noSuchSender, person)
		if wanted.Group != "" {
			text = r.say(noSuchSenderIn, person, wanted.Group)
		}
		if near, ok := failed.Detail["near"].([]string); ok && len(near) > 0 {
			text += " " + r.say(didYouMean)
			return r.names(text, near), false, nil
		}
		return r.names(text, nil), false, nil
	case failed.Key == failure.InvalidArgument:
		return r.names(r.say(badQuestion, failed.Message), nil), true, nil
	}
	return "", true, failed
}

func (r rules) render(ctx context.Context, wanted interpretation, value any) (text string, answered bool, err error) {
	switch value := value.(type) {
	case lookup.GroupPage:
		return r.groupList(value) + r.footer(lookup.Scope{Coverage: value.Coverage}), true, nil
	case lookup.LinkPage:
		return r.linkList(wanted.Query, value) + r.footer(value.Scope), true, nil
	case lookup.Digest:
		latest, err := r.latest(ctx, wanted, value)
		return r.digest(value, latest) + r.footer(value.Scope), true, err
	case lookup.Page:
		if wanted.Type+wanted.To != "" {
			return r.filtered(wanted, value) + r.footer(value.Scope), true, nil
		}
		if wanted.tool == readTool {
			return r.said(value) + r.footer(value.Scope), true, nil
		}
		text = r.hits(wanted.Query, value)
		if value.Count == 0 && wanted.guessed {
			return text + " " + r.say(examples) + r.footer(value.Scope), false, nil
		}
		return text + r.footer(value.Scope), true, nil
	}
	return "", false, fmt.Errorf("%s returned a %T", wanted.tool, value)
}

// latest returns the last messages of a digest that has no top ones. Imported history has no replies or reactions to rank by.
func (r rules) latest(ctx context.Context, wanted interpretation, digest lookup.Digest) ([]lookup.Message, error) {
	const shown, mostFromFiles = 5, 5000
	if digest.Count == 0 || len(digest.Top) > 0 {
		return nil, nil
	}
	// A short period is read from its files, so that a summary never waits for the index.
	wanted.tool, wanted.Limit = readTool, digest.Count+digest.Notices
	if wanted.Limit > mostFromFiles {
		wanted.Limit, wanted.Latest = shown, true
	}
	result, err := r.call(ctx, wanted)
	page, ok := result.Value.(lookup.Page)
	if !ok {
		return nil, cmp.Or(err, error(result.Failure))
	}
	return page.Messages[max(page.Count-shown, 0):], nil
}
