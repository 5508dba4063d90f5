package tools

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// compact is a result with a shorter JSON form for a model to read.
type compact interface{ forModel() any }

// Text is the whole answer as a model reads it: JSON with the lists last, one
// record a line, because clients cut long output by whole lines.
func (r Reply) Text() (string, error) {
	if _, ok := r.Result.(compact); ok {
		return resultText(r.Result)
	}
	return recordPerLine(r.JSON)
}

func resultText(result any) (string, error) {
	if long, ok := result.(compact); ok {
		result = long.forModel()
	}
	encoded, err := encodeOK(result)
	if err != nil {
		return "", err
	}
	return recordPerLine(encoded)
}

// recordPerLine lays out a JSON object whose first field is not a list.
func recordPerLine(object []byte) (string, error) {
	var fields, lists []string
	decoder := json.NewDecoder(bytes.NewReader(object))
	if _, err := decoder.Token(); err != nil {
		return "", err
	}
	for decoder.More() {
		var value json.RawMessage
		name, err := decoder.Token()
		if err := errors.Join(err, decoder.Decode(&value)); err != nil {
			return "", err
		}
		if !bytes.HasPrefix(value, []byte("[{")) && !bytes.HasPrefix(value, []byte("[[")) {
			fields = append(fields, fmt.Sprintf("%q:%s", name, value))
			continue
		}
		var records []json.RawMessage
		if err := json.Unmarshal(value, &records); err != nil {
			return "", err
		}
		lines := make([]string, len(records))
		for i, record := range records {
			lines[i] = string(record)
		}
		lists = append(lists, fmt.Sprintf(",\n%q:[\n%s\n]", name, strings.Join(lines, ",\n")))
	}
	return "{" + strings.Join(fields, ",") + strings.Join(lists, "") + "}", nil
}
