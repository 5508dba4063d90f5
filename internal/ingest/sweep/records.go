package sweep

import (
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
)

// collected is the part of a reading that can be archived.
type collected struct {
	records []archive.Record
	// since is the moment from which the records are complete. Zero is the chat's start.
	since time.Time
	// undated counts the messages that had to be left out.
	undated int
	// holes are the times around rows that the page itself could not draw.
	holes []coverage.Gap
}

// collect leaves out a minute that the reading may have cut: equal messages
// are told apart by counting them within their minute. A row gives a notice no
// time, and other words than the tap, so notices are left to the tap and to imports.
func collect(reading whatsapp.Reading, now time.Time) collected {
	var found collected
	var oldest, latest int64
	fromStart := reading.StoppedBy == paging.Top && !reading.MoreOnPhone
	for _, message := range reading.Messages {
		switch {
		case message.Type == "system":
		case message.TS != nil:
			if oldest == 0 {
				oldest = *message.TS / 60
			}
			latest = *message.TS
			for i := range found.holes {
				if end := time.Unix(latest+60, 0); end.Before(found.holes[i].To) {
					found.holes[i].To = end
				}
			}
			if reading.StoppedBy == paging.Top || *message.TS/60 != oldest {
				found.records = append(found.records, recordsOf(message, !reading.UnstableIDs)...)
			}
		case message.Type == "unknown" && oldest == 0:
			fromStart = false // Nothing says how old this hole is.
		case message.Type == "unknown":
			found.holes = append(found.holes, coverage.Gap{From: time.Unix(latest, 0), To: now, Reason: "WhatsApp could not show a message"})
		case oldest != 0 || reading.StoppedBy == paging.Top:
			found.undated++
		}
	}
	if !fromStart {
		found.since = time.Unix((oldest+1)*60, 0)
	}
	return found
}

// recordsOf gives each picture of an album a record.
func recordsOf(message whatsapp.Message, stableIDs bool) []archive.Record {
	record := archive.Record{
		TS: *message.TS, SenderName: nullable.Value(message.Author), Body: nullable.Value(message.Text),
		Filename: message.Filename, Forwarded: message.Forwarded, Edited: message.Edited,
		Reactions: make([]archive.Reaction, len(message.Reactions)),
	}
	// A page that moves ids between messages has none worth keeping.
	if stableIDs {
		record.MsgID = message.Handle
	}
	switch message.Type {
	case "text":
	case "deleted":
		record.Deleted, record.Body = true, ""
	default:
		record.Media = message.Type
	}
	if message.Direction != nil {
		record.FromMe = new(*message.Direction == "out")
	}
	if quote := message.ReplyTo; quote != nil && (quote.Author != nil || quote.Text != nil) {
		record.ReplyTo = &archive.Quote{SenderName: nullable.Value(quote.Author), Body: nullable.Value(quote.Text)}
	}
	// The page shows which emoji were chosen, but not by how many each.
	for i, emoji := range message.Reactions {
		record.Reactions[i] = archive.Reaction{Emoji: emoji, Count: 1}
	}
	records := []archive.Record{record}
	for range message.Album - 1 {
		records[0].MsgID = ""
		records = append(records, archive.Record{TS: record.TS, SenderName: record.SenderName, FromMe: record.FromMe, Media: record.Media})
	}
	return records
}
