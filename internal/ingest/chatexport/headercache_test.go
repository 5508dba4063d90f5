package chatexport

import (
	"bytes"
	"testing"
)

func FuzzHeadersInSequenceReadAsEachAlone(f *testing.F) {
	for _, lines := range []string{
		"1/2/24, 3:04 PM - A: a\n1/2/24, 3:59 PM - B: b\n1/2/24, 3:60 PM - c\n1/2/24, 3:07 AM - d\n1/2/24, 3:08 AM -\ntext of 12345678\n1/2/24, 3:09 AM - e",
		"[14/03/24, 21:05:09] A: a\n[14/03/24, 21:06:10] B\n[14/03/24, 21:07:6x] c\n[14/03/24, 21:08:11]d\n[14/03/24, 21:08:12] e",
		"[14/03/24, 21:05:00\u200e0] a\n[14/03/24, 21:05:10\u200e0] b\n[14/03/24, 21:05:9] c\n[14/03/24, 21:06:8] d",
		"21:05, 14.3.2024 - a\n21:06, 14.3.2024 - b\n21:٠٧, 14.3.2024 - c\n21:08, 14.3.2024 - d",
	} {
		f.Add([]byte(lines))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var sequence headerCache
		for line := range bytes.SplitSeq(text, []byte("\n")) {
			got, isHeader := sequence.scan(line)
			if want, wanted := scanHeader(line); isHeader != wanted || wanted && got != want {
				t.Fatalf("%q is %+v, %t; alone it is %+v, %t", line, got, isHeader, want, wanted)
			}
		}
	})
}
