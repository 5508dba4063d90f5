package tools

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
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

// afterHead takes from the budget what a result needs beside its records.
func afterHead(ctx context.Context, head any) (_ context.Context, room int, limited bool, _ error) {
	const noticeColumnsAndCursor = 300
	budget, limited := ctx.Value(budgetKey{}).(Budget)
	if !limited {
		return ctx, 0, false, nil
	}
	encoded, err := printable.JSON(head)
	budget.Bytes -= len(encoded) + noticeColumnsAndCursor
	return WithBudget(ctx, budget), budget.Bytes, true, err
}

func fitMessages(ctx context.Context, list func(context.Context, lookup.Request) (lookup.Page, error), request lookup.Request) (any, error) {
	page, err := list(ctx, request)
	if err != nil {
		return nil, err
	}
	ctx, room, limited, err := afterHead(ctx, page.Scope)
	if err != nil || !limited {
		return ArchiveMessages{untrusted, page}, err
	}
	count, err := fitting(ctx, messageTable(page.Scope, page.InPagingOrder()).rows)
	if err != nil {
		return nil, err
	}
	if page.Keep(count); page.Count == 1 {
		err = fitText(&page, room)
	}
	return ArchiveMessages{untrusted, page}, err
}

// fitText spreads a message that is larger than a reply over several pages.
func fitText(page *lookup.Page, room int) error {
	const leastText = 200
	for message := &page.Messages[0]; ; {
		row, err := printable.JSON(messageTable(page.Scope, page.Messages).rows[0])
		if err != nil || len(row) <= room {
			return err
		}
		// Escapes can make a text several times its size, so it shrinks in proportion.
		size := len(message.Text)
		if page.KeepText(max(size*max(room, 0)/len(row)*9/10, leastText)); len(message.Text) == size {
			message.Before, message.After = nil, nil
			return nil
		}
	}
}

func fitLinks(ctx context.Context, library *lookup.Library, request lookup.Request) (any, error) {
	page, err := library.Links(ctx, request)
	if err != nil {
		return nil, err
	}
	if ctx, _, _, err = afterHead(ctx, page.Scope); err != nil {
		return nil, err
	}
	count, err := fitting(ctx, linkTable(page.Scope, page.Links).rows)
	page.Keep(count)
	return ArchiveLinks{untrusted, page}, err
}

func fitGroups(ctx context.Context, library *lookup.Library, request lookup.Request) (any, error) {
	page, err := library.Groups(ctx, request)
	if err != nil {
		return nil, err
	}
	if ctx, _, _, err = afterHead(ctx, page.Coverage); err != nil {
		return nil, err
	}
	count, err := fitting(ctx, page.Groups)
	page.Keep(count)
	return archiveGroups{untrusted, page}, err
}

func fitDigest(ctx context.Context, library *lookup.Library, request lookup.Request) (any, error) {
	digest, err := library.Digest(ctx, request)
	if err != nil {
		return nil, err
	}
	result := ArchiveDigest{untrusted, digest}
	budget, limited := ctx.Value(budgetKey{}).(Budget)
	for length := max(len(digest.People), len(digest.Groups), len(digest.Links), len(digest.Top)) - 1; limited && length > 0; length-- {
		text, err := okReply(result).Text()
		if err != nil || len(text) <= budget.Bytes {
			return result, err
		}
		result.Keep(length)
	}
	return result, nil
}
