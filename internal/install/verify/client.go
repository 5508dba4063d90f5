package verify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const (
	// answerWait allows for scrolling through a long list while another call has the window.
	answerWait = 3 * time.Minute
	exitWait   = 20 * time.Second
)

var errSilent = errors.New("the server gave no answer")

// server is a spawned MCP server, asked one thing at a time. A client library
// would add its start-up to every run of the binary.
type server struct {
	process *exec.Cmd
	input   io.WriteCloser
	output  *json.Decoder
	log     bytes.Buffer
	lastID  int
}

func startServer(executable string, environment []string) (_ *server, err error) {
	s := &server{process: exec.Command(executable, "serve")}
	s.process.Env, s.process.Stderr, s.process.WaitDelay = environment, &s.log, exitWait
	if s.input, err = s.process.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := s.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s.output = json.NewDecoder(output)
	return s, s.process.Start()
}

func (s *server) write(message map[string]any) error {
	message["jsonrpc"] = "2.0"
	if err := json.NewEncoder(s.input).Encode(message); err != nil {
		return fmt.Errorf("%w: %w", errSilent, err)
	}
	return nil
}

// request must not be called again after errSilent.
func (s *server) request(ctx context.Context, method string, params, result any) error {
	s.lastID++
	if err := s.write(map[string]any{"id": s.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	type outcome struct {
		result json.RawMessage
		err    error
	}
	answered := make(chan outcome, 1)
	go func() {
		result, err := s.readAnswer()
		answered <- outcome{result, err}
	}()
	select {
	case answer := <-answered:
		if answer.err != nil {
			return answer.err
		}
		return json.Unmarshal(answer.result, result)
	case <-ctx.Done():
		return fmt.Errorf("%w: %w", errSilent, ctx.Err())
	case <-time.After(answerWait):
		return fmt.Errorf("%w within %s", errSilent, answerWait)
	}
}

// readAnswer passes over notifications.
func (s *server) readAnswer() (json.RawMessage, error) {
	for {
		var message struct {
			ID     int
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		switch err := s.output.Decode(&message); {
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("%w: it ended", errSilent)
		case err != nil:
			return nil, fmt.Errorf("%w: its output is not MCP: %w", errSilent, err)
		case message.Error != nil:
			return nil, fmt.Errorf("the server refused: %s", message.Error.Message)
		case message.ID == s.lastID:
			return message.Result, nil
		}
	}
}

// stop ends the server by SIGTERM or else by the end of its input, and kills one that stays.
func (s *server) stop(bySignal bool) error {
	var asked error
	if bySignal {
		asked = s.process.Process.Signal(syscall.SIGTERM)
	} else {
		asked = s.input.Close()
	}
	ended := make(chan error, 1)
	go func() { ended <- s.process.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("the server ended with %w. Its log: %q", err, strings.TrimSpace(s.log.String()))
		}
		if errors.Is(asked, os.ErrProcessDone) {
			return errors.New("the server had already ended")
		}
		return asked
	case <-time.After(exitWait):
		return errors.Join(fmt.Errorf("the server still ran after %s, and was killed", exitWait), s.process.Process.Kill())
	}
}
