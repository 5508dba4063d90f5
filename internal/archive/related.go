package archive

import (
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/match"
)

// related loads the stored messages that an offered one could be: those with
// its id or near its time. It also looks in the neighbouring days, since the
// zone may have changed.
func (w *Writer) related(slug string, offered []Record) ([]match.Stored, error) {
	ids := map[Day][]uint64{}
	minutes := make([]int64, len(offered))
	allTrusted := true
	for i := range offered {
		record := &offered[i]
		minutes[i], allTrusted = record.TS/60, allTrusted && record.TrustedID()
		day := DayOf(w.archive.Time(record.TS))
		ids[day] = append(ids[day], hashOf(record.MsgID))
	}
	slices.Sort(minutes)
	around := map[Day][]uint64{}
	for day, hashes := range ids {
		for _, near := range []Day{day.Add(-1), day, day.Add(1)} {
			around[near] = append(around[near], hashes...)
		}
	}
	var known []match.Stored
	for _, day := range slices.Sorted(maps.Keys(around)) {
		key := dayKey{slug, day}
		index, err := w.index(key)
		if err != nil {
			return nil, err
		}
		records, err := w.load(key, index, index.find(around[day], minutes, allTrusted))
		if err != nil {
			return nil, err
		}
		known = append(known, records...)
	}
	return known, nil
}

func (w *Writer) load(key dayKey, index *dayIndex, positions []int32) (_ []match.Stored, err error) {
	if len(positions) == 0 {
		return nil, nil
	}
	packed, err := unpack(w.archive.Days.path(key.slug, key.day, gzipSuffix))
	if err != nil {
		return nil, err
	}
	var plain *os.File
	if index.plain.Size > 0 {
		if plain, err = os.Open(w.archive.Days.path(key.slug, key.day, plainSuffix)); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, plain.Close()) }()
	}
	records := make([]match.Stored, len(positions))
	for i, position := range positions {
		entry := index.entries[position]
		text := make([]byte, entry.length)
		if entry.packed {
			copy(text, packed[min(entry.offset, int64(len(packed))):])
		} else if _, err := plain.ReadAt(text, entry.offset); err != nil {
			return nil, err
		}
		records[i] = match.Stored{Record: new(Record), Day: string(key.day)}
		if err := records[i].UnmarshalJSON(text); err != nil {
			return nil, err
		}
		if records[i].ID() == "" {
			records[i].LocalID = index.derived[position]
		}
	}
	return records, nil
}
