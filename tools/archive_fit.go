package tools

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
)

// ArchiveMessages is the result of archive_read and archive_search.
type ArchiveMessages struct {
	Notice string `json:"notice"`
	lookup.Page
}

// ArchiveLinks is the result of archive_links.
type ArchiveLinks struct {
	Notice string `json:"notice"`
	lookup.LinkPage
}

// ArchiveDigest is the result of archive_digest.
type ArchiveDigest struct {
	Notice string `json:"notice"`
	lookup.Digest
}

type archiveGroups struct {
	Notice string `json:"notice"`
	lookup.GroupPage
}

// fit returns the result with the most records whose text is within the context's
// budget, and whether there is one. Otherwise it has one record, so that paging advances.
func fit(ctx context.Context, records int, keeping func(count int) any) (best Reply, fits bool, _ error) {
	budget, limited := budgetOf(ctx)
	if !limited {
		return okReply(keeping(records)), true, nil
	}
	// All of them mostly fit, so the search by halves begins there.
	least, most := min(records, 1), min(records, max(budget.Lines, 1))
	for count := most; least <= most; count = (least + most) / 2 {
		reply, err := okReply(keeping(count)).worded()
		if err != nil {
			return reply, false, err
		}
		if len(reply.text) <= budget.Bytes {
			best, fits, least = reply, true, count+1
			continue
		}
		if most = count - 1; !fits {
			best = reply
		}
	}
	return best, fits, nil
}

func fitMessages(ctx context.Context, list func(context.Context, lookup.Request) (lookup.Page, error), request lookup.Request) (any, error) {
	page, err := list(ctx, request)
	if err != nil {
		return nil, err
	}
	reply, fits, err := fit(ctx, page.Count, func(count int) any {
		result := ArchiveMessages{untrusted, page}
		result.Keep(count)
		return result
	})
	if err != nil || fits || page.Count == 0 {
		return reply, err
	}
	page.Keep(1)
	return fitText(ctx, page, reply)
}

// fitText spreads a message whose reply is too large over several pages.
func fitText(ctx context.Context, page lookup.Page, reply Reply) (_ Reply, err error) {
	const leastText = 200
	budget, _ := budgetOf(ctx)
	for message := &page.Messages[0]; err == nil && len(reply.text) > budget.Bytes; {
		// Escapes can make a text several times its size, so it shrinks in proportion.
		size := len(message.Text)
		if page.KeepText(max(size*max(budget.Bytes, 0)/len(reply.text)*9/10, leastText)); len(message.Text) == size {
			message.Before, message.After = nil, nil
			return okReply(ArchiveMessages{untrusted, page}), nil
		}
		reply, err = okReply(ArchiveMessages{untrusted, page}).worded()
	}
	return reply, err
}

func fitLinks(ctx context.Context, library *lookup.Library, request lookup.Request) (any, error) {
	page, err := library.Links(ctx, request)
	if err != nil {
		return nil, err
	}
	reply, _, err := fit(ctx, page.Count, func(count int) any {
		result := ArchiveLinks{untrusted, page}
		result.Keep(count)
		return result
	})
	return reply, err
}

func fitGroups(ctx context.Context, library *lookup.Library, request lookup.Request) (any, error) {
	page, err := library.Groups(ctx, request)
	if err != nil {
		return nil, err
	}
	reply, _, err := fit(ctx, page.Count, func(count int) any {
		result := archiveGroups{untrusted, page}
		result.Keep(count)
		return result
	})
	return reply, err
}

func fitDigest(ctx context.Context, library *lookup.Library, request lookup.Request) (any, error) {
	digest, err := library.Digest(ctx, request)
	if err != nil {
		return nil, err
	}
	longest := max(len(digest.People), len(digest.Groups), len(digest.Links), len(digest.Top))
	reply, _, err := fit(ctx, longest, func(length int) any {
		result := ArchiveDigest{untrusted, digest}
		result.Keep(length)
		return result
	})
	return reply, err
}
