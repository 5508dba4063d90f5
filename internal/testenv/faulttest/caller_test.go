package faulttest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
)

// arguments are those of any tool.
type arguments struct {
	Chat           string   `json:"chat,omitempty"`
	ChatRef        string   `json:"chatRef,omitempty"`
	Text           string   `json:"text,omitempty"`
	Path           string   `json:"path,omitempty"`
	Caption        string   `json:"caption,omitempty"`
	ReplyTo        string   `json:"replyTo,omitempty"`
	MessageID      string   `json:"messageId,omitempty"`
	Emoji          *string  `json:"emoji,omitempty"`
	To             string   `json:"to,omitempty"`
	Query          string   `json:"query,omitempty"`
	TimeoutSeconds int      `json:"timeoutSeconds,omitempty"`
	Mentions       []string `json:"mentions,omitempty"`
	Archived       *bool    `json:"archived,omitempty"`
	Pinned         *bool    `json:"pinned,omitempty"`
	Muted          *bool    `json:"muted,omitempty"`
	ClearDraft     bool     `json:"clearDraft,omitempty"`
	Key            string   `json:"idempotencyKey,omitempty"`
}

// answer is a tool's result. Without OK and Error, the caller never got one.
type answer struct {
	OK, Duplicate                  bool
	Error, Message                 string
	MessageID, PreviousDraft, Path string
	RetryAfterMs                   int
	Detail                         struct {
		Candidates []struct{ ChatRef, LastMessage string }
		Draft      string
		Uncertain  bool
	}
}

// caller is an agent. It runs `call` for each try, or keeps an MCP server.
type caller struct {
	*rig
	name    string
	overMCP bool
	wire    *wire
	process atomic.Pointer[os.Process]
	// cancelCall is the function that ends the wait for the current MCP call.
	cancelCall atomic.Pointer[context.CancelFunc]

	server   *exec.Cmd
	requests io.WriteCloser
	replies  chan reply
	lastID   int
}

type reply struct {
	ID     int
	Result json.RawMessage
}

func (r *rig) newCaller(name string, overMCP bool) *caller {
	c := &caller{rig: r, name: name, overMCP: overMCP, wire: r.newWire()}
	r.Cleanup(c.stopServer)
	return c
}

func (c *caller) signal(signal os.Signal) {
	if err := c.process.Load().Signal(signal); !errors.Is(err, os.ErrProcessDone) {
		c.check(err)
	}
}

func (c *caller) kill() { c.signal(os.Kill) }

// cancel is a client that gives up on its call, or Ctrl-C on the command line.
func (c *caller) cancel() {
	if c.overMCP {
		(*c.cancelCall.Load())()
	} else {
		c.signal(os.Interrupt)
	}
}

// Write puts the process's log into the story.
func (c *caller) Write(line []byte) (int, error) {
	c.tell("%s logs %s", c.name, bytes.TrimSpace(line))
	return len(line), nil
}

func (c *caller) command(arguments ...string) *exec.Cmd {
	command := exec.CommandContext(context.WithoutCancel(c.Context()), c.binary, arguments...)
	command.Env, command.Stderr = c.environment(c.wire.port), c
	return command
}

func (c *caller) start(command *exec.Cmd) error {
	err := command.Start()
	c.process.Store(command.Process)
	return err
}

// wait accepts only the ends that a failed call or our own signal explains.
func (c *caller) wait(command *exec.Cmd) {
	if err := command.Wait(); command.ProcessState.ExitCode() > 1 {
		c.Errorf("%s crashed: %v", c.name, err)
	}
}

func (c *caller) callOnce(tool string, encoded []byte) ([]byte, error) {
	var output bytes.Buffer
	command := c.command("call", tool, string(encoded))
	command.Stdout = &output
	if err := c.start(command); err != nil {
		return nil, err
	}
	c.wait(command)
	return output.Bytes(), nil
}

func (c *caller) startServer() (err error) {
	c.server = c.command("serve")
	if c.requests, err = c.server.StdinPipe(); err != nil {
		return err
	}
	output, err := c.server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := c.start(c.server); err != nil {
		return err
	}
	replies := make(chan reply, maxTries)
	c.replies = replies
	go func() {
		defer close(replies)
		for decoder := json.NewDecoder(output); ; {
			var next reply
			// The output of a killed server can end anywhere.
			if decoder.Decode(&next) != nil {
				return
			}
			replies <- next
		}
	}()
	c.request(context.Background(), "initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"faulttest","version":"1"}}`)
	return nil
}

func (c *caller) stopServer() {
	if c.server != nil {
		c.check(c.requests.Close())
		c.wait(c.server)
		c.server = nil
	}
}

// request returns nil when the server has died or ctx has ended. It then cancels the request, and ignores its reply.
func (c *caller) request(ctx context.Context, method, parameters string) []byte {
	if c.server == nil {
		return nil
	}
	c.lastID++
	_, err := fmt.Fprintf(c.requests, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", c.lastID, method, parameters)
	for alive := err == nil; alive; {
		var got reply
		select {
		case got, alive = <-c.replies:
			if got.ID == c.lastID {
				return got.Result
			}
		case <-ctx.Done():
			_, err := fmt.Fprintf(c.requests, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`+"\n", c.lastID)
			if alive = false; err == nil {
				return nil
			}
		}
	}
	c.stopServer()
	return nil
}

func (c *caller) callServer(tool string, encoded []byte) ([]byte, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	c.cancelCall.Store(&cancel)
	if c.server == nil {
		if err := c.startServer(); err != nil {
			return nil, err
		}
	}
	result := c.request(ctx, "tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, encoded))
	if result == nil {
		return nil, nil
	}
	var called struct{ StructuredContent json.RawMessage }
	err := json.Unmarshal(result, &called)
	return called.StructuredContent, err
}

func (c *caller) call(tool string, a arguments, watch func(moment)) (got answer) {
	encoded, err := json.Marshal(a)
	c.check(err)
	c.tell("%s calls %s %s", c.name, tool, encoded)
	c.wire.begin(watch)
	call := c.callOnce
	if c.overMCP {
		call = c.callServer
	}
	output, err := call(tool, encoded)
	c.check(err)
	c.wire.begin(nil)
	c.tell("%s gets %.500s", c.name, bytes.Join(bytes.Fields(output), []byte(" ")))
	if len(output) > 0 {
		c.check(json.Unmarshal(output, &got))
	}
	return got
}
