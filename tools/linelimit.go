package tools

import (
	"bytes"
	"io"
	"log/slog"
)

// maxMCPLineBytes is far enough above MaxRequestBytes for a merely large
// request to be refused by name.
const maxMCPLineBytes = 16 * MaxRequestBytes

// lineLimit drops the excess of an endless line, which would otherwise fill
// memory. What is left of it gets a parse error, and the server lives on.
type lineLimit struct {
	source io.Reader
	length int
}

func (l *lineLimit) Read(buffer []byte) (int, error) {
	for {
		n, err := l.source.Read(buffer)
		data := buffer[:n]
		if l.length > maxMCPLineBytes {
			end := bytes.IndexByte(data, '\n')
			if end < 0 && err == nil {
				continue
			}
			slog.Error("a request was cut", "limitBytes", maxMCPLineBytes)
			data = buffer[:copy(buffer, data[max(end, 0):])]
		}
		if end := bytes.LastIndexByte(data, '\n'); end >= 0 {
			l.length = -end - 1
		}
		l.length += len(data)
		return len(data), err
	}
}
