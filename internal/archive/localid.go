package archive

import (
	"hash/fnv"
	"strconv"
)

// localIDs names messages that have no id to rely on by their content and,
// among equals, their turn. The same input gives the same ids again.
type localIDs map[uint64]int

func (seen localIDs) next(r *Record) string {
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
