package chatlist

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// Rules are the user's settings for which chats are found, and where.
type Rules struct {
	policy   access.Policy
	denials  access.Denials
	rowsOnly bool
}

// NewRules touches nothing.
func NewRules(settings config.Config) Rules {
	return Rules{settings.Access.Policy(), access.Denials{Dir: string(settings.StateDir)}, settings.Source == config.SourceRows}
}

// WithStore returns the same rules without the user's choice of the rows.
func (r Rules) WithStore() Rules {
	r.rowsOnly = false
	return r
}

// verdicts applies the rules to chats that the store knows.
type verdicts struct {
	policy access.Policy
	// denied has every chat that the deny list matches, by a present or a former name.
	denied []access.Identity
}

func (r Rules) judge(ctx context.Context, chats []store.Chat) (verdicts, error) {
	now := make([]access.Identity, len(chats))
	for i, chat := range chats {
		now[i] = access.Identity{Name: chat.Name, IDs: chat.Aliases}
	}
	denied, err := r.denials.Update(ctx, r.policy, now)
	return verdicts{r.policy, denied}, err
}

func (v verdicts) deniesID(id string) bool {
	return slices.ContainsFunc(v.denied, func(chat access.Identity) bool { return slices.Contains(chat.IDs, id) })
}

func (v verdicts) canRead(chat store.Chat) bool {
	return !chat.Locked && !slices.ContainsFunc(chat.Aliases, v.deniesID) && v.policy.CanRead(provenNames(chat)...)
}

func (v verdicts) canSend(chat store.Chat) bool {
	return v.canRead(chat) && v.policy.CanSend(provenNames(chat)...)
}

// provenNames leaves out a title that poses as a number or an id, since anybody can give a group such a name.
func provenNames(chat store.Chat) []string {
	if access.IsID(chat.Name) && strings.ContainsAny(chat.Name, "+@") && (chat.Kind == store.Group || chat.Number != "") {
		return chat.Aliases
	}
	return chat.Names()
}

// titleRules applies the rules to rows, which show only a title. The store says whose
// title that is, even when the tools do not use it. Without it, the remembered denials do.
type titleRules struct {
	verdicts
	titled map[string][]store.Chat
}

func (l *List) loadTitleRules(ctx context.Context) (err error) {
	if l.titles != nil {
		return nil
	}
	var chats []store.Chat
	if policy := l.rules.policy; policy.HidesChats() || len(policy.Send) > 0 {
		chats, err = store.Identities(ctx, l.session.Page)
	}
	if why, is := store.NotUnderstood(err); is {
		slog.Warn("the lists of chats are checked against titles alone, because the page's models are not understood", "detail", why)
	} else if err != nil {
		return err
	}
	rules := titleRules{titled: map[string][]store.Chat{}}
	for _, chat := range chats {
		if title := searchable(chat.Name); !chat.Locked {
			rules.titled[title] = append(rules.titled[title], chat)
		}
	}
	if rules.verdicts, err = l.rules.judge(ctx, chats); err == nil {
		l.titles = &rules
	}
	return err
}

// allows needs every chat with the title to be allowed, since a row can be any of them.
func (t *titleRules) allows(title string, stored func(store.Chat) bool, unknown func(...string) bool) bool {
	if chats := t.titled[searchable(title)]; len(chats) > 0 {
		return !slices.ContainsFunc(chats, func(chat store.Chat) bool { return !stored(chat) })
	}
	return unknown(title) && !slices.ContainsFunc(t.denied, func(chat access.Identity) bool { return chatname.SameTitle(chat.Name, title) })
}

func (t *titleRules) canRead(title string) bool {
	return t.allows(title, t.verdicts.canRead, t.policy.CanRead)
}

// CanSend reports whether a chat that Resolve has just found may be written to.
func (l *List) CanSend(chat Target) bool {
	if chat.Stored != nil {
		return l.directory.canSend(*chat.Stored)
	}
	return l.titles.allows(chat.Name, l.titles.canSend, l.titles.policy.CanSend)
}

// Denies reports whether the deny list rules out the id that a chat shows once it has been opened by its row.
func (l *List) Denies(id string) bool { return l.titles.deniesID(id) || l.rules.policy.Denies(id) }

// ErrHidden is the failure for a chat that the user's lists rule out. name is the caller's own word for it.
func ErrHidden(name string) error {
	return failure.New(failure.NotAllowed, "WA_MCP_READ_CHATS or WA_MCP_DENY_CHATS rules out a chat called %q. Only the user can change that.", name)
}

// errNoChat is the failure for a name that means none of the visible chats.
func (r Rules) errNoChat(name string, visible []string) error {
	// An answer that depended on whether such a chat exists would give it away.
	if !r.policy.CanRead(name) {
		return ErrHidden(name)
	}
	near := chatname.Near(name, visible)
	advice := "Use search_contacts or list_chats to get the exact name."
	if len(near) > 0 {
		advice = "detail.near has similar names; ask the user before writing to one of them."
	} else if _, isNumber := chatname.Number(name); isNumber {
		advice = "A number needs its country code. search_contacts finds a part of one."
	}
	return failure.New(failure.ChatNotFound, "No chat or contact is called %q. %s", name, advice).With("near", near)
}
