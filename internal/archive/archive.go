// Package archive stores messages as one NDJSON file for each group and day,
// and reads them back. docs/archive.md describes the files.
//
// Archive.Groups knows which chat is in which folder, Archive.Days reads and
// rotates the day files, a Writer appends to them and a Watcher reports changes.
// Archive.Files holds the attachments.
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
	// Extra is what only some kinds of message have.
	Extra = record.Extra
	// File is an attachment.
	File = record.File
	// FileState says whether the archive has an attachment, or why not.
	FileState = record.FileState
	// Transcript is what a model heard in a sound.
	Transcript = record.Transcript
	// Poll is a poll's options.
	Poll = record.Poll
	// PollOption is one answer and its votes.
	PollOption = record.PollOption
	// Event is an invitation.
	Event = record.Event
	// Location is a place.
	Location = record.Location
	// Contact is a shared contact card.
	Contact = record.Contact
	// Person is someone whom a message names.
	Person = record.Person
	// Notice is the meaning of a notice.
	Notice = record.Notice
	// NoticeKind is what a notice tells of.
	NoticeKind = record.NoticeKind
)

// Package record declares and describes these values.
const (
	SourceTap    = record.Tap
	SourceSweep  = record.Sweep
	SourceImport = record.Import
	MediaUnknown = record.MediaUnknown

	FileKept     = record.FileKept
	FileMissing  = record.FileMissing
	FileExpired  = record.FileExpired
	FileTooLarge = record.FileTooLarge
	FileViewOnce = record.FileViewOnce

	NoticeJoined  = record.NoticeJoined
	NoticeAdded   = record.NoticeAdded
	NoticeLeft    = record.NoticeLeft
	NoticeRemoved = record.NoticeRemoved
	NoticeCreated = record.NoticeCreated
	NoticeRenamed = record.NoticeRenamed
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
	Files  *Files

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
	groups := &Groups{options: options, days: days, cache: map[string]cachedGroup{}}
	return &Archive{Groups: groups, Days: days, Files: &Files{dir: options.Dir}, options: options}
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
