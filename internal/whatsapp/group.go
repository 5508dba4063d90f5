package whatsapp

import (
	"context"
	"math"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// GroupHeading is a group without its members.
type GroupHeading struct {
	Chat        string  `json:"chat"`
	Description *string `json:"description"`
	// ChatID is known from the store.
	ChatID string       `json:"chatId,omitempty"`
	Source store.Source `json:"source"`
}

// Member is one person in a group. The rows show Number only for those who are not contacts.
type Member struct {
	Name   string  `json:"name"`
	Number *string `json:"number"`
	Admin  bool    `json:"admin"`
}

// Group returns a group's description and members. Only the rows' way opens the chat.
func (c *Client) Group(ctx context.Context, address Address) (heading GroupHeading, members []Member, err error) {
	members, source, err := lookOr(ctx, c, address, func(v *view) (members []Member, _ error) {
		if v.chat.Kind != store.Group {
			return nil, errNoGroup(v.chat.Name)
		}
		info, err := store.ReadGroup(ctx, v.page, v.chat)
		heading = GroupHeading{Chat: v.chat.Name, ChatID: v.chat.ID, Description: info.Description}
		for _, member := range info.Members {
			// As in the window, "~" marks a name that its owner chose, which can be anybody's.
			if !member.Saved && !member.Me && !access.IsID(member.Name) {
				member.Name = "~\u202f" + member.Name
			}
			members = append(members, Member{member.Name, nullable.UnlessZero(member.Number), member.Admin})
		}
		return members, err
	}, func() (members []Member, err error) {
		heading, members, err = c.groupInDrawer(ctx, address)
		return members, err
	})
	heading.Source = source
	return heading, members, err
}

func errNoGroup(name string) error {
	return failure.New(failure.InvalidArgument, "%q is not a group.", name)
}

// groupInDrawer reads a group's drawer, and closes it again.
func (c *Client) groupInDrawer(ctx context.Context, address Address) (heading GroupHeading, members []Member, err error) {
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
			return nil, errNoGroup(w.chat.Name)
		}
		heading = GroupHeading{Chat: w.chat.Name, ChatID: w.chat.Record().ID, Description: info.Description}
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

// members reads the full list, since the drawer shows only the first few.
func (w *window) members(ctx context.Context) ([]Member, error) {
	if err := w.session.ScrollToAndClick(ctx, control.AllMembers); err != nil {
		return nil, err
	}
	defer session.CleanUp(ctx, "close the list of members", w.session.Closer(control.CloseMembers))
	var members []Member
	for reached, extent := 0.0, 0.0; len(members) == 0 || reached+session.PixelSlack < extent; {
		progress.Report(ctx, "Reading the members", int64(len(members)), 0)
		err := wait.Until(ctx, w.session.PageWait(), "the list of members", func() (grew bool, err error) {
			view, err := session.RetryWhileAbsent(ctx, w.session.PageWait(), func() (jsbundle.MembersView, error) { return w.session.Page.ScrollMembers(ctx, reached) })
			for _, row := range view.Rows {
				if !view.Whole || math.Abs(row.Offset-reached) > session.PixelSlack {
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
