package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"
	"github.com/ncruces/go-sqlite3"
)

const (
	serveLikeFlag = "serve-like"
	firstPage     = 20
)

// likeTable is in the order of time, so a search for a common word ends after a few rows.
const likeTable = `CREATE TABLE messages (ts INTEGER PRIMARY KEY, body TEXT, id TEXT, chat TEXT, author TEXT, author_id TEXT, from_me INTEGER)`

// likeHit has the fields of a hit of archive_search.
type likeHit struct {
	ID        string `json:"id"`
	Group     string `json:"group"`
	Author    string `json:"author"`
	AuthorID  string `json:"authorId"`
	Text      string `json:"text"`
	Time      string `json:"time"`
	Date      string `json:"date"`
	TS        int64  `json:"ts"`
	Direction string `json:"direction"`
	Type      string `json:"type"`
}

// serveLike is the least MCP server that searches with LIKE: on the product's
// libraries, with prepared statements and the whole table in its cache.
func serveLike(ctx context.Context, path string) (err error) {
	db, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READONLY)
	if err != nil {
		return err
	}
	statements := map[int]*sqlite3.Stmt{}
	defer func() {
		for _, statement := range statements {
			err = errors.Join(err, statement.Close())
		}
		err = errors.Join(err, db.Close())
	}()
	if err := db.Exec(`PRAGMA cache_size=-200000; PRAGMA locking_mode=EXCLUSIVE`); err != nil {
		return err
	}
	s := mcpserver.NewMCPServer("like", "1")
	s.AddTool(mcp.NewTool("archive_search"), func(_ context.Context, request mcp.CallToolRequest) (_ *mcp.CallToolResult, err error) {
		words := strings.Fields(request.GetString("query", ""))
		if statements[len(words)] == nil {
			statements[len(words)], _, err = db.Prepare(`SELECT id, chat, author, author_id, body, strftime('%H:%M', ts, 'unixepoch'), date(ts, 'unixepoch'), ts, iif(from_me, 'out', 'in')
				FROM messages WHERE body LIKE ?` + strings.Repeat(` AND body LIKE ?`, len(words)-1) + ` ORDER BY ts DESC`)
			if err != nil {
				return nil, err
			}
		}
		hits, err := like(statements[len(words)], words)
		if err != nil {
			return nil, err
		}
		encoded, err := json.Marshal(object{"messages": hits})
		return mcp.NewToolResultStructured(json.RawMessage(encoded), string(encoded)), err
	})
	return mcpserver.NewStdioServer(s).Listen(ctx, os.Stdin, os.Stdout)
}

func like(s *sqlite3.Stmt, words []string) (hits []likeHit, _ error) {
	for i, word := range words {
		if err := s.BindText(i+1, "%"+word+"%"); err != nil {
			return nil, err
		}
	}
	for len(hits) < firstPage && s.Step() {
		hits = append(hits, likeHit{
			s.ColumnText(0), s.ColumnText(1), s.ColumnText(2), s.ColumnText(3), s.ColumnText(4), s.ColumnText(5), s.ColumnText(6), s.ColumnInt64(7), s.ColumnText(8), "text",
		})
	}
	return hits, errors.Join(s.Err(), s.Reset())
}
