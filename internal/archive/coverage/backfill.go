package coverage

import (
	"cmp"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const backfillFile = "backfill.json"

// The reasons of the gaps that the backfill itself tells of.
const (
	// NotOnDevice is the part of a chat's first day before the oldest message that WhatsApp has here.
	NotOnDevice   = "this device has no older messages; an export from the phone may"
	notBackfilled = "the backfill has not reached this time yet"
)

// Backfill is how far the page's database has been copied. Only the holder of the Capture saves it.
type Backfill struct {
	disk.Versioned
	// Media is the kinds of file that were asked for while the histories were read.
	Media []string `json:"media,omitempty"`
	// Problem is the last reason for which a chat could not be read or stored.
	Problem string `json:"problem,omitempty"`
	// Chats is by the page's id, of which a person can have two.
	Chats map[string]*ChatBackfill `json:"chats"`
}

// ChatBackfill is the work left in one chat.
type ChatBackfill struct {
	// ChatID is the id that the archive knows.
	ChatID string `json:"chatId"`
	// ArchivedFrom is the start of the chat's first archived day when the backfill began, or 0.
	ArchivedFrom int64 `json:"archivedFrom,omitempty"`
	// History goes back to the device's oldest message. Once it is AtTop, its Until is that message's time.
	History Walk `json:"history"`
	AtTop   bool `json:"atTop,omitempty"`
	// CatchUps fill later gaps, the newest last.
	CatchUps []Walk `json:"catchUps,omitempty"`
}

// Walk is a reading from a chat's newest message backwards. Times are Unix seconds.
type Walk struct {
	// Since and Until bound what is still to be read.
	Since int64 `json:"since,omitempty"`
	Until int64 `json:"until"`
	// Key and TS are those of the last message that was stored. They are empty before the first page.
	Key string `json:"key,omitempty"`
	TS  int64  `json:"ts,omitempty"`
}

// Pending reports whether anything is left to read.
func (c *ChatBackfill) Pending() bool { return !c.AtTop || len(c.CatchUps) > 0 }

// LoadBackfill returns an empty state for an archive that has had no backfill.
func LoadBackfill(a *archive.Archive) (*Backfill, error) {
	state := &Backfill{Versioned: disk.Current, Chats: map[string]*ChatBackfill{}}
	return state, disk.Load(a.Path(disk.CaptureFolder, backfillFile), state)
}

// Save replaces the stored state.
func (b *Backfill) Save(a *archive.Archive) error {
	return disk.Save(a.Path(disk.CaptureFolder, backfillFile), b)
}

// unread returns, by the archive's id, the chats whose history is half read, or is about to be read.
// If the backfill does not start, a chat's first day is as true as without one.
func (b *Backfill) unread(capture Health) map[string][]*ChatBackfill {
	chats := map[string][]*ChatBackfill{}
	for _, chat := range b.Chats {
		if !chat.AtTop && (chat.History.Key != "" || b.Problem == "" && capture.State == StateCapturing) {
			chats[chat.ChatID] = append(chats[chat.ChatID], chat)
		}
	}
	return chats
}

// unreadGap keeps groups that are half read from passing for complete since the first day of any of them.
func (s Snapshot) unreadGap(first archive.Day, groups []archive.Group) (_ Gap, found bool) {
	zone, until := s.now.Location(), int64(0)
	for _, group := range groups {
		for _, id := range group.ChatIDs {
			for _, chat := range s.unread[id] {
				end := min(chat.History.Until, cmp.Or(chat.ArchivedFrom, chat.History.Until))
				// An import or a sweep has gone further back than the backfill.
				if group.First != "" && group.First < archive.DayOf(time.Unix(chat.History.TS, 0).In(zone)) {
					end = min(end, group.First.Start(zone).Unix())
				}
				until = max(until, end)
			}
		}
	}
	if first == "" || until == 0 {
		return Gap{}, false
	}
	gap := Gap{From: first.Start(zone), To: time.Unix(until, 0).In(zone), Reason: notBackfilled}
	return gap, gap.From.Before(gap.To)
}

// Fillable leaves out the gap that the backfill is about to close by itself.
func Fillable(gaps []Gap) []Gap {
	return slices.DeleteFunc(slices.Clone(gaps), func(gap Gap) bool { return gap.Reason == notBackfilled })
}

// Backlog is what a running tap has left to do besides listening.
type Backlog struct {
	ChatsLeft int `json:"chatsLeft"`
	FilesLeft int `json:"filesLeft"`
	// Problem says why the backfill does not get on.
	Problem string `json:"problem,omitempty"`
}

// BacklogOf counts it.
func BacklogOf(a *archive.Archive) (Backlog, error) {
	state, err := LoadBackfill(a)
	if err != nil {
		return Backlog{}, err
	}
	backlog := Backlog{Problem: state.Problem}
	for _, chat := range state.Chats {
		if chat.Pending() {
			backlog.ChatsLeft++
		}
	}
	lots, err := FileQueue{a}.Lots()
	for _, lot := range lots {
		backlog.FilesLeft += lot.Count
	}
	return backlog, err
}
