// Package sweep fills the archive by scrolling through a chat in the window.
// Unlike the tap it opens the chat, which marks it read.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
)

// Sweeper reads groups back from their newest message.
type Sweeper struct {
	Window  *whatsapp.Client
	Archive *archive.Archive
	// Since is how far back to read. The default is a group's oldest gap, else
	// its last archived message, else its start.
	Since time.Time
	// Limit is the most messages to read in one group.
	Limit int
}

// Report is what one group's sweep did.
type Report struct {
	Group string `json:"group"`
	Slug  string `json:"slug,omitempty"`
	Read  int    `json:"read"`
	archive.Result
	// Since is the moment from which the group is now complete. Zero is its start.
	Since     time.Time     `json:"since,omitzero"`
	StoppedBy paging.Reason `json:"stoppedBy,omitempty"`
	// MoreOnPhone is set when older messages are only on the phone.
	MoreOnPhone bool `json:"moreOnPhone,omitempty"`
	GapsLeft    int  `json:"gapsLeft"`
}

// Sweep reads one group. A page that is not understood is an error, and makes
// the archive's status fail.
func (s Sweeper) Sweep(ctx context.Context, group archive.Group) (Report, error) {
	report, err := s.sweep(ctx, group)
	report.Group = cmp.Or(report.Group, group.Name)
	if failure.KeyOf(err) == failure.SelectorsOutdated {
		err = errors.Join(err, coverage.RecordSweepFailure(ctx, s.Archive, err.Error()))
	}
	return report, err
}

// EndsAll reports whether the next group would fail with the same error.
// Opening it would then only mark it read.
func EndsAll(err error) bool {
	ownFaults := []failure.Key{failure.ChatNotFound, failure.ChatAmbiguous, failure.NotAllowed, failure.WindowBusy}
	_, own := errors.AsType[chatError](err)
	return err != nil && !own && !slices.Contains(ownFaults, failure.KeyOf(err))
}

// chatError is an error that may concern only one chat, whatever its key.
type chatError struct{ error }

func (e chatError) Unwrap() error { return e.error }

func (s Sweeper) sweep(ctx context.Context, group archive.Group) (Report, error) {
	last, _, err := s.Archive.Days.LastMessage(group)
	if err != nil {
		return Report{}, err
	}
	goal, err := s.goal(group, last)
	if err != nil {
		return Report{}, err
	}
	began := s.Archive.Time(s.Archive.Now().Unix())
	chat, reading, err := s.read(ctx, group, last, goal)
	if err != nil {
		return Report{}, err
	}
	found := collect(reading, began)
	if err := checkReading(group, reading, found); err != nil {
		return Report{}, chatError{err}
	}
	if chat.Slug == "" {
		chat.Name, chat.ID = reading.Chat, nullable.Value(reading.ChatID)
		if err := s.checkFormerName(chat, reading); err != nil {
			return Report{}, err
		}
	}
	report := Report{Group: reading.Chat, Read: len(found.records), StoppedBy: reading.StoppedBy, MoreOnPhone: reading.MoreOnPhone}
	if report.Result, err = s.Archive.NewWriter().Append(ctx, archive.Batch{Chat: chat, Source: archive.SourceSweep, Records: found.records}); err != nil {
		return report, err
	}
	if found.undated > 0 {
		return report, chatError{failure.New(failure.SelectorsOutdated,
			"%d messages of %q show no date that is understood, so they were left out and its gaps stay. Run `whatsapp-mcp verify`.", found.undated, reading.Chat)}
	}
	if !found.since.IsZero() {
		report.Since = found.since.In(s.Archive.Zone())
	}
	stored, exists, err := s.Archive.Groups.Find(chat)
	if err != nil || !exists {
		return report, err
	}
	report.Slug = stored.Slug
	if report.GapsLeft, err = s.settleGaps(ctx, stored, last, archive.Period{Since: found.since, Until: began}, found.holes); err != nil {
		return report, err
	}
	if reading.StoppedBy == paging.NoProgress {
		return report, failure.New(failure.WindowBusy, "WhatsApp stopped loading the older messages of %q. What was read is stored; try again.", reading.Chat)
	}
	return report, nil
}

