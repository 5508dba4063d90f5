package dm

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const formatVersion = 1

// ledger is what the assistant remembers across restarts.
type ledger struct {
	Version int `json:"version"`
	// Since is when it first ran.
	Since     time.Time   `json:"since"`
	Questions []*question `json:"questions"`
	// Last has each asker's latest question that has its reply.
	Last map[string]lastQuestion `json:"last,omitempty"`
}

type lastQuestion struct {
	TS int64 `json:"ts"`
	assistant.Memory
}

// followUpTime is how long after a question the next may follow it up.
const followUpTime = time.Hour

func (l ledger) before(q *question) assistant.Memory {
	if last := l.Last[q.Asker]; time.Unix(q.TS, 0).Sub(time.Unix(last.TS, 0)) <= followUpTime {
		return last.Memory
	}
	return assistant.Memory{}
}

// question is a message to answer, in the order heard.
type question struct {
	ChatID    string `json:"chatId"`
	ChatName  string `json:"chatName,omitempty"`
	MessageID string `json:"messageId"`
	TS        int64  `json:"ts"`
	// Asker and Groups are the permission under which it was taken.
	Asker  string   `json:"asker"`
	Groups []string `json:"groups,omitempty"`
	Text   string   `json:"text,omitempty"`
	// Aliases is the ids of the chat, and so of its person.
	Aliases []string `json:"aliases,omitempty"`
	// Reply is stored before it is sent, because a repeat must be the same text to count as one.
	Reply string `json:"reply,omitempty"`
	Done  bool   `json:"done,omitempty"`

	notBefore time.Time
	failures  int
}

// key makes a second send of the reply send nothing.
func (q *question) key() string { return "dm:" + q.ChatID + ":" + q.MessageID }

func (q *question) finish() { q.Done, q.Text, q.Reply = true, "", "" }

func load(path string, now time.Time) (ledger, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ledger{Version: formatVersion, Since: now, Last: map[string]lastQuestion{}}, nil
	}
	if err != nil {
		return ledger{}, err
	}
	stored := ledger{Last: map[string]lastQuestion{}}
	if err := json.Unmarshal(content, &stored); err != nil {
		return ledger{}, fmt.Errorf("%s is damaged; delete it, and questions asked before the next start stay unanswered: %w", path, err)
	}
	return stored, checkVersion(path, stored.Version)
}

func checkVersion(path string, version int) error {
	if version != formatVersion {
		return fmt.Errorf("%s has format version %d, and this release reads version %d", path, version, formatVersion)
	}
	return nil
}

func (l ledger) save(path string) error {
	content, err := json.Marshal(l)
	if err != nil {
		return err
	}
	if err := durable.ReplaceLocked(path, content); err != nil {
		return fmt.Errorf("record questions in %s: %w", path, err)
	}
	return nil
}
