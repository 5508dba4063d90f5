// Package printable makes other people's text fit to show: short, and unable to act on a terminal.
package printable

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// steers reports whether r can move the cursor, start an escape sequence or
// reverse the text around it.
func steers(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' ||
		(r >= '\u202A' && r <= '\u202E') || (r >= '\u2066' && r <= '\u2069')
}

// Text replaces control characters, other than line breaks and tabs, with U+FFFD.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && steers(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

var lineBreaks = strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ")

// Line is Text on a single line, for names and table cells.
func Line(text string) string { return Text(lineBreaks.Replace(text)) }

// JSON encodes value on one line with every control character escaped. Unlike
// Text it loses nothing.
func JSON(value any) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	line := bytes.TrimSuffix(encoded.Bytes(), []byte("\n"))
	// The encoder escapes the rest, and these are the first bytes of those that it leaves.
	suspect := bytes.IndexByte(line, 0x7f) >= 0 || bytes.IndexByte(line, 0xc2) >= 0 || bytes.IndexByte(line, 0xe2) >= 0
	if !suspect || !bytes.ContainsFunc(line, steers) {
		return line, nil
	}
	var escaped bytes.Buffer
	for _, r := range string(line) {
		if steers(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.Bytes(), nil
}
