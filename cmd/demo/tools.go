package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

type arguments = map[string]any

// shownLines is how much of the start and of the end of a long result is printed.
const shownLines = 6

// callTool prints what a model would be shown, and decodes the result. It waits when the send limits tell it to.
func callTool(ctx context.Context, session *mcp.ClientSession, name string, given arguments, result any) error {
	encoded, err := json.Marshal(given)
	if err != nil {
		return err
	}
	heading("%s %s", name, encoded)
	reply, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: given})
	if err != nil {
		return err
	}
	text := reply.Content[0].(*mcp.TextContent).Text
	lines := strings.Split(text, "\n")
	if hidden := len(lines) - 2*shownLines; hidden > 1 {
		lines = slices.Replace(lines, shownLines, shownLines+hidden, fmt.Sprintf("… %d more lines …", hidden))
	}
	fmt.Println(strings.Join(lines, "\n"))
	if reply.IsError {
		var refusal struct{ RetryAfterMs int }
		if json.Unmarshal([]byte(text), &refusal) != nil || refusal.RetryAfterMs == 0 {
			return fmt.Errorf("%s failed", name)
		}
		if err := wait.Pause(ctx, time.Duration(refusal.RetryAfterMs)*time.Millisecond); err != nil {
			return err
		}
		return callTool(ctx, session, name, given, result)
	}
	if encoded, err = json.Marshal(reply.StructuredContent); err != nil {
		return err
	}
	return json.Unmarshal(encoded, result)
}

func (d *demo) useTools(ctx context.Context) (err error) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "demo"}, nil).Connect(ctx, &mcp.CommandTransport{Command: d.command(ctx)}, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	for _, step := range []func(context.Context, *mcp.ClientSession) error{findChats, d.catchUp, d.read, d.write} {
		if err := step(ctx, session); err != nil {
			return err
		}
	}
	return nil
}

func findChats(ctx context.Context, session *mcp.ClientSession) error {
	var found tools.Chats
	if err := callTool(ctx, session, "list_chats", arguments{"limit": 5}, &found); err != nil {
		return err
	}
	if err := callTool(ctx, session, "search_contacts", arguments{"query": "anabel"}, &found); err != nil {
		return err
	}
	if len(found.Chats) != 1 || found.Chats[0].Name != "Anabel Soto" {
		return errors.New("the search should find Anabel Soto, who has no chat, and nobody else")
	}
	return nil
}

// catchUp answers "what did I miss from Ana?".
func (d *demo) catchUp(ctx context.Context, session *mcp.ClientSession) error {
	var found struct{ Count int }
	if err := callTool(ctx, session, "find_messages", arguments{"chat": "Ana", "unread": true}, &found); err != nil {
		return err
	}
	truth, err := d.Truth(ctx)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(truth.Chats, func(chat standin.ChatTruth) bool { return chat.Name == "Ana" && chat.Unread == found.Count }) || found.Count == 0 {
		return fmt.Errorf("found %d messages, and Ana should still have as many unread", found.Count)
	}
	fmt.Println("The stand-in's own record: they are still unread.")
	return nil
}

func (d *demo) read(ctx context.Context, session *mcp.ClientSession) error {
	var newest, oldest tools.Messages
	if err := callTool(ctx, session, "read_messages", arguments{"chat": "Ana", "limit": 50}, &newest); err != nil {
		return err
	}
	if err := callTool(ctx, session, "read_messages", arguments{"chat": "Ana", "beforeTs": 0, "limit": 3}, &oldest); err != nil {
		return err
	}
	all, err := d.Messages(ctx, "Ana")
	if err != nil {
		return err
	}
	if newest.Count != 50 || !oldest.Meta.ReachedTop || oldest.Meta.ScannedCount != len(all) || oldest.Messages[0].ID != all[0].DataID {
		return fmt.Errorf("read %d of 50, and paged through %d of %d", newest.Count, oldest.Meta.ScannedCount, len(all))
	}
	fmt.Printf("The stand-in's own record: the chat has %d messages, and that is its first.\n", len(all))
	return d.download(ctx, session, newest.Messages, all)
}

func (d *demo) write(ctx context.Context, session *mcp.ClientSession) error {
	const list, answer, emoji = "Plan:\n- leche\n- huevos", "Lo firmo hoy 👍🏽", "❤️"
	if err := callTool(ctx, session, "send_message", arguments{"chat": "Bea", "text": list}, &tools.Sent{}); err != nil {
		return err
	}
	if err := callTool(ctx, session, "send_message", arguments{"chat": "Ana", "text": answer, "replyTo": "ANA-REPLY"}, &tools.Sent{}); err != nil {
		return err
	}
	if err := callTool(ctx, session, "react_to_message", arguments{"chat": standin.DemoGroup, "messageId": "IA-GUIDE", "emoji": emoji}, new(any)); err != nil {
		return err
	}
	truth, err := d.Truth(ctx)
	if err != nil {
		return err
	}
	var done []string
	for _, sent := range truth.Sent {
		done = append(done, fmt.Sprintf("to %s: %q, quoting %q", sent.ChatName, sent.Text, sent.QuotedID))
	}
	for _, reaction := range truth.Did(standin.ActionReact) {
		done = append(done, reaction.Value+" on "+reaction.MessageID)
	}
	fmt.Println("\nThe stand-in's own record:\n  " + strings.Join(done, "\n  "))
	if !slices.Equal(done, []string{fmt.Sprintf(`to Bea: %q, quoting ""`, list), fmt.Sprintf(`to Ana: %q, quoting "ANA-REPLY"`, answer), emoji + " on IA-GUIDE"}) {
		return errors.New("that is not what was asked for")
	}
	return nil
}

func (d *demo) download(ctx context.Context, session *mcp.ClientSession, messages []whatsapp.Message, originals []standin.Message) error {
	i := slices.IndexFunc(messages, func(message whatsapp.Message) bool { return strings.HasSuffix(message.Filename, ".pdf") })
	if i < 0 {
		return errors.New("no PDF was among the messages")
	}
	var saved struct{ Path string }
	if err := callTool(ctx, session, "download_media", arguments{"chat": "Ana", "messageId": messages[i].ID}, &saved); err != nil {
		return err
	}
	content, err := os.ReadFile(saved.Path)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(originals, func(m standin.Message) bool { return m.DataID == messages[i].ID && bytes.Equal(m.File.Data, content) }) {
		return errors.New("the saved PDF differs from the original")
	}
	fmt.Println("The saved bytes equal the original.")
	return nil
}
