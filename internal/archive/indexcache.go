package archive

import (
	"cmp"
	"slices"
)

// The most that a Writer remembers of the days before yesterday, at about 80
// bytes a message.
const (
	maxIndexedMessages = 50_000
	maxIndexedDays     = 1024
)

type indexCache struct {
	days  map[dayKey]*dayIndex
	clock int64
}

// trim forgets the days used longest ago. Those around today stay, however
// large: the tap comes back to each of them with every batch.
func (c *indexCache) trim(today Day) {
	yesterday, tomorrow := today.Add(-1), today.Add(1)
	var others []dayKey
	messages := 0
	for key, index := range c.days {
		if key.day < yesterday || key.day > tomorrow {
			others, messages = append(others, key), messages+len(index.entries)
		}
	}
	if messages <= maxIndexedMessages && len(others) <= maxIndexedDays {
		return
	}
	slices.SortFunc(others, func(a, b dayKey) int { return cmp.Compare(c.days[a].used, c.days[b].used) })
	const inUse = 3 // An import's day and its neighbours stay too.
	for ; len(others) > inUse && (messages > maxIndexedMessages*3/4 || len(others) > maxIndexedDays*3/4); others = others[1:] {
		messages -= len(c.days[others[0]].entries)
		delete(c.days, others[0])
	}
}

// index returns a day's index, read anew if anyone else changed the files.
func (w *Writer) index(key dayKey) (*dayIndex, error) {
	plain, packed, err := w.archive.Days.stamps(key.slug, key.day)
	if err != nil {
		return nil, err
	}
	index := w.indexes.days[key]
	if index == nil || index.plain != plain || index.packed != packed {
		index = &dayIndex{plain: plain, packed: packed, byID: map[uint64]int32{}, byMsgID: map[uint64][]int32{}, derived: map[int32]string{}}
		packedLines, plainLines, err := w.archive.Days.content(key.slug, key.day)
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
