package coverage

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// Forget drops what is known of a removed folder, so that a later chat with its slug starts clean.
func Forget(ctx context.Context, a *archive.Archive, slug string) error {
	err := changeGaps(ctx, a, func(gaps []storedGap) []storedGap {
		for i := range gaps {
			gaps[i].Except = slices.DeleteFunc(gaps[i].Except, func(other string) bool { return other == slug })
		}
		return slices.DeleteFunc(gaps, func(gap storedGap) bool { return gap.Group == slug })
	})
	if err != nil {
		return err
	}
	return changeSweeps(ctx, a, func(document *sweepsDocument) { delete(document.Until, slug) })
}
