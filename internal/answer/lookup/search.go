package lookup

import (
	"cmp"
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// MaxQuery is the length of the longest query, in characters.
const MaxQuery = 500

// Search returns the messages that match, newest first. It uses every field but Latest.
func (l *Library) Search(ctx context.Context, request Request) (Page, error) {
	query, err := parseQuery(request.Query)
	if err != nil {
		return Page{}, err
	}
	if query.Empty() {
		return Page{}, failure.New(failure.InvalidArgument, "The query is empty. Give the words to look for, or read a period with archive_read.")
	}
	from, err := request.parseCursor("search")
	if err != nil {
		return Page{}, err
	}
	q, err := l.resolve(request)
	if err != nil {
		return Page{}, err
	}
	var messages []Message
	err = q.withIndex(ctx, func(view *search.View) error {
		filter, err := q.filter(view, request, from)
		if err != nil {
			return err
		}
		filter.Query, filter.NewestFirst = query, true
		filter.Query.Partial = from.Partial == 1
		messages, err = q.find(view, filter, request, from)
		if err == nil && len(messages) == 0 && request.Cursor == "" && filter.Query.CanWiden() {
			filter.Query.Partial, from.Partial = true, 1
			messages, err = q.find(view, filter, request, from)
		}
		for i := 0; err == nil && request.Context > 0 && i < len(messages); i++ {
			err = q.addNeighbours(view, &messages[i], request.Context)
		}
		return err
	})
	page := q.newPage(request, from, messages)
	query.Partial = from.Partial == 1
	page.query, page.Partial = query, query.Partial && len(messages) > 0
	return page, err
}

func parseQuery(text string) (search.Query, error) {
	if length := len([]rune(text)); length > MaxQuery {
		return search.Query{}, failure.New(failure.InvalidArgument, "The query has %d characters; the limit is %d.", length, MaxQuery)
	}
	return search.ParseQuery(text), nil
}

// filter builds the index's filter, and looks up the request's people.
func (q *resolvedRequest) filter(view *search.View, request Request, from cursor.Cursor) (search.Filter, error) {
	filter := search.Filter{Period: q.period, From: from.Position, Type: request.Type}
	if request.Sender == "" && request.To == "" {
		return filter, nil
	}
	senders, err := view.Senders()
	if err != nil {
		return filter, err
	}
	people := peopleOf(senders)
	if request.Sender != "" {
		sender, err := q.findPerson("sender", request.Sender, people)
		if err != nil {
			return filter, err
		}
		const nobody = 0 // An asker who never wrote has no key, and no keys would mean everyone.
		q.scope.Sender, filter.Senders = sender.label(people), append(sender.keys(), nobody)
	}
	if request.To != "" {
		err = q.addressedTo(view, people, request, &filter)
	}
	return filter, err
}

// noteUntyped looks for attachments that a filter by kind of file cannot judge.
func (q *resolvedRequest) noteUntyped(view *search.View, filter search.Filter) error {
	if !search.IsFile(filter.Type) || filter.Type == archive.MediaUnknown {
		return nil
	}
	filter.Type, filter.Query, filter.From = archive.MediaUnknown, search.Query{}, 0
	return view.Find(filter, func(search.Hit) bool {
		q.scope.UntypedFiles = true
		return false
	})
}

func (q *resolvedRequest) find(view *search.View, filter search.Filter, request Request, from cursor.Cursor) ([]Message, error) {
	messages := make([]Message, 0, min(max(request.Limit, 0), 100)+1)
	err := view.Find(filter, func(hit search.Hit) bool {
		message := q.message(hit.Slug, &hit.Record)
		message.at = from.At(hit.Position, 0)
		messages = append(messages, message)
		return !request.exceedsLimit(len(messages))
	})
	return messages, cmp.Or(err, q.noteUntyped(view, filter))
}

func (q *resolvedRequest) addNeighbours(view *search.View, hit *Message, count int) error {
	collect := func(into *[]Message, step int64) error {
		return view.Find(search.Filter{Slug: hit.Slug, From: hit.at.Position + step, NewestFirst: step < 0}, func(near search.Hit) bool {
			message := q.message(near.Slug, &near.Record).shortened()
			message.ReplyTo, message.Reactions = nil, nil
			*into = append(*into, message)
			return len(*into) < count
		})
	}
	if err := collect(&hit.Before, -1); err != nil {
		return err
	}
	slices.Reverse(hit.Before)
	return collect(&hit.After, +1)
}
