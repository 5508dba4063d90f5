package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
)

type object = map[string]any

// A server is an MCP server on standard input and output.
type server struct{ *child }

func (b *bench) serve(cmd *exec.Cmd) server {
	s := server{b.start(cmd)}
	s.request("initialize", object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "bench", "version": "1"}})
	s.tell(object{"jsonrpc": "2.0", "method": "notifications/initialized"})
	return s
}

func (s server) request(method string, params object) []byte {
	s.lastID++
	return s.ask(object{"jsonrpc": "2.0", "id": s.lastID, "method": method, "params": params})
}

func (s server) call(tool string, arguments object) toolReply {
	return s.request("tools/call", object{"name": tool, "arguments": arguments})
}

// toolReply is a tool's reply as it arrived.
type toolReply []byte

// parts returns what a model reads and what a program reads.
func (r toolReply) parts() (text string, structured json.RawMessage) {
	result := decode[struct {
		Result struct {
			Content           []struct{ Text string }
			StructuredContent json.RawMessage
			IsError           bool
		}
	}](r).Result
	if result.IsError || len(result.Content) == 0 {
		check(fmt.Errorf("a tool failed: %.1000s", r))
	}
	return result.Content[0].Text, result.StructuredContent
}

// listing holds the fields of results that the lines compare.
type listing struct {
	Chats    []chat
	Messages []said
	Meta     struct{ NextCursor string }
}

type chat struct {
	Name, LastMessage, Time string
	Unread                  int
}

type said struct{ ID, Author, Text string }

func (r toolReply) listing() listing {
	_, structured := r.parts()
	return decode[listing](structured)
}

func texts(messages []said) []string {
	all := make([]string, len(messages))
	for i, message := range messages {
		all[i] = message.Text
	}
	return all
}
