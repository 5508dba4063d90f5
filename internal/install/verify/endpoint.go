package verify

import (
	"context"
	"errors"
	"net"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// windowAccess says why later checks cannot use the window. An empty reason means that they can.
type windowAccess struct {
	// noPage is why the page cannot be looked at, and noTools why the tools cannot work on it.
	noPage, noTools string
}

func unavailable(why string) windowAccess { return windowAccess{noPage: why, noTools: why} }

func checkEndpoint(ctx context.Context, record recorder, installation Installation) windowAccess {
	address := installation.Settings.CDPAddress()
	_, err := cdp.Targets(ctx, address)
	record("port", judgePort(address, err))
	if err != nil {
		const why = "WhatsApp is not running with a CDP port"
		record("window", skipped(why))
		return unavailable(why)
	}
	check, seen := judgeWindow(installation.Window.Status(ctx))
	record("window", check)
	return seen
}

func judgePort(address string, err error) Check {
	network, _ := errors.AsType[*net.OpError](err)
	_, noSuchHost := errors.AsType[*net.DNSError](err)
	switch {
	case err == nil:
		return passed("%s answers", address)
	case network != nil && network.Op == "dial" && !noSuchHost:
		return skipped("nothing listens on %s. Run `whatsapp-mcp launch`", address)
	}
	return failed("%v. If another program has the port, set WA_MCP_CDP_PORT to a free one; if WhatsApp hangs, restart it", err)
}

// skippedStates describes the states that are no fault but leave nothing to check.
var skippedStates = map[string]string{
	jsbundle.StateLogin:     "WhatsApp is logged out and shows its QR code",
	jsbundle.StateLoading:   "WhatsApp is still loading",
	jsbundle.StateLocked:    "WhatsApp's screen is locked",
	jsbundle.StateElsewhere: "WhatsApp is in use in another window",
}

func judgeWindow(status whatsapp.Status) (Check, windowAccess) {
	switch {
	case !status.Running:
		return skipped("%s", status.Message), unavailable("the browser has no WhatsApp page")
	case status.State == nil:
		return failed("%s", withoutAdviceToVerify(status.Message)), unavailable("the page cannot be read")
	case *status.State == jsbundle.StateCrashed:
		return failed("%s", status.Message), unavailable("WhatsApp has crashed")
	case skippedStates[*status.State] != "":
		return skipped("%s", skippedStates[*status.State]), unavailable(skippedStates[*status.State])
	case !status.LoggedIn:
		const why = "the page is not understood"
		return failed("%s: no entry of js/selectors/window.ts matches. See docs/dev/selectors.md", why), windowAccess{noTools: why}
	case status.Hidden:
		// Waking it would mark its open chat read.
		return passed("logged in, but hidden or minimised"), windowAccess{noTools: "the window is hidden or minimised"}
	case status.Offline:
		return passed("logged in, but offline"), windowAccess{}
	}
	return passed("logged in"), windowAccess{}
}
