package tools

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/request"
)

// serveOneTool runs a server whose tool "send" passes its argument n to work.
func serveOneTool(t *testing.T, work func(ctx context.Context, n int)) (io.Writer, *bufio.Scanner) {
	tool := Tool{Name: "send", Effect: Sends, Schema: takes(integer("n", 0, 1000, "")), run: handle(func(ctx context.Context, a struct{ N int }) (any, error) {
		work(ctx, a.N)
		return a, nil
	})}
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	served := make(chan error)
	go func() { served <- ServeMCP(context.Background(), NewCatalogue(false, []Tool{tool}), "test", in, out) }()
	t.Cleanup(func() {
		if closed, err := requests.Close(), <-served; closed != nil || err != nil {
			t.Error(closed, err)
		}
	})
	return requests, bufio.NewScanner(replies)
}

func sendRequest(version string, n int) string {
	return fmt.Sprintf(`{"jsonrpc":%q,"id":%d,"method":"tools/call","params":{"name":"send","arguments":{"n":%[2]d}}}`+"\n", version, n)
}

func TestCallsThatWriteRunInTheOrderOfArrival(t *testing.T) {
	var (
		mutex     sync.Mutex
		got, want []int
		batch     strings.Builder
	)
	requests, replies := serveOneTool(t, func(_ context.Context, n int) {
		time.Sleep(time.Duration(n%3) * time.Millisecond)
		mutex.Lock()
		defer mutex.Unlock()
		got = append(got, n)
	})
	// The server refuses this one before any handler runs, which must not hold up the rest for good.
	batch.WriteString(sendRequest("1.0", 999))
	for n := range 60 {
		want = append(want, n)
		batch.WriteString(sendRequest("2.0", n))
	}
	go fmt.Fprint(requests, batch.String())
	for range len(want) + 1 {
		replies.Scan()
	}
	if !slices.Equal(got, want) {
		t.Errorf("they ran as %v", got)
	}
}

func TestACancellationThatCrossesTheAnswerIsSeen(t *testing.T) {
	var calls []*request.Call
	requests, replies := serveOneTool(t, func(ctx context.Context, _ int) { calls = append(calls, request.Of(ctx)) })
	for _, lines := range []string{sendRequest("2.0", 1), `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}` + "\n" + sendRequest("2.0", 2)} {
		fmt.Fprint(requests, lines)
		replies.Scan()
	}
	if !calls[0].WasCancelled() || calls[1].WasCancelled() {
		t.Errorf("cancelled: %t and %t, want only the first", calls[0].WasCancelled(), calls[1].WasCancelled())
	}
}
