package main

import (
	"context"
	"log/slog"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// policy is the chat permissions for the archive and the audit log, which may have a denied chat only by another id, or by a new name.
func (a *app) policy() access.Policy {
	policy := a.config.Access.Policy()
	policy.Deny = slices.Concat(policy.Deny, nullable.Value(a.deniedIDs.Load()))
	return policy
}

// noteMet remembers which of the tap's chats the deny list matches, and takes in those that are known already.
// A denied chat may have no folder, and then nothing else in the archive would know its former name or its other id.
func (a *app) noteMet(ctx context.Context, holdings []jsbundle.TapHolding) error {
	var met []access.Identity
	for _, held := range holdings {
		chat := access.Identity{Name: held.Chat.Name, IDs: held.Chat.Aliases}
		if len(chat.IDs) == 0 {
			chat.IDs = []string{held.Chat.ID}
		}
		met = append(met, chat)
	}
	ids, err := access.Denials{Dir: string(a.config.StateDir)}.IDs(ctx, a.config.Access.Policy(), met...)
	if err == nil {
		a.deniedIDs.Store(&ids)
	}
	return err
}

// deniedGroups returns the archived chats that WA_MCP_DENY_CHATS hides. The window and the audit
// log know a chat by its title, and the archive can tell which title an id or a former name means.
func (a *app) deniedGroups() []archive.Group {
	if len(a.config.Access.DenyChats) == 0 {
		return nil
	}
	groups, err := a.openArchive().Groups.All()
	if err != nil {
		// The error could name a hidden group's folder.
		slog.Warn("the archive cannot be read, so WA_MCP_DENY_CHATS does not follow ids and former names; see `whatsapp-mcp archive status`")
	}
	denial := access.Policy{Deny: a.policy().Deny}
	return slices.DeleteFunc(groups, func(group archive.Group) bool { return denial.CanRead(group.Aliases()...) })
}

// windowSettings also denies the present title and the ids of each denied group.
// It leaves out former names, because another chat may have one of them now.
func (a *app) windowSettings() config.Config {
	settings := a.config
	for _, group := range a.deniedGroups() {
		settings.Access.DenyChats = slices.Concat(settings.Access.DenyChats, []string{group.Name}, group.ChatIDs)
	}
	return settings
}

// auditFilter returns whether an entry may be shown. One that could be a hidden chat's may not.
func (a *app) auditFilter(ctx context.Context) func(audit.Entry) bool {
	policy, locked := a.policy(), access.Policy{Deny: a.lockedChats(ctx)}
	var aliases []string
	for _, group := range a.deniedGroups() {
		aliases = append(aliases, group.Aliases()...)
	}
	// Without a title for a denied id, any entry that has no id could be that chat's.
	needsID := slices.ContainsFunc(a.config.Access.Policy().Unmatched(aliases), access.IsID)
	policy.Deny = slices.Concat(policy.Deny, aliases)
	return func(entry audit.Entry) bool {
		identified := entry.ChatID != "" || entry.Chat != "" && !needsID
		return locked.CanRead(entry.Chat, entry.ChatID) && (!policy.HidesChats() || identified && policy.CanRead(entry.Chat, entry.ChatID))
	}
}

// lockedChats returns the names and ids of the chats that the window or the archive knows to be under Chat Lock.
func (a *app) lockedChats(ctx context.Context) []string {
	names, err := a.window().LockedNames(ctx)
	if err != nil && failure.KeyOf(err) != failure.NotRunning {
		slog.Warn("WhatsApp could not say which chats are locked", "error", err)
	}
	groups := a.openArchive().Groups
	all, err := groups.All()
	if err != nil {
		// The error could name a hidden group's folder.
		slog.Warn("the archive could not say which chats are locked; see `whatsapp-mcp archive status`")
	}
	for _, group := range all {
		if groups.Locked(group) {
			names = append(names, group.Aliases()...)
		}
	}
	return names
}
