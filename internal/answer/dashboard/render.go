package dashboard

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"log/slog"
	"net/http"
	"sync"
)

var (
	//go:embed templates/*.html
	templateFiles embed.FS
	//go:embed style.css
	style string
)

// The style sheet is part of every page, and the policy allows it by its hash.
var styleHash = sync.OnceValue(func() string {
	sum := sha256.Sum256([]byte(style))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
})

// templates parses on first use, so that other commands do not pay for it.
var templates = sync.OnceValues(func() (*template.Template, error) {
	return template.New("").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(style) },
		"address": address, "groupURL": groupURL, "dayURL": dayURL, "messageURL": messageURL,
		"digits": digits, "count": count, "date": date, "moment": moment, "recent": recent, "period": period,
		"size": size, "length": length, "plain": withoutMarks, "initial": initial, "hue": colourClass,
	}).ParseFS(templateFiles, "templates/*.html")
})

func render(w http.ResponseWriter, p *page) {
	var html bytes.Buffer
	parsed, err := templates()
	if err == nil {
		err = parsed.ExecuteTemplate(&html, p.template, p)
	}
	if err != nil {
		slog.Error("the dashboard cannot draw a page", "error", err)
		http.Error(w, "The page cannot be drawn. The terminal shows the cause.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(p.status)
	if _, err := html.WriteTo(w); err != nil {
		slog.Debug("the browser left before a page was sent", "error", err)
	}
}
