package chatlist

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Search returns the chats and contacts that WhatsApp's search box finds.
func (l *List) Search(ctx context.Context, query string) ([]Row, error) {
	view, err := l.showSearch(ctx, query)
	if err == nil {
		err = l.loadTitleRules(ctx)
	}
	if err != nil {
		return nil, err
	}
	// Message hits come last, and can run to thousands.
	rows, _, err := l.scanList(ctx, view, func(rows rowList) bool { return rows[len(rows)-1].Kind == "message" })
	if err != nil {
		return nil, err
	}
	// WhatsApp offers somebody whose chat is locked as a contact.
	summary, err := store.Summarize(ctx, l.session.Page)
	found := slices.DeleteFunc(rowsOf(searchPane, rows, chatRow, contactRow), func(row Row) bool {
		return row.Kind == contactRow && slices.ContainsFunc(summary.LockedNames, func(name string) bool { return chatname.SameTitle(name, row.Name) })
	})
	return l.visible(found), err
}

const (
	// sectionGap is how long the pane must stay unchanged, because the sections come and go one by one.
	sectionGap = 250 * time.Millisecond
	// debounceLimit is well above the 0.5 to 1.2 s that results were seen to take.
	debounceLimit = 2 * time.Second
)

// showSearch types a query and waits for its results. The page has no sign for them: it
// puts their heading above the unfiltered list at once, and replaces the rows later.
func (l *List) showSearch(ctx context.Context, query string) (jsbundle.ListView, error) {
	before, err := l.showChats(ctx)
	if err == nil {
		before, err = l.scrollList(ctx, before, 0)
	}
	if err != nil {
		return before, err
	}
	l.pane.changed, l.pane.query = true, query
	if err := l.session.Editor(jsbundle.Search).Fill(ctx, query); err != nil {
		return before, err
	}
	typedAt := time.Now()
	return l.awaitStableList(ctx, "the search results", sectionGap, func(view jsbundle.ListView) bool {
		if view.Kind != searchPane || view.Searching {
			return false
		}
		// Only time can tell the unfiltered list from results that equal it.
		return isFiltered(before, view) || (mayAllMatch(view, query) && time.Since(typedAt) > debounceLimit)
	})
}

// firstSection returns the rows under the first heading, and whether the next heading is drawn too.
func firstSection(results jsbundle.ListView) (rows rowList, whole bool) {
	rows = results.Rows[min(1, len(results.Rows)):]
	if next := slices.IndexFunc(rows, func(row jsbundle.ChatRow) bool { return row.Kind == "header" }); next > 0 {
		return rows[:next], true
	}
	return rows, false
}

// isFiltered reports whether a search is proved to show something else than the list from before it.
func isFiltered(before, results jsbundle.ListView) bool {
	section, whole := firstSection(results)
	if whole && end(section[len(section)-1])-section[0].Offset < before.Extent-session.PixelSlack {
		return true
	}
	// The lower half is not compared, because new messages can push it out of view.
	lacksAChat := slices.ContainsFunc(before.Rows[:(len(before.Rows)+1)/2], func(chat jsbundle.ChatRow) bool {
		return !slices.ContainsFunc(section, func(row jsbundle.ChatRow) bool { return row.Name == chat.Name && row.Kind != "message" })
	})
	return lacksAChat || (len(before.Rows) > 0 && results.Extent <= before.Extent)
}

// numberPrefix is a query that can match most chats, by a number that their rows do not show.
var numberPrefix = regexp.MustCompile(`^\+?[\d -]{1,6}$`)

// mayAllMatch reports whether every row of the first section can be a match. A lone row always can.
func mayAllMatch(results jsbundle.ListView, query string) bool {
	section, _ := firstSection(results)
	terms := strings.Fields(chatname.Loose(query))
	return len(section) <= 1 || numberPrefix.MatchString(query) || !slices.ContainsFunc(section, func(row jsbundle.ChatRow) bool {
		return slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(chatname.Loose(row.Name), term) })
	})
}

// leaveSearch empties the box. The results stay for up to a second after that.
func (l *List) leaveSearch(ctx context.Context, results jsbundle.ListView) (jsbundle.ListView, error) {
	if query := results.Query; query != "" && query != l.pane.query && query != l.pane.found.Query {
		return results, session.Moved("the user has begun a search")
	}
	if err := l.session.Editor(jsbundle.Search).Erase(ctx, results.Query); err != nil {
		return results, err
	}
	return l.awaitStableList(ctx, "the search to end", sectionGap/2, func(view jsbundle.ListView) bool {
		// Results without rows have no heading either, so only their notice tells them from an empty list.
		stillNoResults := results.Kind == searchPane && len(results.Rows)+len(view.Rows) == 0 && view.Notice == results.Notice
		return view.Kind == chatsPane && !stillNoResults
	})
}

// awaitStableList waits until done has accepted the list, at one height, for some time.
func (l *List) awaitStableList(ctx context.Context, what string, stableFor time.Duration, done func(jsbundle.ListView) bool) (jsbundle.ListView, error) {
	extent, since := -1.0, time.Now()
	return l.awaitList(ctx, what, func(view jsbundle.ListView) bool {
		if !done(view) {
			extent = -1
			return false
		}
		if view.Extent != extent {
			extent, since = view.Extent, time.Now()
		}
		return time.Since(since) >= stableFor
	})
}
