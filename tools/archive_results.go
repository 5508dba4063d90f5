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

// trim leaves the records of a result that do not fit the reply to the next page.
func trim[R any](ctx context.Context, result *R, records int, keep func(*R, int)) (fits bool, _ error) {
	count, fits, err := fit(ctx, records, func(count int) R {
		shorter := *result
		keep(&shorter, count)
		return shorter
	})
	if err == nil {
		keep(result, count)
	}
	return fits, err
}

func listMessages(list func(context.Context, lookup.Request) (lookup.Page, error)) handler {
	return handle(func(ctx context.Context, request lookup.Request) (any, error) {
		page, err := list(ctx, request)
		if err != nil {
			return nil, err
		}
		result := ArchiveMessages{untrusted, page}
		fits, err := trim(ctx, &result, page.Count, (*ArchiveMessages).Keep)
		budget, _ := ctx.Value(budgetKey{}).(Budget)
		// One message that is too large by itself is spread over several pages.
		for detail := budget.Bytes * 3 / 2; err == nil && !fits && result.Count == 1; {
			const leastText = 200
			message := &result.Messages[0]
			size := len(message.Text)
			// Details cannot go on in the next page, so they are cut only where they outweigh the text.
			if detail /= 2; detail >= leastText && size <= detail {
				message.CutDetails(detail)
			} else if result.KeepText(max(min(size, budget.Bytes)*3/4, leastText)); len(message.Text) == size && !message.CutDetails(leastText) {
				message.Before, message.After = nil, nil
				break
			}
			fits, err = trim(ctx, &result, 1, (*ArchiveMessages).Keep)
		}
		return result, err
	})
}
