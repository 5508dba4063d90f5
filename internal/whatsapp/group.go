package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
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
	members, err = inChat(ctx, c, address, func(w *window, chat resolved) ([]Member, error) {
		if err := w.click(ctx, control("chatInfo")); err != nil {
			return nil, err
		}
		defer w.tidy(ctx, "close the group's drawer", w.closer("closeInfo"))
		info, err := w.wholeInfo(ctx)
		if err != nil {
			return nil, err
		}
		if !info.Group {
			return nil, failure.New(failure.InvalidArgument, "%q is not a group.", chat.Name)
		}
		heading = GroupHeading{chat.Name, info.Description}
		return w.members(ctx)
	})
	return heading, members, err
}

func (w *window) wholeInfo(ctx context.Context) (info jsbundle.InfoView, err error) {
	more := control("descriptionMore")
	err = wait.Until(ctx, w.pageWait(), "the description to open", func() (bool, error) {
		if info, err = patiently(ctx, w.pageWait(), func() (jsbundle.InfoView, error) { return w.page.Info(ctx) }); err != nil || !info.Group {
			return true, err
		}
		if cut, err := w.page.IsPresent(ctx, more); err != nil || !cut {
			return true, err
		}
		if err := w.scrollToAndClick(ctx, more); err != nil {
			return true, err
		}
		return false, w.page.NextFrame(ctx)
	})
	return info, err
}

// members reads the full list, since the drawer shows only the first few.
func (w *window) members(ctx context.Context) ([]Member, error) {
	if err := w.scrollToAndClick(ctx, control("allMembers")); err != nil {
		return nil, err
	}
	defer w.tidy(ctx, "close the list of members", w.closer("closeMembers"))
	var members []Member
	for reached, extent := 0.0, 0.0; len(members) == 0 || reached+pixelSlack < extent; {
		progress.Report(ctx, "Reading the members", int64(len(members)), 0)
		err := wait.Until(ctx, w.pageWait(), "the list of members", func() (grew bool, err error) {
			view, err := patiently(ctx, w.pageWait(), func() (jsbundle.MembersView, error) { return w.page.ScrollMembers(ctx, reached) })
			for _, row := range view.Rows {
				if !view.Whole || !near(row.Offset, reached) {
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
