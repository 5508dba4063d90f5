package coverage

import "github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"

// Status is the state of capture and of every group.
type Status struct {
	// OK is false when capture is broken or a group cannot be read.
	OK      bool   `json:"ok"`
	Dir     string `json:"dir"`
	Capture Health `json:"capture"`
	// SweepFailure is set when the last sweep did not understand the page.
	SweepFailure *SweepFailure `json:"sweepFailure,omitempty"`
	Groups       []GroupStatus `json:"groups"`
}

// GroupStatus is a group with its newest message and all its known gaps.
type GroupStatus struct {
	archive.Group
	LastMessage *archive.Record `json:"lastMessage"`
	Gaps        []Gap           `json:"gaps"`
	// Unreadable counts the torn or damaged lines of the last day.
	Unreadable int `json:"unreadable,omitempty"`
	// Problem says why the last day cannot be read.
	Problem string `json:"problem,omitempty"`
}

// StatusOf describes the groups for whose names visible is true.
func StatusOf(a *archive.Archive, visible func(names ...string) bool) (Status, error) {
	snapshot, err := Load(a)
	if err != nil {
		return Status{}, err
	}
	groups, err := a.Groups.List()
	if err != nil {
		return Status{}, err
	}
	health, sweeps := snapshot.Health, snapshot.sweeps
	status := Status{OK: !health.Broken() && sweeps.Failure == nil, Dir: a.Dir(), Capture: health, SweepFailure: sweeps.Failure, Groups: []GroupStatus{}}
	for _, group := range groups {
		if !visible(group.Aliases()...) {
			continue
		}
		described := GroupStatus{Group: group, Gaps: snapshot.Of(archive.Period{}, group).Gaps}
		if group.Last != "" {
			log, err := a.Days.Read(group.Slug, group.Last)
			if err != nil {
				described.Problem, status.OK = err.Error(), false
			}
			if described.Unreadable = log.Unreadable; len(log.Records) > 0 {
				described.LastMessage = &log.Records[len(log.Records)-1]
			}
		}
		status.Groups = append(status.Groups, described)
	}
	return status, nil
}
