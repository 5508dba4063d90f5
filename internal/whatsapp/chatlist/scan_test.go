package chatlist

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// A scan may give up, but what it returns has each name as often as the list does.
func TestAScanUnderIncomingMessagesCountsEachChatOnce(t *testing.T) {
	const height, drawn = 72, 12
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	completed := 0
	rapid.Check(t, func(t *rapid.T) {
		list := make(rowList, rapid.IntRange(drawn, 80).Draw(t, "chats"))
		for i := range list {
			list[i] = jsbundle.ChatRow{Name: fmt.Sprint(i % 70), Height: height, LastMessage: new(fmt.Sprint("old ", i))}
		}
		messages := 0
		windowAt := func(first int) rowList {
			for range rapid.IntRange(0, 2).Draw(t, "messages") {
				i := rapid.IntRange(0, len(list)-1).Draw(t, "chat")
				row := list[i]
				messages++
				row.LastMessage = new(fmt.Sprint("new ", messages))
				list = slices.Insert(slices.Delete(list, i, i+1), 0, row)
			}
			for i := range list {
				list[i].Offset = float64(i * height)
			}
			return slices.Clone(list[first:min(first+drawn, len(list))])
		}
		rows, err := extend(nil, windowAt(0))
		for err == nil && end(rows[len(rows)-1]) < float64(len(list)*height) {
			rows, err = extend(rows, windowAt(int(rows[len(rows)-1].Offset/height)-1))
		}
		if err == nil && missing(rows) > 0 {
			rows = mergeTop(windowAt(0), rows)
		}
		if err != nil || rows == nil {
			return
		}
		completed++
		sorted := func(rows rowList) []string { return slices.Sorted(slices.Values(names(rowsOf("", rows, "")))) }
		if got, want := sorted(rows), sorted(list); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
	if completed < 40 {
		t.Errorf("only %d scans came to an end", completed)
	}
}
