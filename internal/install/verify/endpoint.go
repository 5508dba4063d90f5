package verify

import (
	"context"
	"errors"
	"net"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// sighting is what the window allows the later checks. An empty reason allows them.
type sighting struct {
	// noPage is why the page cannot be looked at, and noTools why the tools cannot work on it.
	noPage, noTools string
}

func unavailable(why string) sighting { return sighting{noPage: why, noTools: why} }

func checkEndpoint(ctx context.Context, record recorder, subject Installation) sighting {
	address := subject.Settings.CDPAddress()
	_, err := cdp.Targets(ctx, address)
	record("port", judgePort(address, err))
	if err != nil {
		const why = "WhatsApp is not running with a CDP port"
		record("window", skipped(why))
		return unavailable(why)
	}
	check, seen := judgeWindow(subject.Window.Status(ctx))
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

// resting is the states that are no fault, and leave nothing to check.
var resting = map[string]string{
	jsbundle.StateLogin:     "WhatsApp is logged out and shows its QR code",
	jsbundle.StateLoading:   "WhatsApp is still loading",
	jsbundle.StateLocked:    "WhatsApp's screen is locked",
	jsbundle.StateElsewhere: "WhatsApp is in use in another window",
}

func judgeWindow(status whatsapp.Status) (Check, sighting) {
	switch {
	case !status.Running:
		return skipped("%s", status.Message), unavailable("the browser has no WhatsApp page")
	case status.State == nil:
		return failed("%s", withoutAdviceToVerify(status.Message)), unavailable("the page cannot be read")
	case *status.State == jsbundle.StateCrashed:
		return failed("%s", status.Message), unavailable("WhatsApp has crashed")
	case resting[*status.State] != "":
		return skipped("%s", resting[*status.State]), unavailable(resting[*status.State])
	case !status.LoggedIn:
		const why = "the page is not understood"
		return failed("%s: no entry of js/selectors/window.ts matches. See docs/dev/selectors.md", why), sighting{noTools: why}
	case status.Hidden:
		// Waking it would mark its open chat read.
		return passed("logged in, but hidden or minimised"), sighting{noTools: "the window is hidden or minimised"}
	case status.Offline:
		return passed("logged in, but offline"), sighting{}
	}
	return passed("logged in"), sighting{}
}
