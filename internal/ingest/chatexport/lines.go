package chatexport

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

const (
	// maxMessageBytes is four times WhatsApp's longest message.
	maxMessageBytes = 1 << 20
	readBuffer      = 64 << 10
)

// eachLine calls visit with every line of the source, without its line end.
// The bytes are valid only during the call.
func (s *Source) eachLine(ctx context.Context, activity string, visit func(line []byte, number int) error) (err error) {
	file, err := s.open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	reader := &progressReader{ctx: ctx, reader: file, activity: activity, total: s.size}
	lines := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(reader, readBuffer), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, readBuffer), maxMessageBytes)
	lines.Split(splitLines)
	number := 1
	for ; lines.Scan(); number++ {
		if err := visit(lines.Bytes(), number); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than %d bytes, which no WhatsApp message is", number, maxMessageBytes)
	}
	return lines.Err()
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 && cr < end-1 {
		return cr + 1, data[:cr], nil
	}
	if end == len(data) && (!atEOF || end == 0) {
		return 0, nil, nil
	}
	return min(end+1, len(data)), bytes.TrimSuffix(data[:end], []byte("\r")), nil
}

// progressReader reports progress and ends with its context.
type progressReader struct {
	ctx         context.Context
	reader      io.Reader
	activity    string
	done, total int64
}

func (w *progressReader) Read(buffer []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, context.Cause(w.ctx)
	}
	n, err := w.reader.Read(buffer)
	w.done += int64(n)
	progress.Report(w.ctx, w.activity, w.done, w.total)
	return n, err
}
