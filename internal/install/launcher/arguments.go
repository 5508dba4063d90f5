package launcher

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const (
	webOrigin = "https://web.whatsapp.com/"
	// appScheme is that of the links which the Electron app's menu entry passes.
	appScheme   = "whatsapp-linux-desktop"
	portFlag    = "--remote-debugging-port="
	profileFlag = "--user-data-dir="
)

// Validate refuses settings and links that would be unsafe to launch with.
func Validate(settings config.Config, links []string) error {
	if settings.CDPHost != "127.0.0.1" && settings.CDPHost != "localhost" {
		return fmt.Errorf("WA_MCP_CDP_HOST is %q, but launch opens the port on 127.0.0.1 only", settings.CDPHost)
	}
	for _, flag := range settings.Launcher.LaunchFlags {
		switch name := strings.TrimLeft(flag, "-"); {
		case name == flag || name == "":
			return fmt.Errorf("WA_MCP_LAUNCH_FLAGS: %q is not a flag; write flags that hold commas as a JSON array", flag)
		case strings.HasPrefix(name, "remote-debugging-"), strings.HasPrefix(name, "remote-allow-origins"):
			return fmt.Errorf("WA_MCP_LAUNCH_FLAGS: %s would change who can reach the account; the port is WA_MCP_CDP_PORT", flag)
		case strings.HasPrefix(name, "user-data-dir"):
			return fmt.Errorf("WA_MCP_LAUNCH_FLAGS: set WA_MCP_PROFILE_DIR in place of %s", flag)
		}
	}
	for _, link := range links {
		// Links come from web pages. With a space, one would read as a flag in the process list.
		parsed, err := url.Parse(link)
		if err != nil || strings.Contains(link, " -") || !slices.Contains([]string{"whatsapp", appScheme, "https", "http"}, parsed.Scheme) {
			return fmt.Errorf("%q is not a whatsapp:, https: or http: link; name a program with --app", link)
		}
	}
	return nil
}

func (p Program) arguments(port int, sandbox bool, extra, links []string) []string {
	arguments := []string{
		portFlag + strconv.Itoa(port),
		// The window must keep drawing and receiving while others cover it.
		"--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding", "--disable-background-timer-throttling",
	}
	if p.Profile != "" {
		arguments = append(arguments, profileFlag+p.Profile)
	}
	if !sandbox {
		arguments = append(arguments, "--no-sandbox")
	}
	arguments = append(arguments, extra...)
	if p.Electron {
		return append(arguments, links...)
	}
	return slices.Concat(arguments, []string{"--no-first-run", "--no-default-browser-check"}, browserPages(links))
}

// browserPages opens WhatsApp exactly once, since a second tab takes the session from the first.
func browserPages(links []string) []string {
	whatsapp, others := webOrigin, []string{}
	for _, link := range links {
		if rest, ok := strings.CutPrefix(link, "whatsapp://"); ok {
			link = webOrigin + rest
		}
		if isWhatsApp(link) {
			whatsapp = link
		} else {
			others = append(others, link)
		}
	}
	if len(others) == 0 {
		return []string{"--app=" + whatsapp} // A window without tabs cannot end up behind one.
	}
	return append([]string{whatsapp}, others...)
}

func isWhatsApp(link string) bool { return strings.HasPrefix(link+"/", webOrigin) }
