package export

import (
	"bytes"
	"fmt"
	"io"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// jsonObject describes the chat and then lists its records, each as a day file has it and on a line of its own.
type jsonObject struct {
	out       io.Writer
	separator string
}

func newJSON(out io.Writer, chat *lookup.Chat) (*jsonObject, error) {
	gaps := []map[string]time.Time{}
	for _, gap := range chat.Gaps {
		gaps = append(gaps, map[string]time.Time{"from": gap.From, "to": gap.To})
	}
	head, err := printable.JSON(struct {
		Chat     string `json:"chat"`
		TimeZone string `json:"timeZone"`
		Since    string `json:"since,omitempty"`
		Until    string `json:"until,omitempty"`
		Gaps     any    `json:"gaps"`
	}{chat.Name, chat.ZoneName, chat.Since, chat.Until, gaps})
	if err == nil {
		_, err = fmt.Fprintf(out, `%s,"messages":[`, bytes.TrimSuffix(head, []byte("}")))
	}
	return &jsonObject{out: out}, err
}

func (j *jsonObject) Add(record *archive.Record, _ []byte) error {
	line, err := printable.JSON(record)
	if err == nil {
		_, err = fmt.Fprintf(j.out, "%s\n%s", j.separator, line)
	}
	j.separator = ","
	return err
}

func (j *jsonObject) Close() error {
	_, err := io.WriteString(j.out, "\n]}\n")
	return err
}
