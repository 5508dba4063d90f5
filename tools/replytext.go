package tools

import (
	"bytes"
	"iter"
	"strings"
)

// compact is a result with a shorter JSON form for a model to read.
type compact interface{ forModel() any }

// Text is the whole answer as a model reads it: JSON with the lists last, one
// record a line, because clients cut long output by whole lines.
func (r Reply) Text() (string, error) {
	r, err := r.worded()
	return r.text, err
}

// worded is the reply with its text.
func (r Reply) worded() (_ Reply, err error) {
	if r.text != "" {
		return r, nil
	}
	encoded := []byte(r.JSON)
	if result, ok := r.Result.(compact); ok {
		if encoded, err = encodeOK(result.forModel()); err != nil {
			return r, err
		}
	}
	r.text = recordPerLine(encoded)
	return r, nil
}

// recordPerLine lays out an object whose first field is not a list.
func recordPerLine(object []byte) string {
	var (
		text  strings.Builder
		lists [][]byte
	)
	text.Grow(len(object) * 17 / 16)
	separator := "{"
	for field := range members(object) {
		if _, value, _ := bytes.Cut(field, []byte(`":`)); bytes.HasPrefix(value, []byte("[{")) || bytes.HasPrefix(value, []byte("[[")) {
			lists = append(lists, field)
			continue
		}
		text.WriteString(separator)
		text.Write(field)
		separator = ","
	}
	for _, field := range lists {
		name, value, _ := bytes.Cut(field, []byte(`":`))
		text.WriteString(",\n")
		text.Write(name)
		separator = "\":[\n"
		for record := range members(value) {
			text.WriteString(separator)
			text.Write(record)
			separator = ",\n"
		}
		text.WriteString("\n]")
	}
	text.WriteString("}")
	return text.String()
}

// members splits an object or array that the encoder has just written. A decoder
// would check it again, at a cost above that of encoding it.
func members(encoded []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		depth, start := 0, 1
		for i := 0; i < len(encoded); i++ {
			switch encoded[i] {
			case '"':
				for i++; encoded[i] != '"'; i++ {
					if encoded[i] == '\\' {
						i++
					}
				}
			case '{', '[':
				depth++
			case '}', ']':
				depth--
			case ',':
				if depth == 1 {
					if !yield(encoded[start:i]) {
						return
					}
					start = i + 1
				}
			}
		}
		yield(encoded[start : len(encoded)-1])
	}
}
