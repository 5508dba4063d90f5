package archive

import (
	"hash/maphash"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

// location is where a line is, in the plain file or the unpacked gzipped one.
type location struct {
	offset int64
	length int32
	packed bool
}

// indexEntry locates the latest revision of a message.
type indexEntry struct {
	location
	ts      int64
	rev     int32
	trusted bool
}

// dayIndex lets a Writer read only those lines of a day that a batch concerns.
// It takes about 80 bytes a message, so a tap can run for months on little memory.
type dayIndex struct {
	plain, packed disk.Stamp
	entries       []indexEntry
	// byID finds entries by the hash of their Record.ID.
	byID map[uint64]int32
	// byMsgID finds the entries that have a MsgID beside their LocalID.
	byMsgID map[uint64][]int32
	// derived holds the ids of lines that were written without any.
	derived map[int32]string
	// used is set while the current batch needs the index.
	used bool
}

var indexSeed = maphash.MakeSeed()

func hashOf(id string) uint64 { return maphash.String(indexSeed, id) }

func (x *dayIndex) add(record *Record, at location) {
	entry := indexEntry{at, record.TS, int32(record.Rev), record.TrustedID()}
	id := hashOf(record.ID())
	position, seen := x.byID[id]
	if !seen {
		position = int32(len(x.entries))
		x.byID[id] = position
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

// find returns the positions of entries with one of the ids, or within a minute
// of one of the sorted minutes. Two messages with trusted ids can only match by id,
// so skipTrusted leaves them out of the search by time.
func (x *dayIndex) find(ids []uint64, minutes []int64, skipTrusted bool) []int32 {
	var positions []int32
	for _, id := range ids {
		if position, found := x.byID[id]; found {
			positions = append(positions, position)
		}
		positions = append(positions, x.byMsgID[id]...)
	}
	for position, entry := range x.entries {
		if skipTrusted && entry.trusted {
			continue
		}
		minute := entry.ts / 60
		if at, _ := slices.BinarySearch(minutes, minute-1); at < len(minutes) && minutes[at] <= minute+1 {
			positions = append(positions, int32(position))
		}
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

// index returns a day's index, and builds it again if anyone else changed the files.
func (w *Writer) index(key dayKey) (*dayIndex, error) {
	plain, packed, err := w.archive.Days.stamps(key.slug, key.day)
	if err != nil {
		return nil, err
	}
	index := w.indexes[key]
	if index == nil || index.plain != plain || index.packed != packed {
		index = &dayIndex{plain: plain, packed: packed, byID: map[uint64]int32{}, byMsgID: map[uint64][]int32{}, derived: map[int32]string{}}
		packedLines, plainLines, err := w.archive.Days.content(key.slug, key.day)
		if err != nil {
			return nil, err
		}
		for i, content := range [][]byte{packedLines, plainLines} {
			scanLines(content, func(record *Record, offset, length int) {
				index.add(record, location{int64(offset), int32(length), i == 0})
			})
		}
		w.indexes[key] = index
	}
	index.used = true
	return index, nil
}

// forgetOldDays keeps the indexes that the last batch used, since an import goes
// on from there, and those around today, which the tap needs for every batch.
func (w *Writer) forgetOldDays() {
	yesterday, tomorrow := w.archive.Today().Add(-1), w.archive.Today().Add(1)
	for key, index := range w.indexes {
		if !index.used && (key.day < yesterday || key.day > tomorrow) {
			delete(w.indexes, key)
		}
		index.used = false
	}
}
