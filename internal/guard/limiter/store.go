package limiter

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const formatVersion = 1

// The state is kept twice, so that damage to one file costs nothing.
var copies = [...]string{"limiter.json", "limiter.copy.json"}

// state is the last 24 hours, with ages as they were at Clock.
type state struct {
	Clock timestamp `json:"clock"`
	Sends []send    `json:"sends"`
	// Hold is what is left of the pause that follows the loss of both copies.
	Hold time.Duration `json:"holdNs,omitempty"`
}

// envelope is the stored form. Its checksum catches damage that still parses as JSON.
type envelope struct {
	Version  int             `json:"version"`
	Checksum string          `json:"checksum"`
	State    json.RawMessage `json:"state"`
}

func (s *state) advance(now timestamp) {
	elapsed := min(now.since(s.Clock), 2*day) // The cap prevents an overflow.
	for i := range s.Sends {
		s.Sends[i].Age += elapsed
	}
	s.Sends = slices.DeleteFunc(s.Sends, func(past send) bool { return past.Age >= day })
	s.Hold = max(0, s.Hold-elapsed)
	s.Clock = now
}

var errDamaged = errors.New("damaged")

// load returns the state as of now, and whether it must be saved even if
// nothing is sent: a repair, or a new boot to count from.
func load(dir string, now timestamp) (loaded state, stale bool, err error) {
	damaged := false
	for i, name := range copies {
		path := filepath.Join(dir, name)
		loaded, err := readState(path)
		switch {
		case err == nil:
			stale := i > 0 || !now.sameBoot(loaded.Clock)
			loaded.advance(now)
			return loaded, stale, nil
		case errors.Is(err, errDamaged):
			slog.Warn("the send limiter's state is damaged", "file", path)
			damaged = true
		case !errors.Is(err, fs.ErrNotExist):
			return state{}, false, err
		}
	}
	if damaged {
		// The lost record may have held a whole day's budget.
		return state{Clock: now, Hold: day}, true, nil
	}
	return state{Clock: now}, false, nil
}

func readState(path string) (state, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return state{}, err
	}
	var stored envelope
	err = json.Unmarshal(content, &stored)
	if stored.Version > formatVersion {
		return state{}, fmt.Errorf("%s has format version %d and this whatsapp-mcp knows %d: upgrade it", path, stored.Version, formatVersion)
	}
	var loaded state
	if err != nil || stored.Checksum != hash(string(stored.State)) || json.Unmarshal(stored.State, &loaded) != nil {
		return state{}, errDamaged
	}
	return loaded, nil
}

func save(dir string, current state) error {
	encoded, err := json.Marshal(current)
	if err != nil {
		return err
	}
	content, err := json.Marshal(envelope{Version: formatVersion, Checksum: hash(string(encoded)), State: encoded})
	if err != nil {
		return err
	}
	for _, name := range copies {
		if err := durable.ReplaceLocked(filepath.Join(dir, name), content); err != nil {
			return err
		}
	}
	return nil
}
