package archive

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

const (
	plainSuffix = ".ndjson"
	gzipSuffix  = ".ndjson.gz"
)

// Days reads and rotates the day files of all groups.
type Days struct{ options Options }

type dayKey struct {
	slug string
	day  Day
}

// DayFile is a day of a group on disk: a plain file, a gzipped one or both.
type DayFile struct {
	Slug string
	Day  Day
	// Stamp changes whenever the content does. It is empty for a day that is gone.
	Stamp string
}

// Files lists a group's days, oldest first. It looks at every file.
func (d *Days) Files(slug string) ([]DayFile, error) {
	days, err := d.list(slug)
	if err != nil {
		return nil, err
	}
	files := make([]DayFile, 0, len(days))
	for _, day := range days {
		file, err := d.listedFile(slug, day)
		if err != nil {
			return nil, err
		}
		if file.Stamp != "" {
			files = append(files, file)
		}
	}
	return files, nil
}

// listedFile does not look for a file that the folder's listing lacks, which halves the work.
func (d *Days) listedFile(slug string, listed listedDay) (DayFile, error) {
	var plain, packed disk.Stamp
	var err error
	if !listed.packed {
		plain, err = disk.StampOf(d.path(slug, listed.day, plainSuffix))
	} else if !listed.plain {
		packed, err = disk.StampOf(d.path(slug, listed.day, gzipSuffix))
	}
	if err == nil && plain.Missing() && packed.Missing() { // The day has both, or was rotated just now.
		return d.File(slug, listed.day)
	}
	return DayFile{slug, listed.day, dayStamp(plain, packed)}, err
}

func dayStamp(plain, packed disk.Stamp) string {
	return fmt.Sprintf("%x-%x-%x-%x", plain.Size, plain.Modified, packed.Size, packed.Modified)
}

// File looks at one day.
func (d *Days) File(slug string, day Day) (DayFile, error) {
	file := DayFile{Slug: slug, Day: day}
	if err := checkDay(slug, day); err != nil {
		return file, err
	}
	plain, packed, err := d.stamps(slug, day)
	if err != nil || plain.Missing() && packed.Missing() {
		return file, err
	}
	file.Stamp = dayStamp(plain, packed)
	return file, nil
}

func (d *Days) stamps(slug string, day Day) (plain, packed disk.Stamp, err error) {
	if plain, err = disk.StampOf(d.path(slug, day, plainSuffix)); err == nil {
		packed, err = disk.StampOf(d.path(slug, day, gzipSuffix))
	}
	return plain, packed, err
}

// List returns the dates for which a group has a file, oldest first.
func (d *Days) List(slug string) (days []Day, _ error) {
	listed, err := d.list(slug)
	for _, entry := range listed {
		days = append(days, entry.day)
	}
	return days, err
}

// listedDay says which of its two files a day has.
type listedDay struct {
	day           Day
	plain, packed bool
}

func (d *Days) list(slug string) (days []listedDay, _ error) {
	if err := checkSlug(slug); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(d.options.path(slug))
	if err != nil {
		return nil, disk.UnlessMissing(err)
	}
	for _, entry := range entries {
		name, packed := strings.CutSuffix(entry.Name(), ".gz")
		date, found := strings.CutSuffix(name, plainSuffix)
		if !found {
			continue
		}
		if last := len(days) - 1; last >= 0 && days[last].day == Day(date) {
			days[last].plain, days[last].packed = true, true
		} else if day, err := ParseDay(date); err == nil {
			days = append(days, listedDay{day, !packed, packed})
		}
	}
	return days, nil
}

func (d *Days) path(slug string, day Day, suffix string) string {
	return d.options.path(slug, string(day)+suffix)
}

func checkSlug(slug string) error {
	if !filepath.IsLocal(slug) || slug[0] == '.' || strings.ContainsAny(slug, `/\`) {
		return fmt.Errorf("%q is not the folder of a group", slug)
	}
	return nil
}

func checkDay(slug string, day Day) error {
	if _, err := ParseDay(string(day)); err != nil {
		return err
	}
	return checkSlug(slug)
}

// content returns the lines of a day's two files. Rotation writes the gzipped file
// before it removes the plain one, so reading in the other order misses nothing.
func (d *Days) content(slug string, day Day) (packed, plain []byte, err error) {
	plain, err = os.ReadFile(d.path(slug, day, plainSuffix))
	if disk.UnlessMissing(err) != nil {
		return nil, nil, err
	}
	packed, err = unpack(d.path(slug, day, gzipSuffix))
	return packed, plain, err
}

var errDamaged = errors.New("is damaged; restore it from a backup or move it away")

func unpack(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, disk.UnlessMissing(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(content))
	if err == nil {
		content, err = io.ReadAll(reader)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %w: %w", path, errDamaged, err)
	}
	return content, nil
}

// scan calls visit with each line of a day, and returns how many were unreadable.
func (d *Days) scan(slug string, day Day, visit func(*Record)) (unreadable int, _ error) {
	packed, plain, err := d.content(slug, day)
	if err != nil {
		return 0, err
	}
	for _, content := range [][]byte{packed, plain} {
		unreadable += scanLines(content, func(r *Record, _, _ int) { visit(r) })
	}
	// A torn line was never reported as stored, so it is no loss. NUL bytes are
	// different: after a power cut they may stand for any number of lines.
	path := d.path(slug, day, tornSuffix)
	if stamp, err := disk.StampOf(path); err != nil || stamp.Size == 0 {
		return unreadable, err
	}
	torn, err := os.ReadFile(path)
	if bytes.IndexByte(torn, 0) >= 0 {
		unreadable++
	}
	return unreadable, disk.UnlessMissing(err)
}

// scanLines calls visit with each record of one file and its location there, and
// returns the number of lines that hold none.
func scanLines(content []byte, visit func(record *Record, offset, length int)) (unreadable int) {
	ids := record.LocalIDs{}
	var r Record
	offset := 0
	for text := range bytes.Lines(content) {
		// A whole line may follow the NUL bytes that a power cut left.
		if rest := bytes.TrimLeft(text, "\x00"); len(rest) < len(text) && r.UnmarshalJSON(rest) == nil {
			text, offset, unreadable = rest, offset+len(text)-len(rest), unreadable+1
		}
		if r.UnmarshalJSON(text) == nil {
			if r.ID() == "" {
				r.LocalID = ids.Next(&r)
			}
			visit(&r, offset, len(text))
		} else if len(bytes.TrimSpace(text)) > 0 {
			unreadable++
		}
		offset += len(text)
	}
	return unreadable
}
