package savedpage

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	const html = "<p>ñ=1</p>"
	const archive = "From: <Saved by Blink>\r\nContent-Type: multipart/related;\r\n\tboundary=\"B\"\r\n\r\n" +
		"--B\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<p>=C3=B1=\r\n=3D1</p>\r\n" +
		"--B\r\nContent-Type: text/css\r\n\r\np {}\r\n--B--\r\n"
	for _, c := range []struct{ name, content, problem string }{
		{"UTF-8", html, ""},
		{"byte order mark", "\ufeff" + html, ""},
		{"UTF-16", "\xff\xfe<\x00p\x00>\x00\xf1\x00=\x001\x00<\x00/\x00p\x00>\x00", ""},
		{"MHTML", archive, ""},
		{"cut MHTML", archive[:90], "MHTML"},
		{"Windows-1252", "<p>\xf1=1</p>", "not UTF-8"},
		{"empty", "", "no HTML"},
		{"an exported chat", "3/14/24, 9:05 PM - Eva: hola", "no HTML"},
		{"too large", strings.Repeat(" ", maxBytes+1), "limit of 64 MB"},
	} {
		got, err := decode([]byte(c.content))
		if c.problem == "" && (err != nil || got != html) {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
		if c.problem != "" && (err == nil || !strings.Contains(err.Error(), c.problem)) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.problem)
		}
	}
}