// goal is the time at which reading can stop. It is nil for the chat's start.
func (s Sweeper) goal(group archive.Group, last archive.Record) (*int64, error) {
	known, err := coverage.Of(s.Archive, archive.Period{}, group)
	since, gaps := last.TS, coverage.Fillable(known.Gaps)
	switch {
	case err != nil:
		return nil, err
	case !s.Since.IsZero():
		since = s.Since.Unix()
	case group.Slug != "" && len(gaps) > 0:
		since = gaps[0].From.Unix()
	case since == 0:
		return nil, nil
	}
	return new(since/60*60 - 1), nil
}

// read returns a chat's messages, once it is sure that the archive takes that kind of chat.
func (s Sweeper) read(ctx context.Context, group archive.Group, last archive.Record, goal *int64) (chat archive.Chat, reading whatsapp.Reading, _ error) {
	stored, err := s.storedKind(group)
	if err == nil {
		err = s.admit(group, stored)
	}
	if err != nil {
		return chat, reading, err
	}
	if status := s.Window.Status(ctx); status.Offline {
		return chat, reading, failure.New(failure.WindowBusy, "WhatsApp has no connection, so its chats may lack their newest messages. Try again when it is online.")
	}
	chat = chatOf(group, archive.KindUnknown)
	if stored == archive.KindUnknown {
		kind, err := s.kindInWindow(ctx, group, last, stored)
		if err != nil {
			return chat, reading, err
		}
		chat = chatOf(group, kind)
	}
	err = s.withAddress(group, last, func(address whatsapp.Address) (err error) {
		reading, err = s.Window.Read(ctx, address, s.Limit, goal)
		return err
	})
	// Without a message in common, this may be a person who is called like the group.
	if err == nil && stored != archive.KindUnknown && !holds(reading, last) {
		_, err = s.kindInWindow(ctx, group, last, stored)
	}
	return chat, reading, err
}

// withAddress calls use with the chat's name. If several chats have that name,
// it adds a message that the archive has of this one.
func (s Sweeper) withAddress(group archive.Group, last archive.Record, use func(whatsapp.Address) error) error {
	groups, err := s.Archive.Groups.List()
	if err != nil {
		return err
	}
	if group.Slug == "" || len(called(group.Name, groups)) < 2 {
		if err := use(whatsapp.Address{Name: group.Name}); failure.KeyOf(err) != failure.ChatAmbiguous {
			return err
		}
	}
	if last.MsgID == "" {
		return failure.New(failure.ChatAmbiguous,
			"Several chats are called %q, and the archive has no message id to tell them apart by. Rename one, or let `archive run` store a message of it first.", group.Name)
	}
	return use(whatsapp.Address{Name: group.Name, Holding: last.MsgID})
}

// settleGaps closes the gaps that the sweep covers, except its holes. If the sweep did not reach
// the last archived message and no tap has ever run, the time between is a new gap.
func (s Sweeper) settleGaps(ctx context.Context, group archive.Group, last archive.Record, covered archive.Period, holes []coverage.Gap) (left int, _ error) {
	health, err := coverage.HealthOf(s.Archive)
	if err != nil {
		return 0, err
	}
	if last.TS != 0 && health.State == coverage.StateNeverRun {
		unreached := coverage.Gap{From: s.Archive.Time(last.TS), To: covered.Since, Reason: "a sweep did not reach this far back"}
		if err := coverage.RecordGap(ctx, s.Archive, group.Slug, unreached); err != nil {
			return 0, err
		}
	}
	if err := coverage.RecordSweep(ctx, s.Archive, group.Slug, covered); err != nil {
		return 0, err
	}
	for _, hole := range holes {
		if err := coverage.RecordGap(ctx, s.Archive, group.Slug, hole); err != nil {
			return 0, err
		}
	}
	known, err := coverage.Of(s.Archive, archive.Period{}, group)
	return len(slices.DeleteFunc(coverage.Fillable(known.Gaps), func(gap coverage.Gap) bool { return gap.Open && !gap.From.Before(covered.Until) })), err
}
