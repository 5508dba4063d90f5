package dm

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const formatVersion = 1

// ledger is what the assistant remembers across restarts.
type ledger struct {
	Version int `json:"version"`
	// Since is when it first ran.
	Since     time.Time   `json:"since"`
	Questions []*question `json:"questions"`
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
		return ledger{Version: formatVersion, Since: now}, nil
	}
	if err != nil {
		return ledger{}, err
	}
	var stored ledger
	if err := json.Unmarshal(content, &stored); err != nil {
		return ledger{}, fmt.Errorf("%s is damaged; delete it, and questions asked before the next start stay unanswered: %w", path, err)
	}
	if stored.Version != formatVersion {
		return ledger{}, fmt.Errorf("%s has format version %d, and this release reads version %d", path, stored.Version, formatVersion)
	}
	return stored, nil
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
