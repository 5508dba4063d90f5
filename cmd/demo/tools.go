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
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

// callTool prints what a model would be shown, and decodes the result.
func callTool(ctx context.Context, session *mcp.ClientSession, name string, arguments map[string]any, result any) error {
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return err
	}
	heading("%s %s", name, encoded)
	reply, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		return err
	}
	fmt.Println(reply.Content[0].(*mcp.TextContent).Text)
	if reply.IsError {
		return fmt.Errorf("%s failed", name)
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

	if err := callTool(ctx, session, "list_chats", map[string]any{"limit": 5}, &tools.Chats{}); err != nil {
		return err
	}
	var read tools.Messages
	twoMonthsAgo := time.Now().AddDate(0, -2, 0).Unix()
	if err := callTool(ctx, session, "read_messages", map[string]any{"chat": "Ana", "beforeTs": twoMonthsAgo, "limit": 4}, &read); err != nil {
		return err
	}
	if err := callTool(ctx, session, "read_messages", map[string]any{"chat": "Ana", "limit": 3}, &read); err != nil {
		return err
	}
	if err := d.download(ctx, session, read.Messages); err != nil {
		return err
	}
	const text = "Recibido 👍🏽\nLo firmo hoy."
	if err := callTool(ctx, session, "send_message", map[string]any{"chat": "Ana", "text": text}, &tools.Sent{}); err != nil {
		return err
	}
	truth, err := d.Truth(ctx)
	if err != nil {
		return err
	}
	if len(truth.Sent) != 1 || truth.Sent[0].ChatName != "Ana" || truth.Sent[0].Text != text {
		return fmt.Errorf("the stand-in received %+v", truth.Sent)
	}
	fmt.Printf("The stand-in's own record: one message, to %s: %q\n", truth.Sent[0].ChatName, truth.Sent[0].Text)
	return nil
}

func (d *demo) download(ctx context.Context, session *mcp.ClientSession, messages []whatsapp.Message) error {
	i := slices.IndexFunc(messages, func(message whatsapp.Message) bool { return strings.HasSuffix(message.Filename, ".pdf") })
	if i < 0 {
		return errors.New("no PDF was among the messages")
	}
	var saved struct{ Path string }
	if err := callTool(ctx, session, "download_media", map[string]any{"chat": "Ana", "messageId": messages[i].ID}, &saved); err != nil {
		return err
	}
	content, err := os.ReadFile(saved.Path)
	if err != nil {
		return err
	}
	originals, err := d.Messages(ctx, "Ana")
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(originals, func(m standin.Message) bool { return m.DataID == messages[i].ID && bytes.Equal(m.File.Data, content) }) {
		return errors.New("the saved PDF differs from the original")
	}
	fmt.Println("The saved bytes equal the original.")
	return nil
}
