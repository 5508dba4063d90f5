package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

func TestALongCallIsAnsweredWithinAMinuteAndDoneOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sent, undone, id int
		slow := Tool{Name: "send", Effect: Sends, Schema: takes(text("chat", 9, ""), text("text", 9, "")), run: func(ctx context.Context, _ []byte) (any, error) {
			progress.Report(ctx, "Typing", 3, 9)
			select {
			case <-time.After(2 * time.Minute):
				sent++
			case <-ctx.Done():
				time.Sleep(time.Second)
				undone++
			}
			return map[string]int{"sent": sent}, ctx.Err()
		}}
		serving, stop := context.WithCancel(t.Context())
		face := newMCPFace(serving, NewCatalogue(false, []Tool{slow}))
		session := server.NewInProcessSession("", nil)
		expect := func(client, arguments, want string) time.Duration {
			t.Helper()
			id++
			line := fmt.Appendf(nil, `{"id":%d,"method":"tools/call","params":{"name":"send","arguments":%s}}`, id, arguments)
			var request mcp.CallToolRequest
			if err := json.Unmarshal(line, &request); err != nil {
				t.Fatal(err)
			}
			face.order.note(line)
			face.order.tag(t.Context(), int64(id), &request)
			session.SetClientInfo(mcp.Implementation{Name: client})
			ctx, answered := context.WithCancel(server.NewMCPServer("", "").WithContext(t.Context(), session))
			defer answered()
			start := time.Now()
			result, err := face.call(ctx, request)
			if err != nil || !strings.Contains(fmt.Sprint(result.Content), want) {
				t.Fatalf("call %d: %+v, %v, want %s", id, result, err, want)
			}
			return time.Since(start)
		}
		const desktop, hello = "claude-ai", `{"chat":"Ana","text":"hola"}`
		if took := expect(desktop, hello, `"error":"still_working"`); took > 55*time.Second {
			t.Errorf("the answer took %s", took)
		}
		expect(desktop, `{"text": "hola", "chat": "Ana"}`, "Typing: 3 of 9")
		expect(desktop, hello, `"sent":1`)

		// An answer that was collected is gone, and one that is ready waits for the repeat.
		expect(desktop, hello, "still_working")
		time.Sleep(3 * time.Minute)
		expect(desktop, hello, `"sent":2`)

		if took := expect("a program", hello, `"sent":3`); took != 2*time.Minute {
			t.Errorf("the repeats held up a later call, which took %s", took)
		}

		expect(desktop, hello, "still_working")
		stop()
		if face.long.running.Wait(); sent != 3 || undone != 1 {
			t.Errorf("the server ended after %d sends, with %d taken back", sent, undone)
		}
		time.Sleep(cancelWait)
	})
}
