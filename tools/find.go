package tools

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	words "github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/finder"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// findPatience leaves most of the minute after which clients give up.
const findPatience = 20 * time.Second

const maxFindLimit = 10_000

// foundMessages is the result of find_messages.
type foundMessages struct {
	Count        int          `json:"count"`
	Source       store.Source `json:"source"`
	ScannedCount int          `json:"scannedCount"`
	// Complete is false while there is a NextCursor.
	Complete   bool    `json:"complete"`
	NextCursor *string `json:"nextCursor"`
	// HistoryStart is the day of this device's first message in the chats searched, if the search came upon it.
	HistoryStart *string      `json:"historyStart"`
	MoreOnPhone  bool         `json:"moreOnPhone,omitempty"`
	Coverage     string       `json:"coverage"`
	Warning      string       `json:"warning,omitempty"`
	Notice       string       `json:"notice"`
	Messages     []finder.Hit `json:"messages"`
}

type findArguments struct {
	chatArguments
	Query, Sender, Since, Until, Type string
	Unread                            bool
	Limit                             int
	Cursor                            string
}

func (t windowTools) findMessages() Tool {
	kind := parameter{name: "type", schema: &jsonschema.Schema{Type: "string"}}
	for _, name := range finder.Types {
		kind.schema.Enum = append(kind.schema.Enum, name)
	}
	return Tool{
		Name: "find_messages", Title: "Find messages", Effect: Looks,
		Description: "Use it for what was said, or is unread, in one chat or all, direct chats too. Newest first. " +
			"Opens nothing and marks nothing read, so prefer it to read_messages. Go on with nextCursor until complete.",
		Schema: takes(
			text("chat", maxNameLength, ""),
			text("query", maxNameLength, `Words or "a phrase".`),
			text("sender", maxNameLength, "Name, number or me."),
			text("since", maxIDLength, "2026-03-14 [18:30], today or yesterday."),
			text("until", maxIDLength, ""),
			kind,
			flag("unread", ""),
			integer("limit", 1, maxFindLimit, "").byDefault(20),
			text("cursor", maxIDLength, ""),
		),
		run: handle(t.find),
	}
}

func (t windowTools) find(ctx context.Context, a findArguments) (any, error) {
	period, err := lookup.ParsePeriod(a.Since, a.Until, time.Now())
	if err != nil {
		return nil, err
	}
	search := finder.Search{Filter: finder.Filter{
		Sender: a.Sender, Since: unixOrZero(period.Since), Until: unixOrZero(period.Until), Type: a.Type, Unread: a.Unread,
	}}
	saved := cursor.Store[struct{}, finder.Search]{Dir: t.cursorDir()}
	start, err := cursor.Parse(a.Cursor, fmt.Sprintf("find %q %t", []string{a.Chat, a.Query, a.Sender, a.Since, a.Until, a.Type}, a.Unread))
	if err != nil {
		return nil, err
	}
	if a.Cursor != "" {
		_, searches, err := saved.Load(start, 1)
		if err != nil {
			return nil, err
		}
		search = searches[0]
	}
	if query := words.ParseQuery(a.Query); !query.Empty() {
		query.Partial = true
		search.Filter.HasWords = func(message *record.Record) bool { return query.Matches(words.TextsOf(message)...) }
	}
	if err := t.client.Find(ctx, a.address(), &search, a.Limit, findPatience); err != nil {
		return nil, err
	}
	next := start.NewList()
	keeping := func(count int) foundMessages { return foundSoFar(search, count, a.Limit, next.String()) }
	count, _, err := fit(ctx, min(a.Limit, len(search.Hits)), keeping)
	if err != nil {
		return nil, err
	}
	result := keeping(count)
	if search.Hits = search.Hits[count:]; !result.Complete {
		err = saved.Save(next, struct{}{}, []finder.Search{search})
	}
	return result, err
}

func unixOrZero(moment time.Time) int64 {
	if moment.IsZero() {
		return 0
	}
	return moment.Unix()
}

// foundSoFar is the result with the first count hits.
func foundSoFar(search finder.Search, count, limit int, next string) foundMessages {
	result := foundMessages{
		Count: count, Source: store.FromStore, ScannedCount: search.Scanned, Complete: search.Ended && count == len(search.Hits),
		MoreOnPhone: search.MoreOnPhone() > 0, Coverage: coverageOf(search), Notice: untrusted, Messages: append([]finder.Hit{}, search.Hits[:count]...),
	}
	if search.AtStart {
		day, _, _ := strings.Cut(search.Oldest, " ")
		result.HistoryStart = nullable.UnlessZero(day)
	}
	if !result.Complete {
		result.NextCursor = &next
	}
	if !search.Ended && len(search.Hits) < limit {
		result.Warning = fmt.Sprintf("The search paused at %s, to answer in time. Older messages may match: call again with nextCursor.", search.Reached)
	}
	return result
}

func coverageOf(search finder.Search) string {
	var coverage string
	switch {
	case search.Oldest == "" && search.AtStart:
		coverage = "This device has no messages there."
	case search.Oldest == "":
		coverage = "No chat has messages of that kind or time."
	case search.AtStart:
		coverage = fmt.Sprintf("This device's history there begins at %s.", search.Oldest)
	default:
		coverage = fmt.Sprintf("This device's history there goes back to %s or further.", search.Oldest)
	}
	if chats := search.MoreOnPhone(); chats > 0 {
		coverage += fmt.Sprintf(" In %d of the chats, the phone has older messages, which cannot be searched.", chats)
	}
	return coverage
}

func (f foundMessages) forModel() any {
	result := struct {
		foundMessages
		Columns string  `json:"columns"`
		Lines   [][]any `json:"messages"`
	}{foundMessages: f, Columns: "[chat, " + strings.TrimPrefix(messageLegend, "["), Lines: [][]any{}}
	day := ""
	for _, hit := range f.Messages {
		hit.Handle = hit.ID
		result.Lines = append(result.Lines, append([]any{hit.Chat}, messageLine(hit.Message, day)...))
		day = dateOf(hit.Message)
	}
	return result
}
