package whatsapp

import (
	"context"
	"regexp"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// withCountryCode needs the sign of one: the first digits of a local number are some other country's code.
var withCountryCode = regexp.MustCompile(`^\D*(\+|00)\D*[1-9]|^\s*[1-9]\d*@`)

// checkNotPosing keeps what is meant for a number from a group, which anybody can give that name.
// A title such as "2025-2026" also reads as a number, and means its group when it is spelt the same.
func checkNotPosing(address Address, chat chatlist.Target) error {
	id, isID := chatname.ID(address.Name)
	found := nullable.Value(chat.Stored)
	isItsTitle := chatname.Fold(address.Name) == chatname.Fold(chat.Name) && !withCountryCode.MatchString(address.Name)
	if !isID || found.Kind != store.Group || found.Is(id) || address.Ref != "" || isItsTitle {
		return nil
	}
	return failure.New(failure.ChatAmbiguous, "%q is the name of a group. Give %s for the group, or %s for the person with that number.", address.Name, found.ID, id)
}

// reachNumber makes the chat with a number that has none, and returns its address. It returns any other address as it is.
func (c *Client) reachNumber(ctx context.Context, w *window, address Address) (Address, error) {
	id, isID := chatname.ID(address.Name)
	digits, isNumber := strings.CutSuffix(id, "@c.us")
	if !isID || !isNumber || address.Ref != "" {
		return address, nil
	}
	number, isWhole := "+"+digits, withCountryCode.MatchString(address.Name)
	if _, err := w.chats.Resolve(ctx, address, true); failure.KeyOf(err) != failure.ChatNotFound {
		return address, err
	}
	if !isWhole {
		return address, failure.New(failure.InvalidArgument,
			"No chat has the number %q, and a new number needs its country code, after + or 00. Ask the user for it, and do not guess. Nothing was sent.", address.Name)
	}
	mayWrite := func(ids ...string) bool { return w.chats.CanSend(chatlist.Target{Stored: &store.Chat{Aliases: ids}}) }
	if !mayWrite(id) {
		return address, errNoSending(address.Name)
	}
	if err := c.limiter.ForNewChat().Check(ctx, address.Name, ""); err != nil {
		return address, err
	}
	progress.Report(ctx, "Asking whether the number has WhatsApp", 0, 0)
	account, err := store.LookUpNumber(ctx, w.session.Page, number, w.session.PageWait())
	switch {
	case err != nil:
	case account == "":
		err = failure.New(failure.NotOnWhatsApp, "WhatsApp says that %s has no account. Nothing was sent. Ask the user to check the number.", number)
	case !mayWrite(id, account):
		err = errNoSending(address.Name)
	default:
		address.Name, err = store.CreateChat(ctx, w.session.Page, account, w.session.PageWait())
	}
	if why, unavailable := store.Unavailable(err); unavailable {
		err = store.ErrUnavailable(why, "Ask the user to start this chat in WhatsApp.")
	}
	return address, err
}
