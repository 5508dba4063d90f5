package dashboard

import (
	"errors"
	"log/slog"
	"net/http"
)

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
	errNoFile  = &problem{http.StatusNotFound, "No such file", "The archive has no file at this address."}
)

func badAddress(remedy string) *problem {
	return &problem{http.StatusBadRequest, "This address has a mistake", remedy}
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

func (p *page) showProblem(reason *problem) {
	p.template, p.Title, p.Content, p.status = "problem", reason.Title, reason, reason.status
	p.Group, p.HasCalendar = nil, false
}
