package dashboard

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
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

	Now    time.Time
	Health archive.Health
	// Groups are the visible ones, latest activity first. Group is the one that the page is about.
	Groups []archive.Group
	Group  *archive.Group

	Content  any
	template string
	status   int
}

// A view fills in a page.
type view func(*http.Request, *page) error

// A problem is an answer other than the page that was asked for.
type problem struct {
	status        int
	Title, Remedy string
}

func (p *problem) Error() string { return p.Title }

var (
	errNoPage = &problem{http.StatusNotFound, "No such page", "The dashboard has no page at this address."}
	// A hidden group gets the same answer as one that does not exist.
	errNoGroup = &problem{http.StatusNotFound, "No such group", "The archive has no group at this address."}
)

func badAddress(remedy string) *problem {
	return &problem{http.StatusBadRequest, "This address has a mistake", remedy}
}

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

func (s *Server) explain(err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	slog.Error("the dashboard cannot read the archive", "error", err)
	cause := err.Error()
	if s.library.HidesChats() { // The error may name a hidden group's folder.
		cause = "The terminal that runs the dashboard shows the cause."
	}
	return &problem{http.StatusInternalServerError, "The archive cannot be read", cause}
}

// refuse answers someone who has not been let in.
func refuse(w http.ResponseWriter, reason *problem) {
	p := &page{Bare: true}
	p.showProblem(reason)
	render(w, p)
}

func (p *page) show(template, title string, content any) error {
	if p.Group != nil {
		title += " · " + p.Group.Name
	}
	p.template, p.Title, p.Content = template, printable.Line(title), content
	return nil
}

func (p *page) showProblem(reason *problem) {
	p.template, p.Title, p.Content, p.status, p.Group = "problem", reason.Title, reason, reason.status, nil
}

// choose makes the page one about a group.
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

// number reads a positive parameter, which is 0 when absent.
func number(r *http.Request, name string, most int) (int, error) {
	text := strings.TrimSpace(r.URL.Query().Get(name))
	if text == "" {
		return 0, nil
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 || value > most {
		return 0, badAddress("“" + name + "” must be a number from 1 to " + strconv.Itoa(most) + ".")
	}
	return value, nil
}

func parseDay(text string) (archive.Day, error) {
	day, err := archive.ParseDay(text)
	if err != nil || day < "1901" || day > "9001" {
		return "", badAddress("A day is written as 2026-03-14, and is not before 1901.")
	}
	return day, nil
}
