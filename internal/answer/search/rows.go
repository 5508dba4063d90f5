package search

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/weblink"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// sequenceBits is the room in an id for the messages of one second.
const sequenceBits = 20

// A row is a message as the index stores it. The fields that most messages lack are JSON in extras.
type row struct {
	id, sender        int64
	key, body, extras string
}

const rowColumns = `m.id, m.sender, m.key, m.body, m.extras`

func scanRow(s *sqlite3.Stmt) row {
	return row{s.ColumnInt64(0), s.ColumnInt64(1), s.ColumnText(2), s.ColumnText(3), s.ColumnText(4)}
}

type extras struct {
	// MsgID is set when the key is a local id.
	MsgID     *string            `json:"i,omitempty"`
	Media     string             `json:"m,omitempty"`
	Filename  string             `json:"n,omitempty"`
	ReplyTo   *archive.Quote     `json:"q,omitempty"`
	Reactions []archive.Reaction `json:"r,omitempty"`
	Forwarded bool               `json:"f,omitempty"`
	Edited    bool               `json:"e,omitempty"`
	Deleted   bool               `json:"d,omitempty"`
	System    bool               `json:"s,omitempty"`
	archive.Extra
}

// newRow gives the row the first id of its second.
func newRow(r *archive.Record, sender int64) (row, error) {
	more := extras{nil, r.Media, r.Filename, r.ReplyTo, r.Reactions, r.Forwarded, r.Edited, r.Deleted, r.System, r.Extra}
	if r.LocalID != "" {
		more.MsgID = &r.MsgID
	}
	encoded, err := json.Marshal(more)
	if string(encoded) == "{}" {
		encoded = nil
	}
	return row{r.TS << sequenceBits, sender, r.ID(), r.Body, string(encoded)}, err
}

func (r row) record(from sender) (archive.Record, error) {
	record := archive.Record{TS: r.id >> sequenceBits, SenderID: from.id, SenderName: from.name, Body: r.body, MsgID: r.key}
	if from.fromMe != unknown {
		record.FromMe = new(from.fromMe == yes)
	}
	if r.extras == "" {
		return record, nil
	}
	var more extras
	err := json.Unmarshal([]byte(r.extras), &more)
	if more.MsgID != nil {
		record.LocalID, record.MsgID = r.key, *more.MsgID
	}
	record.Media, record.Filename, record.ReplyTo, record.Reactions = more.Media, more.Filename, more.ReplyTo, more.Reactions
	record.Forwarded, record.Edited, record.Deleted, record.System = more.Forwarded, more.Edited, more.Deleted, more.System
	record.Extra = more.Extra
	return record, err
}

// A sender is one name and id under which someone wrote in one group.
type sender struct {
	slug, id, name string
	fromMe         int64
}

// The values of sender.fromMe.
const (
	unknown int64 = iota
	no
	yes
)

func senderOf(slug string, r *archive.Record) sender {
	from := sender{slug, r.SenderID, r.SenderName, unknown}
	if r.Mine() {
		from.fromMe = yes
	} else if r.FromMe != nil {
		from.fromMe = no
	}
	return from
}

func (db *database) sender(id int64) (sender, error) {
	from, known := db.senders[id]
	if known {
		return from, nil
	}
	err := db.each(`SELECT slug, sender_id, name, from_me FROM senders s JOIN folders f ON f.id = s.folder WHERE s.id = ?`,
		func(s *sqlite3.Stmt) bool {
			from = sender{s.ColumnText(0), s.ColumnText(1), s.ColumnText(2), s.ColumnInt64(3)}
			db.senders[id] = from
			return false
		}, id)
	return from, err
}

func (db *database) addSender(from sender, folder int64) (id int64, err error) {
	if id = db.senderIDs[from]; id == 0 {
		id, err = db.findOrAdd(`SELECT id FROM senders WHERE folder = ? AND sender_id = ? AND name = ? AND from_me = ?`,
			`INSERT INTO senders (folder, sender_id, name, from_me, count) VALUES (?, ?, ?, ?, 0)`, folder, from.id, from.name, from.fromMe)
		db.senderIDs[from] = id
	}
	return id, err
}

// termsOf is the text that FTS5 indexes for a message. Group, sender, type and "has a
// link" are terms too, so that a filter narrows the search and does not follow it.
func termsOf(r *archive.Record, folder, sender int64, words *wordList) string {
	var terms strings.Builder
	terms.Grow(len(r.Body) + 32)
	add := func(term string) {
		terms.WriteString(term)
		terms.WriteByte(' ')
	}
	for i, text := range TextsOf(r) {
		tokens := tokenize(text)
		for i := range tokens {
			add(indexTerm(tokens, i))
			words.add(tokens[i].text)
		}
		for n := range numbers(text, tokens) {
			add(numberKey(n.digits))
		}
		if i == 0 || len(tokens) > 0 {
			add(marked(folderMark, folder)) // It also keeps a phrase from running on into the next text.
		}
	}
	add(marked(senderMark, sender))
	for _, kind := range typesOf(r) {
		add(typeMark + kind)
	}
	for _, link := range weblink.All(r.Body) {
		add(linkMark)
		for _, term := range trigrams(link) {
			add(term)
		}
	}
	return terms.String()
}

func marked(mark string, id int64) string { return mark + strconv.FormatInt(id, 10) }
