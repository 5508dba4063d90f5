package whatsapp

import (
	"context"
	"math"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// GroupHeading is a group without its members.
type GroupHeading struct {
	Chat        string  `json:"chat"`
	Description *string `json:"description"`
}

// Member is one person in a group. Number is shown only for those who are not contacts.
type Member struct {
	Name   string  `json:"name"`
	Number *string `json:"number"`
	Admin  bool    `json:"admin"`
}

// Group reads a group's drawer, and closes it again.
func (c *Client) Group(ctx context.Context, address Address) (heading GroupHeading, members []Member, err error) {
	members, err = run(ctx, c, operation{effect: opensChat, chat: address}, func(w *window) ([]Member, error) {
		if err := w.session.Click(ctx, control.ChatInfo); err != nil {
			return nil, err
		}
		defer session.CleanUp(ctx, "close the group's drawer", w.session.Closer(control.CloseInfo))
		info, err := w.wholeInfo(ctx)
		if err != nil {
			return nil, err
		}
		if !info.Group {
			return nil, failure.New(failure.InvalidArgument, "%q is not a group.", w.chat.Name)
		}
		heading = GroupHeading{w.chat.Name, info.Description}
		return w.members(ctx)
	})
	return heading, members, err
}

// wholeInfo reads the drawer, after opening a description that is cut behind "Read more".
func (w *window) wholeInfo(ctx context.Context) (info jsbundle.InfoView, err error) {
	more := control.DescriptionMore
	err = wait.Until(ctx, w.session.PageWait(), "the description to open", func() (bool, error) {
		if info, err = session.RetryWhileAbsent(ctx, w.session.PageWait(), func() (jsbundle.InfoView, error) { return w.session.Page.Info(ctx) }); err != nil || !info.Group {
			return true, err
		}
		if cut, err := w.session.Has(ctx, more); err != nil || !cut {
			return true, err
		}
		if err := w.session.ScrollToAndClick(ctx, more); err != nil {
			return true, err
		}
		return false, w.session.Page.NextFrame(ctx)
	})
	return info, err
}

const pixelSlack = 2

// members reads the full list, since the drawer shows only the first few.
func (w *window) members(ctx context.Context) ([]Member, error) {
	if err := w.session.ScrollToAndClick(ctx, control.AllMembers); err != nil {
		return nil, err
	}
	defer session.CleanUp(ctx, "close the list of members", w.session.Closer(control.CloseMembers))
	var members []Member
	for reached, extent := 0.0, 0.0; len(members) == 0 || reached+pixelSlack < extent; {
		progress.Report(ctx, "Reading the members", int64(len(members)), 0)
		err := wait.Until(ctx, w.session.PageWait(), "the list of members", func() (grew bool, err error) {
			view, err := session.RetryWhileAbsent(ctx, w.session.PageWait(), func() (jsbundle.MembersView, error) { return w.session.Page.ScrollMembers(ctx, reached) })
			for _, row := range view.Rows {
				if !view.Whole || math.Abs(row.Offset-reached) > pixelSlack {
					continue
				}
				if row.Name != nil {
					members = append(members, Member{*row.Name, row.Number, row.Admin})
				}
				reached, extent, grew = row.Offset+row.Height, view.Extent, true
			}
			return grew, err
		})
		if err != nil {
			return nil, err
		}
	}
	return members, nil
}
