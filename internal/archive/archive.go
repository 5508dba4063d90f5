// Package archive stores messages as one NDJSON file for each group and day,
// and reads them back. docs/archive.md describes the files.
//
// Archive.Groups knows which chat is in which folder, Archive.Days reads and
// rotates the day files, a Writer appends to them and a Watcher reports changes.
//
// Readers take no lock. Writers in any number of processes take turns.
package archive

import (
	"path/filepath"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// CacheFolder holds locks and derived data. It can be deleted while nothing
// runs, and is not backed up.
const CacheFolder = disk.CacheFolder

type (
	// Record is one message.
	Record = record.Record
	// Quote is the message that a reply answers.
	Quote = record.Quote
	// Reaction is an emoji and its count.
	Reaction = record.Reaction
	// Source says how a line came into the archive.
	Source = record.Source
)

// Package record declares and describes these values.
const (
	SourceTap    = record.Tap
	SourceSweep  = record.Sweep
	SourceImport = record.Import
	MediaUnknown = record.MediaUnknown
)

// Options say where an archive is and how it behaves.
type Options struct {
	Dir string
	// Zone is where a day begins. The default is the system's zone.
	Zone *time.Location
	// HideDeleted drops the messages that their senders deleted from every read.
	HideDeleted bool
	Selection   Selection
	// AllNames makes a folder without group.json known by the names in all its
	// days, not only the newest. A chat may be denied by a former name.
	AllNames bool
	// Now is the clock. The default is time.Now.
	Now func() time.Time
}

func (o Options) path(parts ...string) string { return filepath.Join(o.Dir, filepath.Join(parts...)) }

// Archive is a folder of groups. It is safe for concurrent use.
type Archive struct {
	Groups *Groups
	Days   *Days

	options Options
}

// Open touches no file. A folder that does not exist reads as an empty archive.
func Open(options Options) *Archive {
	if options.Zone == nil {
		options.Zone = time.Local
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	days := &Days{options: options}
	return &Archive{Groups: &Groups{options: options, days: days, cache: map[string]cachedGroup{}}, Days: days, options: options}
}

// Dir is the archive's folder.
func (a *Archive) Dir() string { return a.options.Dir }

// Zone is where a day begins.
func (a *Archive) Zone() *time.Location { return a.options.Zone }

// HidesDeleted reports whether reads drop deleted messages. Data derived
// under the other setting is stale.
func (a *Archive) HidesDeleted() bool { return a.options.HideDeleted }

// Now is the current time in the archive's zone.
func (a *Archive) Now() time.Time { return a.options.Now().In(a.options.Zone) }

// Today is the current day in the archive's zone.
func (a *Archive) Today() Day { return DayOf(a.Now()) }

// Time converts Unix seconds to the archive's zone.
func (a *Archive) Time(ts int64) time.Time { return time.Unix(ts, 0).In(a.options.Zone) }

// Path joins parts to the archive's folder.
func (a *Archive) Path(parts ...string) string { return a.options.path(parts...) }
