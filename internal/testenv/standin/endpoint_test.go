package standin

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestControlEndpoint(t *testing.T) {
	d := drive(t, Scenario{})
	for _, step := range []struct {
		control, arguments string
		status             int
		want               string
	}{
		{"demo", `{"generation": "older"}`, 200, "{}"},
		{"receive", `{"chat": "Ana", "messageId": "X", "text": "hola"}`, 200, `"dataId":"false_15550100001@c.us_X"`},
		{"update-chat", `{"chat": "Ana", "set": {"draft": "<b>"}}`, 200, "{}"},
		{"truth", ``, 200, `"name":"Ana","unread":3,"markedUnread":false,"archived":false,"pinned":false,"muted":false,"draft":"<b>"`},
		{"add-chat", `{"name": "Coro", "id": "7@g.us"}`, 200, `"7@g.us"`},
		{"truth", ``, 200, `"draft":"","messages":1},{"id":"7@g.us","name":"Coro"`},
		{"receive", `{"chat": "Luis", "text": "hola"}`, 400, `2 chats are called "Luis"`},
		{"faults", `{"ignoreSned": true}`, 400, `unknown field "ignoreSned"`},
		{"user-type", `{"text": "a"}`, 400, "no composer"},
		{"nonsense", ``, 400, "no control is called"},
	} {
		response, err := http.Post(d.ControlURL()+"/"+step.control, "application/json", strings.NewReader(step.arguments))
		d.must(err)
		body, err := io.ReadAll(response.Body)
		d.must(errors.Join(err, response.Body.Close()))
		if response.StatusCode != step.status || !strings.Contains(string(body), step.want) {
			t.Errorf("%s %s = %d %.300s, want %d with %s", step.control, step.arguments, response.StatusCode, body, step.status, step.want)
		}
	}
}

func TestBadScenariosAreRefused(t *testing.T) {
	for want, scenario := range map[string]Scenario{
		`locale is "fr"`:        {Locale: "fr"},
		`kind is "gif"`:         {Chats: []Chat{{Name: "A", Messages: []Message{{Kind: "gif"}}}}},
		`replyTo names "X"`:     {Chats: []Chat{{Name: "A", Messages: []Message{{ReplyTo: "X"}}}}},
		"two chats have the ID": {Chats: []Chat{{Name: "A", ID: "1@g.us"}, {Name: "B", ID: "1@g.us"}}},
	} {
		if _, err := newWorld(scenario, time.Now()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want one with %s", err, want)
		}
	}
}

func TestMissingLexicalNamesTheRemedy(t *testing.T) {
	if _, err := bundlePage(t.TempDir()); err == nil || !strings.Contains(err.Error(), "npm ci") {
		t.Errorf("error = %v, want one that names npm ci", err)
	}
}
