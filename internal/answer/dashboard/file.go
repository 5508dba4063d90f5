package dashboard

import (
	"errors"
	"io/fs"
	"log/slog"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gabriel-vasile/mimetype"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

const (
	fileRoute = "/files/{slug}"
	// opaqueType is what a browser only saves, and never opens.
	opaqueType = "application/octet-stream"
)

func fileURL(m *lookup.Message) string {
	return address("/files/"+url.PathEscape(m.Slug), "ts", strconv.FormatInt(m.TS, 10), "sha256", m.File.SHA256)
}

// playerOf lists the only types that a browser is given as what they are. None of them can hold a script.
func playerOf(mediaType string) string {
	switch mediaType {
	case "image/jpeg", "image/png", "image/apng", "image/gif", "image/webp", "image/avif":
		return "picture"
	case "audio/ogg", "audio/mpeg", "audio/mp4", "audio/x-m4a", "audio/aac", "audio/wav", "audio/flac":
		return "audio"
	case "video/mp4", "video/webm", "video/quicktime", "video/ogg":
		return "video"
	}
	return ""
}

func servedType(mediaType string) string {
	if playerOf(mediaType) == "" {
		return opaqueType
	}
	return mediaType
}

// fileName is the sender's name for a file, without folders or hidden characters, or one made from its time.
func fileName(m *lookup.Message) string {
	if name := printable.Line(m.Filename[strings.LastIndexAny(m.Filename, `/\`)+1:]); name != "" {
		return name
	}
	name := m.Date + " " + strings.Replace(m.Time, ":", ".", 1)
	if known := mimetype.Lookup(m.File.Type); known != nil {
		name += known.Extension()
	}
	return name
}

// file serves an attachment, or the range of it that a player seeks to.
func (s *Server) file(w http.ResponseWriter, r *http.Request) {
	ts, err := strconv.ParseInt(r.URL.Query().Get("ts"), 10, 40)
	if err != nil {
		refuse(w, errNoFile)
		return
	}
	file, holder, err := s.library.OpenFile(r.Context(), r.PathValue("slug"), ts, r.URL.Query().Get("sha256"))
	_, noGroup := errors.AsType[*failure.Error](err)
	switch {
	case r.Context().Err() != nil && err != nil:
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	case noGroup || errors.Is(err, fs.ErrNotExist):
		refuse(w, errNoFile)
		return
	case err != nil:
		refuse(w, s.explain(err))
		return
	}
	mediaType, disposition := servedType(holder.File.Type), "inline"
	if mediaType == opaqueType {
		disposition = "attachment"
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": fileName(&holder)}))
	// A browser that opened the file as a page all the same would give it no script and an origin of its own.
	w.Header().Set("Content-Security-Policy", "sandbox allow-downloads; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	http.ServeContent(w, r, "", time.Time{}, file)
	if err := file.Close(); err != nil {
		slog.Warn("the dashboard cannot close a file", "error", err)
	}
}
