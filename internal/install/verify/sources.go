package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
)

// comparedChats is a few screens of the list.
const comparedChats = 40

// checkSources compares what the store says with what the page draws. A difference is named by place and field.
func checkSources(ctx context.Context, record recorder, installation Installation, window windowAccess) {
	if window.noTools != "" {
		record("all", skipped("%s", window.noTools))
		return
	}
	if installation.Settings.Source == config.SourceRows {
		record("all", skipped("WA_MCP_SOURCE is rows"))
		return
	}
	client := installation.Window
	compareTwice(record, "chats", func() (int, []string, error) {
		stored, drawn, err := client.ChatsFromBoth(ctx, comparedChats, false)
		return len(drawn), chatDifferences(stored, drawn), err
	})
	compareTwice(record, "messages", func() (int, []string, error) { return compareMessages(client.CompareOpenChat(ctx)) })
}

// compareTwice looks again after a difference, because a message can arrive between the two readings.
func compareTwice(record recorder, what string, compare func() (compared int, differences []string, _ error)) {
	compared, differences, err := compare()
	if err == nil && differences != nil {
		compared, differences, err = compare()
	}
	switch {
	case err != nil:
		record(what, judgeError(err))
	case differences != nil:
		for _, difference := range differences {
			record(what, failed("%s", difference))
		}
	case compared == 0:
		record(what, skipped("there are none to compare"))
	default:
		record(what, passed("the store and the rows agree on %d", compared))
	}
}

func compareMessages(comparison history.Comparison, err error) (compared int, differences []string, _ error) {
	for _, d := range comparison.Differences {
		differences = append(differences, fmt.Sprintf("message %d from the end (%s) differs in %s", d.Row, d.Type, strings.Join(d.Fields, ", ")))
	}
	return comparison.Rows, differences, err
}

// chatDifferences pairs chats by name, so that one missing chat does not shift all after it.
func chatDifferences(stored, drawn []whatsapp.Chat) (differences []string) {
	paired, previous := make([]bool, len(stored)), -1
	for i, row := range drawn {
		at := -1
		for j, chat := range slices.Backward(stored) {
			if !paired[j] && chatname.SameTitle(chat.Name, row.Name) {
				at = j
			}
		}
		// A full list may end between two chats of the same second.
		if at < 0 && (i < comparedChats-1) {
			differences = append(differences, fmt.Sprintf("the store has no chat with the name of row %d", i+1))
		}
		if at < 0 {
			continue
		}
		if fields := differingFields(stored[at], row, at < previous); fields != nil {
			differences = append(differences, fmt.Sprintf("row %d (%s) differs in %s", i+1, stored[at].Kind, strings.Join(fields, ", ")))
		}
		paired[at], previous = true, at
	}
	for j, chat := range stored {
		if !paired[j] && j < comparedChats-1 {
			differences = append(differences, fmt.Sprintf("no row has the name of the store's chat %d (%s)", j+1, chat.Kind))
		}
	}
	return differences
}

func differingFields(stored, row whatsapp.Chat, misplaced bool) (fields []string) {
	words := func(text *string) string { return strings.Join(strings.Fields(nullable.Value(text)), " ") }
	for _, field := range []struct {
		name    string
		differs bool
	}{
		{"place", misplaced},
		{"unread", stored.Unread != row.Unread},
		{"time", row.Time != nil && words(stored.Time) != words(row.Time)},
		{"lastMessage", row.LastMessage != nil && words(stored.LastMessage) != words(row.LastMessage)},
	} {
		if field.differs {
			fields = append(fields, field.name)
		}
	}
	return fields
}
