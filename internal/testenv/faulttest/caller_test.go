package faulttest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"
)

// arguments are send_message's.
type arguments struct {
	Chat       string `json:"chat"`
	ChatRef    string `json:"chatRef,omitempty"`
	Text       string `json:"text"`
	ClearDraft bool   `json:"clearDraft,omitempty"`
	Key        string `json:"idempotencyKey,omitempty"`
}

// answer is a tool's result. Without OK and Error, the process died before it gave one.
type answer struct {
	OK, Duplicate            bool
	Error, Message           string
	MessageID, PreviousDraft string
	RetryAfterMs             int
	Detail                   struct {
		Candidates []struct{ ChatRef, LastMessage string }
	}
}

// errand is one message that the user wants sent.
type errand struct {
	arguments
	// to is the id of the chat that is meant, or "" when there is none.
	to string
	// agrees is the user's reply when asked whether a draft may be deleted.
	agrees bool
	// forgetful makes the first ok go astray, as when a client times out.
	forgetful bool
	// impatient takes a refusal as final.
	impatient bool
	// watch gives each try's watcher.
	watch func(try int, c *caller) func(moment)

	answer answer
}

func message(to, text string) *errand {
	return &errand{to: to, arguments: arguments{Chat: names[to], Text: text + " " + mark(to)}}
}

// caller is an agent. It runs `call` for each try, or keeps an MCP server.
type caller struct {
	*rig
	name    string
	overMCP bool
	wire    *wire

	process  atomic.Pointer[os.Process]
	server   *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

func (r *rig) newCaller(name string, overMCP bool) *caller {
	c := &caller{rig: r, name: name, overMCP: overMCP, wire: r.newWire()}
	r.Cleanup(c.stopServer)
	return c
}

func (c *caller) kill() {
	if err := c.process.Load().Kill(); !errors.Is(err, os.ErrProcessDone) {
		c.check(err)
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

// wait accepts only the ends that a failed call or our own kill explains.
func (c *caller) wait(command *exec.Cmd) {
	if err := command.Wait(); command.ProcessState.ExitCode() > 1 {
		c.Errorf("%s crashed: %v", c.name, err)
	}
}

func (c *caller) callOnce(encoded []byte) ([]byte, error) {
	var output bytes.Buffer
	command := c.command("call", "send_message", string(encoded))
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
	replies, err := c.server.StdoutPipe()
	if err != nil {
		return err
	}
	c.replies = bufio.NewReader(replies)
	if err := c.start(c.server); err != nil {
		return err
	}
	c.request("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"faulttest","version":"1"}}`)
	return nil
}

func (c *caller) stopServer() {
	if c.server != nil {
		c.check(c.requests.Close())
		c.wait(c.server)
		c.server = nil
	}
}

// request returns nil when the server has died.
func (c *caller) request(method, parameters string) (line []byte) {
	if c.server == nil {
		return nil
	}
	_, err := fmt.Fprintf(c.requests, `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`+"\n", method, parameters)
	if err == nil {
		line, err = c.replies.ReadBytes('\n')
	}
	if err != nil {
		c.stopServer()
		return nil
	}
	return line
}

func (c *caller) callServer(encoded []byte) ([]byte, error) {
	if c.server == nil {
		if err := c.startServer(); err != nil {
			return nil, err
		}
	}
	line := c.request("tools/call", fmt.Sprintf(`{"name":"send_message","arguments":%s}`, encoded))
	if line == nil {
		return nil, nil
	}
	var reply struct {
		Result struct{ StructuredContent json.RawMessage }
	}
	err := json.Unmarshal(line, &reply)
	return reply.Result.StructuredContent, err
}

func (c *caller) call(a arguments, watch func(moment)) (got answer) {
	encoded, err := json.Marshal(a)
	c.check(err)
	c.tell("%s calls %s", c.name, encoded)
	c.wire.begin(watch)
	call := c.callOnce
	if c.overMCP {
		call = c.callServer
	}
	output, err := call(encoded)
	c.check(err)
	c.wire.begin(nil)
	c.tell("%s gets %s", c.name, bytes.TrimSpace(output))
	if len(output) > 0 {
		c.check(json.Unmarshal(output, &got))
	}
	return got
}

const maxTries = 40

// run does what the tool's description and its errors tell an agent to do. When
// it gets no answer, it repeats the very same call.
func (c *caller) run(e *errand) {
	c.mutex.Lock()
	c.errands = append(c.errands, e)
	c.mutex.Unlock()
	for try := range maxTries {
		var watch func(moment)
		if e.watch != nil {
			watch = e.watch(try, c)
		}
		e.answer = c.call(e.arguments, watch)
		switch e.answer.Error {
		case "":
			if e.answer.OK && !e.forgetful {
				return
			}
			e.forgetful = e.forgetful && !e.answer.OK
		case "rate_limited":
			if e.impatient {
				return
			}
			time.Sleep(time.Duration(e.answer.RetryAfterMs) * time.Millisecond)
		case "invalid_argument":
			if !e.impatient {
				c.Errorf("%s was refused: %s", c.name, e.answer.Message)
			}
			return
		case "draft_conflict":
			if !e.agrees {
				return
			}
			e.ClearDraft = true
		case "chat_ambiguous":
			e.ChatRef = c.askWhich(e)
		case "chat_not_found":
			if e.to == "" {
				return
			}
		case "send_not_confirmed", "interrupted", "cdp_error", "window_busy", "input_not_found", "whatsapp_not_running", "not_logged_in":
		default:
			c.Errorf("%s got %s, which tells an agent to give up: %s", c.name, e.answer.Error, e.answer.Message)
		}
	}
	c.Errorf("%s gave up on %q after %d tries", c.name, e.Text, maxTries)
}

// askWhich is the user choosing a namesake by its row. Where a draft hides the
// row's last message, they open the chat, and are asked again.
func (c *caller) askWhich(e *errand) string {
	for _, candidate := range e.answer.Detail.Candidates {
		if strings.Contains(candidate.LastMessage, mark(e.to)) {
			return candidate.ChatRef
		}
	}
	if candidates := e.answer.Detail.Candidates; len(candidates) == 2 {
		other := map[string]string{luis: otherLuis, otherLuis: luis}[e.to]
		for i, candidate := range candidates {
			if strings.Contains(candidate.LastMessage, mark(other)) {
				return candidates[1-i].ChatRef
			}
		}
	}
	c.userOpens(e.to)
	return ""
}
