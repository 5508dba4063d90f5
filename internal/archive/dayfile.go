package archive

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	plainSuffix  = ".ndjson"
	packedSuffix = ".ndjson.gz"
)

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

// DayFiles lists a group's days, oldest first. It looks at every file.
func (a *Archive) DayFiles(slug string) ([]DayFile, error) {
	days, err := a.Days(slug)
	if err != nil {
		return nil, err
	}
	files := make([]DayFile, 0, len(days))
	for _, day := range days {
		file, err := a.DayFile(slug, day)
		if err != nil {
			return nil, err
		}
		if file.Stamp != "" {
			files = append(files, file)
		}
	}
	return files, nil
}

// DayFile looks at one day.
func (a *Archive) DayFile(slug string, day Day) (DayFile, error) {
	file := DayFile{Slug: slug, Day: day}
	if err := checkPlace(slug, day); err != nil {
		return file, err
	}
	plain, packed, err := a.dayStamps(slug, day)
	if err != nil || (plain == stamp{} && packed == stamp{}) {
		return file, err
	}
	file.Stamp = fmt.Sprintf("%x.%x.%x.%x", plain.size, plain.modified, packed.size, packed.modified)
	return file, nil
}

func (a *Archive) dayStamps(slug string, day Day) (plain, packed stamp, err error) {
	if plain, err = stampOf(a.dayPath(slug, day, plainSuffix)); err == nil {
		packed, err = stampOf(a.dayPath(slug, day, packedSuffix))
	}
	return plain, packed, err
}

// Days lists the dates for which a group has a file, oldest first.
func (a *Archive) Days(slug string) ([]Day, error) {
	if err := checkSlug(slug); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(a.path(slug))
	if err != nil {
		return nil, unlessMissing(err)
	}
	var days []Day
	for _, entry := range entries {
		if date, found := strings.CutSuffix(strings.TrimSuffix(entry.Name(), ".gz"), plainSuffix); found {
			if day, err := ParseDay(date); err == nil {
				days = append(days, day)
			}
		}
	}
	return slices.Compact(days), nil
}

func (a *Archive) dayPath(slug string, day Day, suffix string) string {
	return a.path(slug, string(day)+suffix)
}

func checkSlug(slug string) error {
	if !filepath.IsLocal(slug) || slug[0] == '.' || strings.ContainsAny(slug, `/\`) {
		return fmt.Errorf("%q is not the folder of a group", slug)
	}
	return nil
}

func checkPlace(slug string, day Day) error {
	if _, err := ParseDay(string(day)); err != nil {
		return err
	}
	return checkSlug(slug)
}

// dayContent returns both forms of a day. Rotation writes the gzipped file
// before it removes the plain one, so reading in the other order misses nothing.
func (a *Archive) dayContent(slug string, day Day) (packed, plain []byte, err error) {
	plain, err = os.ReadFile(a.dayPath(slug, day, plainSuffix))
	if unlessMissing(err) != nil {
		return nil, nil, err
	}
	packed, err = unpack(a.dayPath(slug, day, packedSuffix))
	return packed, plain, err
}

var errDamaged = errors.New("is damaged; restore it from a backup or move it away")

func unpack(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, unlessMissing(err)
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

// scanLines calls visit with each record of one file and its place there, and
// returns the number of lines that hold none.
func scanLines(content []byte, visit func(record *Record, offset, length int)) (unreadable int) {
	ids := localIDs{}
	var record Record
	offset := 0
	for text := range bytes.Lines(content) {
		if record.UnmarshalJSON(text) == nil {
			if record.ID() == "" {
				record.LocalID = ids.next(&record)
			}
			visit(&record, offset, len(text))
		} else if len(bytes.TrimSpace(text)) > 0 {
			unreadable++
		}
		offset += len(text)
	}
	return unreadable
}
