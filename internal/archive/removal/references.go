package removal

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// Digests are looked for in the bytes of a folder's files. That also finds those of
// earlier revisions, torn lines and hidden messages, and is much faster than parsing.
var digestField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"sha256"\s*:\s*"([0-9a-f]{64})"`) })

// A scanner finds the files that messages have. It reads a day file again only if that changed.
type scanner struct {
	archive *archive.Archive
	read    map[string]scanned
}

type scanned struct {
	stamp   disk.Stamp
	digests []string
}

// split divides the files of one folder into those that no other chat has, and the rest.
func (s *scanner) split(ctx context.Context, folder string) (own []string, shared int, _ error) {
	wanted := map[string]bool{}
	// A damaged day must not keep its chat from being removed.
	if err := s.scan(folder, func(digest string) { wanted[digest] = true }); err != nil && !errors.Is(err, errDamaged) {
		return nil, 0, err
	}
	all := len(wanted)
	others, err := s.archive.Groups.Folders()
	for i := 0; err == nil && len(wanted) > 0 && i < len(others); i++ {
		progress.Report(ctx, "Looking for shared files", int64(i), int64(len(others)))
		if err = context.Cause(ctx); err == nil && others[i] != folder {
			err = s.scan(others[i], func(digest string) { delete(wanted, digest) })
		}
	}
	if err != nil {
		return nil, 0, fmt.Errorf("cannot tell which files other chats share: %w", err)
	}
	return slices.Sorted(maps.Keys(wanted)), all - len(wanted), nil
}

var errDamaged = errors.New("is damaged; restore it from a backup or move it away")

// scan goes on after a damaged file, and reports that at the end.
func (s *scanner) scan(folder string, visit func(digest string)) (damage error) {
	entries, err := os.ReadDir(s.archive.Path(folder))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !slices.Contains([]string{".ndjson", ".gz", ".torn"}, filepath.Ext(entry.Name())) {
			continue
		}
		digests, err := s.digestsIn(s.archive.Path(folder, entry.Name()))
		if errors.Is(err, errDamaged) {
			damage = err
		} else if disk.UnlessMissing(err) != nil { // Rotation may have packed the file. The scan under the lock sees that.
			return err
		}
		for _, digest := range digests {
			visit(digest)
		}
	}
	return damage
}

func (s *scanner) digestsIn(path string) (digests []string, _ error) {
	stamp, err := disk.StampOf(path)
	if known, found := s.read[path]; err != nil || found && known.stamp == stamp {
		return known.digests, err
	}
	content, err := os.ReadFile(path)
	if err == nil && strings.HasSuffix(path, ".gz") {
		if content, err = unpack(content); err != nil {
			err = fmt.Errorf("%s %w: %w", path, errDamaged, err)
		}
	}
	for _, match := range digestField().FindAllSubmatch(content, -1) {
		digests = append(digests, string(match[1]))
	}
	if err == nil {
		s.read[path] = scanned{stamp, digests}
	}
	return digests, err
}

// unpack returns what it could read even with an error.
func unpack(packed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
