package tap

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Check looks at the shape of the page's collection once. It adds no listener,
// and a running tap does not notice it. A collection that fires no events passes,
// because only a running tap can see that.
func Check(ctx context.Context, window *whatsapp.Client) (size jsbundle.CollectionSize, _ error) {
	err := window.Inspect(ctx, func(session cdp.Session, page *jsbundle.Page) error {
		view, err := page.Window(ctx)
		if err != nil {
			return err
		}
		if !receivesMessages(view.State) || view.State == jsbundle.StateCrashed {
			return failure.New(failure.NotLoggedIn, "%w", errState(view.State))
		}
		size, err = jsbundle.NewTap(session, window.Scripts()).Check(ctx)
		if detail, is := store.NotUnderstood(err); is {
			return failure.New(failure.SelectorsOutdated, "%w", errChanged(detail))
		}
		return err
	})
	return size, err
}
