package verify_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// opencodeUser talks to opencode as its terminal interface does, over HTTP. `opencode run` cannot answer a question.
type opencodeUser struct {
	*testing.T
	ctx     context.Context
	address string
}

func serveOpencode(ctx context.Context, t *testing.T, server *exec.Cmd) opencodeUser {
	output, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	// The end of ctx kills it, which Wait reports as an error.
	t.Cleanup(func() { t.Log("opencode ended:", server.Wait()) })
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "listening on "); found {
			return opencodeUser{t, ctx, address}
		}
	}
	t.Fatal("opencode did not say where it listens")
	return opencodeUser{}
}

func (u opencodeUser) ask(method, path, body string) ([]byte, error) {
	request, err := http.NewRequestWithContext(u.ctx, method, u.address+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	return answer, errors.Join(err, response.Body.Close())
}

func (u opencodeUser) post(path, body string) []byte {
	answer, err := u.ask(http.MethodPost, path, body)
	check(u.T, err)
	return answer
}

// says begins a conversation, and gives its last message once the agent has stopped.
func (u opencodeUser) says(text string) <-chan string {
	var session struct{ ID string }
	check(u.T, json.Unmarshal(u.post("/session", "{}"), &session))
	ended := make(chan string, 1)
	go func() {
		answer, err := u.ask(http.MethodPost, "/session/"+session.ID+"/message", fmt.Sprintf(`{"parts": [{"type": "text", "text": %q}]}`, text))
		ended <- fmt.Sprintf("%s (%v)", answer, err)
	}()
	return ended
}

// awaitQuestion returns the id of opencode's request to run a tool.
func (u opencodeUser) awaitQuestion(tool string, ended <-chan string) string {
	for {
		answer, err := u.ask(http.MethodGet, "/permission", "")
		check(u.T, err)
		var open []struct{ ID, Permission string }
		check(u.T, json.Unmarshal(answer, &open))
		if len(open) == 1 && open[0].Permission == tool {
			return open[0].ID
		}
		select {
		case said := <-ended:
			u.Fatalf("opencode did not ask before %s: %s", tool, said)
		case <-time.After(200 * time.Millisecond):
		}
	}
}
