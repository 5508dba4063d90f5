package record

import (
	"hash/fnv"
	"strconv"
)

// LocalIDs makes ids for messages that have no trusted one. An id is a hash of
// the content and a count among equal messages, so the same input gives the same ids.
type LocalIDs map[uint64]int

// Next returns the id of the next message.
func (seen LocalIDs) Next(r *Record) string {
	content := strconv.AppendInt(make([]byte, 0, 256), r.TS, 10)
	for _, field := range []string{r.SenderName, r.Media, r.Filename, r.Body} {
		content = append(append(content, 0), field...)
	}
	hash := fnv.New64a()
	hash.Write(content)
	sum := hash.Sum64()
	seen[sum]++
	return strconv.FormatUint(sum, 36) + "-" + strconv.Itoa(seen[sum])
}
