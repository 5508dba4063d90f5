package archive

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
)

// daySpan is a folder's first and last day as of the folder's change time.
type daySpan struct {
	Modified    int64
	First, Last Day
}

// span lists a folder only if a file came or went since any process last did.
func (a *Archive) span(slug string, folder stamp) (daySpan, error) {
	path := a.path(CacheFolder, slug+".span")
	var span daySpan
	if content, err := os.ReadFile(path); err == nil && json.Unmarshal(content, &span) == nil && span.Modified == folder.modified {
		return span, nil
	}
	settled := folder.settled()
	days, err := a.Days(slug)
	if err != nil || len(days) == 0 {
		return daySpan{}, err
	}
	span = daySpan{folder.modified, days[0], days[len(days)-1]}
	if settled {
		content, err := json.Marshal(span)
		if err = errors.Join(err, os.MkdirAll(a.path(CacheFolder), privateFolder), os.WriteFile(path, content, privateFile)); err != nil {
			slog.Debug("a read-only archive is listed anew by each process", "error", err)
		}
	}
	return span, nil
}
