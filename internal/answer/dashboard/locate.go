package dashboard

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
)

// locate deals with an address that names a message of a day, or the original that one
// quotes. It returns the page that holds the message, or 0, or sets a redirect.
func (s *Server) locate(r *http.Request, p *page, v *dayView, talk conversation) (page int, err error) {
	quotedBy := r.URL.Query().Get("quotedBy")
	name := cmp.Or(quotedBy, r.URL.Query().Get("at"))
	if name == "" {
		return 0, nil
	}
	named, page := talk.find(name)
	if named != nil && quotedBy == "" {
		return page, nil
	}
	if named == nil {
		if named, err = s.formerly(r, p, v, name); named == nil {
			v.Lost = true
			return 0, err
		}
	}
	if quotedBy != "" && named.ReplyTo != nil {
		original, found, err := s.library.Original(r.Context(), *named)
		if !found {
			v.Unanswered = named
			return page, err
		}
		named = &original
	}
	p.redirect = messageURL(named.Slug, named.Date, named.TS, named.ID)
	return 0, nil
}

// formerly finds the message that once had an anchor. When the tap sees an imported or swept
// message, that gets WhatsApp's id and its exact time, which may even be of the next day.
func (s *Server) formerly(r *http.Request, p *page, v *dayView, name string) (*lookup.Message, error) {
	const slack = lookup.TimeSlack * time.Second
	day := v.Day.Period(p.Now.Location())
	read, err := s.library.Read(r.Context(), lookup.Request{
		Group: p.scope(), Since: day.Since.Add(-slack).Format(time.RFC3339), Until: day.Until.Add(slack).Format(time.RFC3339),
	})
	at := slices.IndexFunc(read.Messages, func(m lookup.Message) bool {
		for ts := m.TS - lookup.TimeSlack; m.LocalID != "" && ts <= m.TS+lookup.TimeSlack; ts++ {
			if anchor(ts, m.LocalID) == name || anchor(ts, m.ID) == name {
				return true
			}
		}
		return false
	})
	if at < 0 || err != nil {
		return nil, err
	}
	return &read.Messages[at], nil
}
