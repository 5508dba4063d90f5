package dashboard

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/samplemedia"
)

func TestFiles(t *testing.T) {
	a := newArchive(t)
	sent := func(slug, name string, content []byte, deleted bool) (*archive.File, string) {
		r := said(at("09:00"), name, "Eva", "")
		r.Media, r.Filename, r.File, r.Deleted = "document", name, keep(t, a, content), deleted
		store(t, a, slug, slug, r)
		return r.File, fileURL(&lookup.Message{Slug: slug, TS: r.TS, Details: lookup.Details{Extra: r.Extra}})
	}
	_, voice := sent("club", "note.opus", samplemedia.VoiceNote, false)
	_, page := sent("club", "../a\"\r\n.html", []byte("<html><script>alert(1)</script>"), false)
	_, drawing := sent("club", "photo.jpg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>`), false)
	_, regretted := sent("club", "regretted.txt", []byte("regretted"), true)
	_, private := sent("private", "private.txt", []byte("private"), false)
	gone, absent := sent("club", "gone.txt", []byte("gone"), false)
	must(t, a.Files.Remove(gone.SHA256))
	open, closed := serve(t, a, access.Policy{}), serve(t, openArchive(a.Dir(), true), access.Policy{Deny: []string{"private"}})

	t.Run("a player can seek", func(t *testing.T) {
		request, err := http.NewRequest(http.MethodGet, open.origin+voice, nil)
		must(t, err)
		request.Header.Set("Range", "bytes=100-199")
		got := send(t, open.client, request)
		equal(t, []any{206, "audio/ogg", string(samplemedia.VoiceNote[100:200])}, []any{got.status, got.header.Get("Content-Type"), got.html})
	})
	t.Run("what could run is only saved", func(t *testing.T) {
		for path, name := range map[string]string{page: `"a\" .html"`, drawing: "photo.jpg"} {
			got := open.fetch(path).header
			equal(t, []any{opaqueType, "attachment; filename=" + name, "nosniff", true}, []any{
				got.Get("Content-Type"), got.Get("Content-Disposition"), got.Get("X-Content-Type-Options"), strings.HasPrefix(got.Get("Content-Security-Policy"), "sandbox "),
			})
		}
		equal(t, []string{}, open.read("/groups/club/today", 200).all(`(<img)`))
	})
	t.Run("a file is hidden with its chat or its message", func(t *testing.T) {
		unknown := closed.read(absent, 404, "No such file").html
		for _, path := range []string{private, regretted} {
			equal(t, []any{200, unknown}, []any{open.fetch(path).status, closed.fetch(path).html})
		}
		for _, path := range []string{strings.Replace(private, "/private", "/club", 1), fmt.Sprint("/files/club?sha256=../group.json&ts=", at("09:00").Unix()), "/files/club"} {
			open.read(path, 404, "No such file")
		}
	})
}
