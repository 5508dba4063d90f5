// Package archive stores messages as one NDJSON file for each group and day,
// and reads them back. docs/archive.md describes the files.
//
// Readers take no lock. Writers in any number of processes take turns.
package archive

import (
	"path/filepath"
	"sync"
	"time"
)

// formatVersion is the version of the files that this package reads and writes.
const formatVersion = 1

const (
	// CacheFolder holds locks and derived data. It can be deleted while
	// nothing runs, and is not backed up.
	CacheFolder   = ".cache"
	captureFolder = ".capture"
)

// Options say where an archive is and how it behaves.
type Options struct {
	Dir string
	// Zone is where a day begins. The default is the system's zone.
	Zone *time.Location
	// HideDeleted drops the messages that their senders deleted from every read.
	HideDeleted bool
	Selection   Selection
	// Now is the clock. The default is time.Now.
	Now func() time.Time
}

// Archive is a folder of groups. It is safe for concurrent use.
type Archive struct {
	options Options

	mutex  sync.Mutex
	groups map[string]cachedGroup
	gaps   cachedGaps
}

// Open touches no file. A folder that does not exist reads as an empty archive.
func Open(options Options) *Archive {
	if options.Zone == nil {
		options.Zone = time.Local
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Archive{options: options, groups: map[string]cachedGroup{}}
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

func (a *Archive) path(parts ...string) string {
	return filepath.Join(a.options.Dir, filepath.Join(parts...))
}
