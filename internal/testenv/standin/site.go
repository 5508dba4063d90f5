package standin

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"strconv"

	"github.com/coder/websocket"
)

const (
	pageHost   = "web.whatsapp.com"
	viewerHost = "webtp.whatsapp.net"
	document   = `<!doctype html><html><head><meta charset="utf-8"><title>WhatsApp</title><link rel="icon" href="data:,"></head>` +
		`<body><div id="app"></div><script src="/%s.js"></script></body></html>`
)

// site serves the page and the PDF viewer under WhatsApp's host names.
func (s *Standin) site(scripts map[string][]byte) http.Handler {
	mux := http.NewServeMux()
	static := func(pattern, contentType string, content []byte) {
		mux.HandleFunc("GET "+pattern, answer(func(out http.ResponseWriter, _ *http.Request) error {
			out.Header().Set("Content-Type", contentType)
			_, err := out.Write(content)
			return err
		}))
	}
	static(pageHost+"/{$}", "text/html", fmt.Appendf(nil, document, "main"))
	static(pageHost+"/main.js", "text/javascript", scripts["main.js"])
	static(pageHost+"/sw.js", "text/javascript", nil)
	static(viewerHost+"/pdf-viewer/", "text/html", fmt.Appendf(nil, document, "viewer"))
	static(viewerHost+"/viewer.js", "text/javascript", scripts["viewer.js"])

	mux.HandleFunc("GET "+pageHost+"/events", s.serveEvents)
	mux.HandleFunc("POST "+pageHost+"/{epoch}/report", serveWorld(s, func(w *world, r report) (any, error) {
		return nil, w.apply(r)
	}))
	mux.HandleFunc("POST "+pageHost+"/{epoch}/search", serveWorld(s, func(w *world, query string) (any, error) {
		return w.search(query), nil
	}))
	mux.HandleFunc("POST "+pageHost+"/{epoch}/history", serveWorld(s, func(w *world, span historySpan) (any, error) {
		c, err := w.chat(span.ChatID)
		if err != nil {
			return nil, err
		}
		return c.between(span.From, span.To), nil
	}))
	mux.HandleFunc("POST "+pageHost+"/{epoch}/database", serveWorld(s, (*world).query))
	mux.HandleFunc("POST "+pageHost+"/{epoch}/number", serveWorld(s, (*world).lookUp))
	mux.HandleFunc("POST "+pageHost+"/{epoch}/chat", serveWorld(s, func(w *world, id string) (any, error) {
		c, err := w.chat(id)
		if err != nil {
			return nil, err
		}
		return c.view(), nil
	}))
	mux.HandleFunc("POST "+pageHost+"/{epoch}/message", serveWorld(s, func(w *world, chatAndID [2]string) (any, error) {
		if c := w.chatsByID[chatAndID[0]]; c != nil && c.byID[chatAndID[1]] != nil && c.byID[chatAndID[1]].position >= c.OnPhone {
			return c.byID[chatAndID[1]].view(), nil
		}
		return nil, nil
	}))
	mux.HandleFunc("GET "+pageHost+"/media", answer(s.serveMedia))
	mux.HandleFunc("POST "+pageHost+"/upload", answer(s.serveUpload))
	return mux
}

type historySpan struct {
	ChatID string `json:"chatId"`
	From   int    `json:"from"`
	To     int    `json:"to"`
}

// answer turns a handler's error into a reply, which the page then throws.
func answer(handle func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		if err := handle(out, r); err != nil {
			http.Error(out, err.Error(), http.StatusBadRequest)
		}
	}
}

func serveWorld[Request any](s *Standin, handle func(*world, Request) (any, error)) http.HandlerFunc {
	return answer(func(out http.ResponseWriter, r *http.Request) error {
		var request Request
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			return err
		}
		var result any
		err := s.locked(func(w *world) (err error) {
			if r.PathValue("epoch") != w.epoch {
				return errors.New("this page shows a world that was reset")
			}
			result, err = handle(w, request)
			return err
		})
		if err != nil {
			return err
		}
		return json.NewEncoder(out).Encode(result)
	})
}

func (s *Standin) serveEvents(out http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(out, r, nil)
	if err != nil {
		return // Accept has already sent the error to the page.
	}
	page, w := newPageSocket(), s.world.Load()
	w.mu.Lock()
	w.page, w.openChat, w.attached = page, "", nil
	w.publish(event{Kind: "snapshot", Snapshot: w.snapshot()})
	close(w.pageLoaded)
	w.pageLoaded = make(chan struct{})
	w.mu.Unlock()

	page.serve(r.Context(), socket)
	slog.Debug("the stand-in's page went away", "cause", page.cause, "close", socket.CloseNow())

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.page == page {
		w.page, w.openChat = nil, ""
	}
}

func (s *Standin) serveMedia(out http.ResponseWriter, r *http.Request) error {
	file, err := s.file(r.FormValue("chat"), r.FormValue("id"))
	if err != nil {
		return err
	}
	content, err := file.Open()
	if err != nil {
		return err
	}
	out.Header().Set("Content-Type", file.MimeType)
	out.Header().Set("Content-Length", strconv.FormatInt(file.Size, 10))
	out.Header().Set("Cache-Control", "no-store")
	if _, err := io.Copy(out, content); err != nil {
		slog.Debug("the stand-in's page gave up a file", "cause", err)
	}
	return content.Close()
}

func (s *Standin) file(chat, messageID string) (file File, err error) {
	err = s.locked(func(w *world) error {
		m, err := w.message(chat, messageID)
		if err != nil {
			return err
		}
		if m.File == nil {
			return fmt.Errorf("message %s has no file", messageID)
		}
		file = *m.File
		return nil
	})
	return file, err
}

func (s *Standin) serveUpload(out http.ResponseWriter, r *http.Request) error {
	stored, err := os.CreateTemp(s.uploads, "upload-")
	if err != nil {
		return err
	}
	digest := sha256.New()
	_, err = io.Copy(io.MultiWriter(stored, digest), r.Body)
	if err := errors.Join(err, stored.Close()); err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(map[string]string{"path": stored.Name(), "sha256": hex.EncodeToString(digest.Sum(nil))})
}
