package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Millis is a duration written as whole milliseconds.
type Millis int64

const (
	minute Millis = 60_000
	day    Millis = 24 * 60 * minute
)

// Duration converts m.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

// Zone is a time zone by its IANA name, or Local.
type Zone struct{ *time.Location }

// UnmarshalText implements encoding.TextUnmarshaler. The library's own parser
// copies the Location, and a copy of time.Local acts as UTC.
func (z *Zone) UnmarshalText(text []byte) (err error) {
	z.Location, err = time.LoadLocation(string(text))
	return err
}

// Path is an absolute path. A leading ~ is expanded, because no shell reads
// an MCP client's configuration.
type Path string

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Path) UnmarshalText(text []byte) error {
	path := string(text)
	if path == "~" || strings.HasPrefix(path, "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		path = home + path[1:]
	}
	path, err := filepath.Abs(path)
	*p = Path(path)
	return err
}

// List is written with commas or, for entries that hold a comma, as a JSON array.
type List []string

// UnmarshalText implements encoding.TextUnmarshaler.
func (l *List) UnmarshalText(text []byte) error {
	written := strings.TrimSpace(string(text))
	entries := strings.Split(written, ",")
	// "[Work] Team" is a name, but ['Ana'] is a miswritten array and must be refused.
	if bare := strings.Join(strings.Fields(written), ""); strings.HasPrefix(bare, `["`) || strings.HasPrefix(bare, `['`) || bare == "[]" {
		entries = nil
		if err := json.Unmarshal([]byte(written), &entries); err != nil {
			return fmt.Errorf("not a JSON array of strings in double quotes: %w", err)
		}
	}
	for i, entry := range entries {
		entries[i] = strings.TrimSpace(entry)
	}
	*l = slices.DeleteFunc(entries, func(entry string) bool { return entry == "" })
	if len(*l) == 0 {
		// An allow list with nothing in it would allow everything.
		return errors.New("the list has no entry: name one, or unset the variable")
	}
	return nil
}

// Paths is written as a List.
type Paths []Path

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Paths) UnmarshalText(text []byte) error {
	var entries List
	if err := entries.UnmarshalText(text); err != nil {
		return err
	}
	*p = make(Paths, len(entries))
	for i, entry := range entries {
		if err := (*p)[i].UnmarshalText([]byte(entry)); err != nil {
			return err
		}
	}
	return nil
}
