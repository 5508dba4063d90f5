package whatsapp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// tieMentions finds the member that each of a message's mentions means, and notes them for the audit log.
func (w *window) tieMentions(ctx context.Context, message Outgoing) (Outgoing, error) {
	const instead = "Without them nobody can be mentioned. Ask the user whether to send the text without mentions."
	if len(message.Mentions) == 0 {
		return message, nil
	}
	if w.chat.Stored == nil {
		return message, store.ErrUnavailable("the chat was found by its row", instead)
	}
	if w.chat.Stored.Kind != store.Group {
		return message, failure.New(failure.InvalidArgument, "%q is not a group, so nobody can be mentioned there. Nothing was typed.", w.chat.Name)
	}
	group, err := store.ReadGroup(ctx, w.session.Page, *w.chat.Stored)
	if why, unavailable := store.Unavailable(err); unavailable {
		err = store.ErrUnavailable(why, instead)
	}
	if err != nil {
		return message, err
	}
	// WhatsApp turns a mention of oneself into plain text.
	others := slices.DeleteFunc(group.Members, func(member store.Member) bool { return member.Me })
	idOf, ids := map[string]string{}, []string{}
	for _, mention := range message.Mentions {
		member, err := memberCalled(mention, others)
		if err != nil {
			return message, err
		}
		idOf[mention], ids = member.ID, append(ids, member.ID)
	}
	w.entry.Mentions = strings.Join(ids, " ")
	return message.Mentioning(idOf, memberNames(others))
}

func memberNames(members []store.Member) []string {
	names := make([]string, len(members))
	for i, member := range members {
		names[i] = member.Name
	}
	return names
}

// memberCalled takes a whole name, a number or an id. A member who calls themself by a number does not get that number's mentions.
func memberCalled(name string, members []store.Member) (store.Member, error) {
	var fitting []store.Member
	if id, isID := chatname.ID(name); isID {
		fitting = slices.DeleteFunc(slices.Clone(members), func(member store.Member) bool { return !slices.Contains(member.Aliases, id) })
	} else {
		// WhatsApp draws a ~ before the name of somebody who is no contact.
		for _, i := range chatname.Match(strings.TrimPrefix(name, "~"), memberNames(members)) {
			fitting = append(fitting, members[i])
		}
	}
	switch len(fitting) {
	case 1:
		return fitting[0], nil
	case 0:
		return store.Member{}, failure.New(failure.InvalidArgument,
			"No other member of the group is called %q. Nothing was typed. Use a whole name or a number from get_group_info, in mentions and in the text.", name).
			With("near", chatname.Near(name, memberNames(members)))
	}
	var numbers []string
	for _, member := range fitting {
		numbers = append(numbers, cmp.Or(member.Number, member.ID))
	}
	return store.Member{}, failure.New(failure.InvalidArgument,
		"%d members are called %q. Nothing was typed. Ask the user which is meant, and put that one's number from detail.candidates in mentions and in the text.", len(fitting), name).
		With("candidates", numbers)
}
