package compose

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Unformatted drops what a bubble does not show as it was typed: spacing, invisible
// characters, the marks of bold, lists and quotes, and the variant of an emoji.
func Unformatted(text string) string {
	bare := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Variation_Selector, unicode.Cf) || strings.ContainsRune("*_~`>-•", r) {
			return -1
		}
		return r
	}, norm.NFC.String(text))
	return cmp.Or(bare, text)
}

// looksLike reports whether a row could be this message.
func (o Outgoing) looksLike(row jsbundle.MessageRow) bool {
	message := row.Message
	if nullable.Value(message.Direction) != history.Outgoing || (o.File == "") != (message.Type == "text") {
		return false
	}
	if message.Filename != "" && Unformatted(message.Filename) != Unformatted(filepath.Base(o.File)) {
		return false
	}
	return showsText(nullable.Value(message.Text), o.typed(), row.Truncated)
}

// alikeSince returns the rows from a time on that look like the message, oldest
// first. rows is newest first.
func alikeSince(rows []jsbundle.MessageRow, since int64, message Outgoing) []jsbundle.MessageRow {
	var alike []jsbundle.MessageRow
	for _, row := range rows {
		if ts := row.Message.TS; ts != nil && *ts < since {
			break
		}
		if message.looksLike(row) {
			alike = append(alike, row)
		}
	}
	slices.Reverse(alike)
	return alike
}

// newRow finds the message among rows, newest first. It must stand after the
// baseline's last row or, where that is no guide, be one more of its kind.
func newRow(rows []jsbundle.MessageRow, baseline outbox.Baseline, message Outgoing) (jsbundle.MessageRow, bool) {
	skip, since := baseline.Alike, baseline.Since
	if last := slices.IndexFunc(rows, func(row jsbundle.MessageRow) bool { return history.Identity(row) == baseline.Last }); last >= 0 {
		rows, skip, since = rows[:last], 0, 0
	}
	if alike := alikeSince(rows, since, message); len(alike) > skip {
		return alike[skip], true
	}
	return jsbundle.MessageRow{}, false
}

// baseline describes the end of the chat before a send.
func (c *composition) baseline(ctx context.Context, message Outgoing) (outbox.Baseline, error) {
	s, err := c.parts.History.AtEnd(ctx)
	if err != nil || len(s.Rows()) == 0 {
		return outbox.Baseline{}, err
	}
	var baseline outbox.Baseline
	if !message.looksLike(s.Rows()[0]) {
		baseline.Last = history.Identity(s.Rows()[0])
	}
	if dated := slices.IndexFunc(s.Rows(), func(row jsbundle.MessageRow) bool { return row.Message.TS != nil }); dated >= 0 {
		baseline.Since = *s.Rows()[dated].Message.TS
	}
	if _, err := s.ScanSince(ctx, baseline.Since, ""); err != nil {
		return baseline, err
	}
	baseline.Alike = len(alikeSince(s.Rows(), baseline.Since, message))
	return baseline, nil
}

var errNotInChat = errors.New("no new row appeared")

const (
	// StatusPending is that of a message that still shows the clock.
	StatusPending = "pending"
	// TickWait is how long a new row may show the clock before that is the answer.
	TickWait = 3 * time.Second
)

// confirm waits for an attempt's row. It only looks, so it tries again after any
// trouble. errNotInChat means that the last look succeeded and did not find the row.
func (c *composition) confirm(ctx context.Context, message Outgoing, attempt outbox.Attempt, limit time.Duration) (receipt outbox.Receipt, err error) {
	var (
		trouble error
		foundAt time.Time
	)
	deadline := time.Now().Add(limit)
	err = wait.Until(ctx, max(limit, 0)+TickWait, "the message", func() (bool, error) {
		progress.Report(ctx, "Waiting for the message to appear in the chat", 0, 0)
		late := time.Now().After(deadline)
		if trouble != nil {
			if trouble = c.returnToChat(ctx); trouble != nil {
				return late, nil //nolint:nilerr // The last trouble is returned below.
			}
		}
		var found *outbox.Receipt
		if found, trouble = c.lookFor(ctx, message, attempt); trouble != nil {
			slog.Warn("could not look for the sent message", "error", trouble)
			return !foundAt.IsZero(), nil //nolint:nilerr // The last trouble is returned below.
		}
		if found != nil {
			receipt = *found
			foundAt = cmp.Or(foundAt, time.Now())
			return receipt.Status != StatusPending || time.Since(foundAt) > TickWait, nil
		}
		return late, nil
	})
	if !foundAt.IsZero() {
		return receipt, nil
	}
	return receipt, cmp.Or(wait.UnlessTimeout(err), trouble, errNotInChat)
}

func (c *composition) lookFor(ctx context.Context, message Outgoing, attempt outbox.Attempt) (*outbox.Receipt, error) {
	s, err := c.parts.History.AtEnd(ctx)
	if err != nil {
		return nil, err
	}
	reason, err := s.ScanSince(ctx, attempt.Baseline.Since, attempt.Baseline.Last)
	if err != nil {
		return nil, err
	}
	// A later send can look the same, as two pictures without a caption do.
	taken, err := c.parts.Outbox.SentAfter(attempt.At)
	if err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(slices.Clone(s.Rows()), func(row jsbundle.MessageRow) bool { return slices.Contains(taken, s.Record(row).ID) })
	row, found := newRow(rows, attempt.Baseline, message)
	if !found && reason == paging.Older {
		return nil, session.Moved("too many messages have arrived since to look through")
	}
	if !found && reason == paging.NoProgress {
		return nil, session.Moved("the messages since then did not all load")
	}
	if !found {
		return nil, nil
	}
	return &outbox.Receipt{
		MessageID: s.Record(row).ID, ChatID: cmp.Or(nullable.UnlessZero(c.chat.Record().ID), s.ChatID()), Status: cmp.Or(row.Message.Status, StatusPending), SentAt: attempt.At,
	}, nil
}
