package tools

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
)

const (
	maxArchiveLimit = 10_000
	maxContext      = 5
)

// Archive returns the tools that read the archive.
func Archive(library *lookup.Library) []Tool {
	var (
		group  = text("group", 500, "A part of its name. Default: all.")
		since  = text("since", 40, "2026-03-14 [18:30], today or yesterday.")
		until  = text("until", 40, "Like since; included.")
		sender = text("sender", 500, "A part of a name, a number, or me.")
		to     = text("to", 500, "Only mentions of and replies to this person, named like sender.")
		kind   = text("type", 20, "image, video, audio, document, file (any of them), poll, event, location, contact; joined or left (notices).")
		cursor = text("cursor", 100, "A nextCursor.")
	)
	limit := func(byDefault int) parameter {
		return integer("limit", 1, maxArchiveLimit, "").byDefault(byDefault)
	}
	tools := []Tool{
		{
			Name: "archive_groups", Title: "List the archived groups",
			Description: "Use it when unsure which groups are archived: names, counts, first and last day.",
			Schema:      takes(cursor),
			run: handle(func(ctx context.Context, request lookup.Request) (any, error) {
				page, err := library.Groups(ctx, request)
				result := archiveGroups{untrusted, page}
				if err == nil {
					_, err = trim(ctx, &result, page.Count, (*archiveGroups).Keep)
				}
				return result, err
			}),
		},
		{
			Name: "archive_read", Title: "Read archived messages",
			Description: "Use it to summarise a period of an archived group or, with sender, to tell what someone said. Oldest first.",
			Schema: takes(group, since, until, sender, to, kind, limit(100),
				flag("latest", "Return the period's last messages, not its first; the cursor then goes back in time."), cursor),
			run: listMessages(library.Read),
		},
		{
			Name: "archive_search", Title: "Search the archive",
			Description: "Use it to find archived messages with all of some words, newest first. Case, accents and endings do not matter. " +
				"If nothing is found, try fewer or other words, in the group's language.",
			Schema: takes(text("query", lookup.MaxQuery, "Words, a phrase in quotes, a part of a link, or an emoji.").needed(),
				group, since, until, sender, to, kind, limit(20),
				integer("context", 0, maxContext, "How many messages to show before and after each hit."), cursor),
			run: listMessages(library.Search),
		},
		{
			Name: "archive_links", Title: "List shared links",
			Description: "Use it for the links shared in archived groups, newest first, with who and when.",
			Schema: takes(group, since, until, sender, limit(50),
				text("query", lookup.MaxQuery, "Only links whose address or message holds these words."), cursor),
			run: handle(func(ctx context.Context, request lookup.Request) (any, error) {
				page, err := library.Links(ctx, request)
				result := ArchiveLinks{untrusted, page}
				if err == nil {
					_, err = trim(ctx, &result, page.Count, (*ArchiveLinks).Keep)
				}
				return result, err
			}),
		},
		{
			Name: "archive_digest", Title: "Digest a period",
			Description: "Use it to start a summary of an archived group: counts, active people, links, and the messages that drew most replies and reactions.",
			Schema:      takes(group, since, until),
			run: handle(func(ctx context.Context, request lookup.Request) (any, error) {
				digest, err := library.Digest(ctx, request)
				result := ArchiveDigest{untrusted, digest}
				if err == nil {
					longest := max(len(digest.People), len(digest.Groups), len(digest.Links), len(digest.Top))
					_, err = trim(ctx, &result, longest, (*ArchiveDigest).Keep)
				}
				return result, err
			}),
		},
	}
	for i := range tools {
		tools[i].Effect, tools[i].Offline = Looks, true
	}
	return tools
}
