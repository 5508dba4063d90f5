package dashboard

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// A page is what every view shares, around the view's own Content.
type page struct {
	Title string
	// Section is the entry of the top bar that the page is under, and Tab that of its group.
	Section, Tab string
	// Bare leaves out everything that comes from the archive.
	Bare   bool
	Reload bool
	// HasCalendar adds a link that skips to it.
	HasCalendar bool

	Now    time.Time
	Health coverage.Health
	// Groups are the visible ones, latest activity first. Group is the one that the page is about.
	Groups []archive.Group
	Group  *archive.Group

	Content  any
	template string
	status   int
	// redirect is where to send the browser in place of the page.
	redirect string
}

// A view fills in a page.
type view func(*http.Request, *page) error

func (s *Server) handler(show view) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p := &page{Now: s.library.Now(), status: http.StatusOK}
		err := s.frame(p)
		if p.Bare = err != nil; err == nil {
			err = show(r, p)
		}
		if r.Context().Err() != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		if err != nil {
			p.showProblem(s.explain(err))
		} else if p.redirect != "" {
			http.Redirect(w, r, p.redirect, http.StatusSeeOther)
			return
		}
		render(w, p)
	}
}

func (s *Server) frame(p *page) (err error) {
	if p.Health, err = s.library.Health(); err != nil {
		return err
	}
	groups, err := s.library.Visible()
	p.Groups = slices.SortedStableFunc(slices.Values(groups), func(a, b archive.Group) int { return cmp.Compare(b.Last, a.Last) })
	return err
}

func (p *page) show(template, title string, content any) error {
	if p.Group != nil {
		title += " · " + p.Group.Name
	}
	p.template, p.Title, p.Content = template, printable.Line(title), content
	return nil
}

// choose sets the group that the page is about.
func (p *page) choose(slug string) error {
	at := slices.IndexFunc(p.Groups, func(group archive.Group) bool { return group.Slug == slug })
	if at < 0 {
		return errNoGroup
	}
	p.Group = &p.Groups[at]
	return nil
}

// Slug is that of the page's group, or empty.
func (p *page) Slug() string {
	if p.Group == nil {
		return ""
	}
	return p.Group.Slug
}

// scope names the page's group to the library, which takes a slug with a slash as exact.
func (p *page) scope() string {
	if p.Group == nil {
		return ""
	}
	return p.Group.Slug + "/"
}

// Today is the date in the archive's zone.
func (p *page) Today() archive.Day { return archive.DayOf(p.Now) }
