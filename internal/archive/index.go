package archive

import (
	"cmp"
	"errors"
	"hash/maphash"
	"maps"
	"os"
	"slices"
)

// The most that a Writer remembers between batches: about 60 bytes a message.
const (
	maxIndexedMessages = 150_000
	maxIndexedDays     = 1024
)

// place is where a line is, in the plain file or the unpacked gzipped one.
type place struct {
	offset int64
	length int32
	packed bool
}

// indexEntry locates the latest revision of a message.
type indexEntry struct {
	place
	ts   int64
	rev  int32
	firm bool
}

// dayIndex lets a Writer read only those lines of a day that a batch concerns.
type dayIndex struct {
	plain, packed stamp
	entries       []indexEntry
	// byID finds entries by the hash of their Record.ID.
	byID map[uint64]int32
	// byMsgID finds the entries that have a MsgID beside their LocalID.
	byMsgID map[uint64][]int32
	// derived holds the ids of lines that were written without any.
	derived map[int32]string
	used    int64
}

var indexSeed = maphash.MakeSeed()

func hashOf(id string) uint64 { return maphash.String(indexSeed, id) }

func (x *dayIndex) add(record *Record, at place) {
	entry := indexEntry{at, record.TS, int32(record.Rev), record.firm()}
	position, seen := x.byID[hashOf(record.ID())]
	if !seen {
		position = int32(len(x.entries))
		x.byID[hashOf(record.ID())] = position
		x.entries = append(x.entries, entry)
	} else if entry.rev >= x.entries[position].rev {
		x.entries[position] = entry
	}
	if record.LocalID != "" && record.MsgID != "" {
		if key := hashOf(record.MsgID); !slices.Contains(x.byMsgID[key], position) {
			x.byMsgID[key] = append(x.byMsgID[key], position)
		}
	} else if record.MsgID == "" && record.Source != SourceImport {
		x.derived[position] = record.LocalID
	}
}

type indexCache struct {
	days  map[dayKey]*dayIndex
	clock int64
}

// trim forgets the days used longest ago.
func (c *indexCache) trim() {
	messages := 0
	for _, index := range c.days {
		messages += len(index.entries)
	}
	if messages <= maxIndexedMessages && len(c.days) <= maxIndexedDays {
		return
	}
	keys := slices.SortedFunc(maps.Keys(c.days), func(a, b dayKey) int { return cmp.Compare(c.days[a].used, c.days[b].used) })
	const inUse = 3 // A day and its neighbours stay, however large.
	for _, key := range keys[:max(0, len(keys)-inUse)] {
		if messages <= maxIndexedMessages*3/4 && len(c.days) <= maxIndexedDays*3/4 {
			return
		}
		messages -= len(c.days[key].entries)
		delete(c.days, key)
	}
}

// index returns a day's index, read anew if anyone else changed the files.
func (w *Writer) index(key dayKey) (*dayIndex, error) {
	plain, packed, err := w.archive.dayStamps(key.slug, key.day)
	if err != nil {
		return nil, err
	}
	index := w.indexes.days[key]
	if index == nil || index.plain != plain || index.packed != packed {
		index = &dayIndex{plain: plain, packed: packed, byID: map[uint64]int32{}, byMsgID: map[uint64][]int32{}, derived: map[int32]string{}}
		packedLines, plainLines, err := w.archive.dayContent(key.slug, key.day)
		if err != nil {
			return nil, err
		}
		for i, content := range [][]byte{packedLines, plainLines} {
			scanLines(content, func(record *Record, offset, length int) {
				index.add(record, place{int64(offset), int32(length), i == 0})
			})
		}
		w.indexes.days[key] = index
	}
	w.indexes.clock++
	index.used = w.indexes.clock
	return index, nil
}

// related loads the stored messages that an offered one could be: those with
// its id or near its time. Neighbouring days count, since zones change.
func (w *Writer) related(slug string, offered []Record) ([]filed, error) {
	ids := map[Day][]uint64{}
	minutes := map[int64]bool{}
	allFirm := true
	for i := range offered {
		record := &offered[i]
		allFirm = allFirm && record.firm()
		minute := record.TS / 60
		minutes[minute-1], minutes[minute], minutes[minute+1] = true, true, true
		day := DayOf(w.archive.Time(record.TS))
		if record.MsgID != "" {
			ids[day] = append(ids[day], hashOf(record.MsgID))
		} else if ids[day] == nil {
			ids[day] = []uint64{}
		}
	}
	around := map[Day][]uint64{}
	for day, hashes := range ids {
		for _, near := range []Day{day.Add(-1), day, day.Add(1)} {
			around[near] = append(around[near], hashes...)
		}
	}
	var known []filed
	for _, day := range slices.Sorted(maps.Keys(around)) {
		key := dayKey{slug, day}
		index, err := w.index(key)
		if err != nil {
			return nil, err
		}
		records, err := w.load(key, index, index.find(around[day], minutes, allFirm))
		if err != nil {
			return nil, err
		}
		known = append(known, records...)
	}
	return known, nil
}

// find returns the positions of entries by id or minute. Two firm messages
// can only be the same by id.
func (x *dayIndex) find(ids []uint64, minutes map[int64]bool, skipFirm bool) []int32 {
	var positions []int32
	for _, id := range ids {
		if position, found := x.byID[id]; found {
			positions = append(positions, position)
		}
		positions = append(positions, x.byMsgID[id]...)
	}
	for position, entry := range x.entries {
		if (!skipFirm || !entry.firm) && minutes[entry.ts/60] {
			positions = append(positions, int32(position))
		}
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

func (w *Writer) load(key dayKey, index *dayIndex, positions []int32) (_ []filed, err error) {
	if len(positions) == 0 {
		return nil, nil
	}
	packed, err := unpack(w.archive.dayPath(key.slug, key.day, packedSuffix))
	if err != nil {
		return nil, err
	}
	var plain *os.File
	if index.plain.size > 0 {
		if plain, err = os.Open(w.archive.dayPath(key.slug, key.day, plainSuffix)); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, plain.Close()) }()
	}
	records := make([]filed, len(positions))
	for i, position := range positions {
		entry := index.entries[position]
		text := make([]byte, entry.length)
		if entry.packed {
			copy(text, packed[min(entry.offset, int64(len(packed))):])
		} else if _, err := plain.ReadAt(text, entry.offset); err != nil {
			return nil, err
		}
		if err := records[i].UnmarshalJSON(text); err != nil {
			return nil, err
		}
		if records[i].day = key.day; records[i].ID() == "" {
			records[i].LocalID = index.derived[position]
		}
	}
	return records, nil
}
