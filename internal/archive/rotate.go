package archive

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// PlainDays is how many days a day's file stays uncompressed.
const PlainDays = 30

// Rotate gzips the days older than PlainDays, with any lines that came to them
// late, and returns how many. A day that fails does not stop the others.
func (d *Days) Rotate(ctx context.Context) (rotated int, failures error) {
	slugs, err := d.options.folders()
	if err != nil {
		return 0, err
	}
	oldest := DayOf(d.options.Now().In(d.options.Zone)).Add(-PlainDays)
	for done, slug := range slugs {
		progress.Report(ctx, "Compressing old days", int64(done), int64(len(slugs)))
		days, err := d.List(slug)
		failures = errors.Join(failures, err, disk.Exclusively(ctx, d.options.Dir, func() error { return removeLeftovers(d.options.path(slug)) }))
		for _, day := range days {
			if plain, err := disk.StampOf(d.path(slug, day, plainSuffix)); day >= oldest || err == nil && plain.Missing() {
				continue
			}
			err := disk.Exclusively(ctx, d.options.Dir, func() error { return d.rotateDay(slug, day) })
			if ctx.Err() != nil {
				return rotated, context.Cause(ctx)
			}
			if err == nil {
				rotated++
				continue
			}
			failures = errors.Join(failures, fmt.Errorf("rotate %s/%s: %w", slug, day, err))
			if disk.Remedy(err) != "" { // The rest of the folder would fail in the same way.
				break
			}
		}
	}
	return rotated, failures
}

func (d *Days) rotateDay(slug string, day Day) error {
	path := d.path(slug, day, plainSuffix)
	if _, err := repairEnd(path); err != nil {
		return disk.WithRemedy(err)
	}
	packed, plain, err := d.content(slug, day)
	if err != nil {
		return err
	}
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	if _, err := writer.Write(mergeLines(packed, plain)); err != nil {
		return err
	}
	if err := writer.Close(); err != nil {
		return err
	}
	if err := disk.Replace(d.path(slug, day, gzipSuffix), compressed.Bytes()); err != nil {
		return err
	}
	// Windows deletes no file that a reader has open. If the wait is not enough, the next rotation goes on from here.
	return disk.WithRemedy(robustio.RemoveAll(path))
}

// mergeLines adds to a gzipped day the plain lines that it lacks. After an
// interrupted rotation or a restore, it already has some of them.
func mergeLines(packed, plain []byte) []byte {
	there := map[string]int{}
	for text := range bytes.Lines(packed) {
		there[string(bytes.TrimSpace(text))]++
	}
	if len(packed) > 0 && !bytes.HasSuffix(packed, []byte("\n")) {
		packed = append(packed, '\n')
	}
	for text := range bytes.Lines(plain) {
		if bare := bytes.TrimSpace(text); there[string(bare)] > 0 {
			there[string(bare)]--
		} else {
			packed = append(packed, text...)
		}
	}
	return packed
}

// removeLeftovers deletes the temporary files of writers that were killed. The
// caller holds the write lock, so none of them is in use.
func removeLeftovers(folder string) error {
	entries, err := os.ReadDir(folder)
	temporary := regexp.MustCompile(`^\.(group\.json|[0-9-]{10}\.ndjson\.gz)[0-9]+$`)
	for _, entry := range entries {
		if temporary.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}
