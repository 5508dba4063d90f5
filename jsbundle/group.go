package jsbundle

import "context"

// InfoView is the drawer about the pinned chat.
type InfoView struct {
	Group       bool    `json:"group"`
	Description *string `json:"description"`
}

// MemberRow is a row of a group's members. Name is nil for a heading.
type MemberRow struct {
	Offset float64 `json:"offset"`
	Height float64 `json:"height"`
	Name   *string `json:"name"`
	Number *string `json:"number"`
	Admin  bool    `json:"admin"`
}

// MembersView is the rendered part of a list of members.
type MembersView struct {
	Rows   []MemberRow `json:"rows"`
	Extent float64     `json:"extent"`
	Whole  bool        `json:"whole"`
}

// Info reports the open drawer.
func (p *Page) Info(ctx context.Context) (InfoView, error) {
	return call[InfoView](ctx, p.bundle, "readInfo", nil)
}

// ScrollMembers moves the list of members to an offset and reports it after the next frame.
func (p *Page) ScrollMembers(ctx context.Context, offset float64) (MembersView, error) {
	return call[MembersView](ctx, p.bundle, "scrollMembers", map[string]float64{"offset": offset})
}
