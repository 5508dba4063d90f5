// Package verify checks an installation from its settings to its selectors.
// It sends nothing and downloads nothing. The only chat that it opens, if asked to, is the user's own.
package verify

import (
	"context"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Installation is what is checked.
type Installation struct {
	Settings config.Config
	// Variables is what Settings was read from.
	Variables map[string]string
	// Executable is started as an MCP server, and must list Tools.
	Executable string
	Tools      []string
	Window     *whatsapp.Client
	Archive    *archive.Archive
	// OpenSelf adds the checks in the user's chat with themselves.
	OpenSelf bool
	// UnaskedInOpencode returns the acting tools that opencode would run without asking.
	UnaskedInOpencode func() ([]string, error)
}

// The areas of the report.
const (
	areaEnvironment = "environment"
	areaEndpoint    = "endpoint"
	areaServer      = "server"
	areaSources     = "sources"
	areaSelfChat    = "self-chat"
	areaSelector    = "selector"
	areaArchive     = "archive"
)

// recorder takes the checks of one area.
type recorder func(name string, check Check)

type run struct {
	report Report
	show   func(Check)
}

func (r *run) in(ctx context.Context, area string) recorder {
	return func(name string, check Check) {
		// A check that was interrupted has not failed.
		if ctx.Err() != nil {
			return
		}
		check = fitToPaste(check)
		check.Area, check.Name = area, name
		r.report.add(check)
		r.show(check)
	}
}

// Run makes every check, and hands each to show as it ends.
func Run(ctx context.Context, installation Installation, show func(Check)) (Report, error) {
	r := run{show: show}
	checkEnvironment(r.in(ctx, areaEnvironment), installation)
	if len(installation.Settings.Access.DenyChats) > 0 {
		r.in(ctx, areaEnvironment)("deny-chats", checkDenyList(ctx, installation))
	}
	window := checkEndpoint(ctx, r.in(ctx, areaEndpoint), installation)
	checkServer(ctx, r.in(ctx, areaServer), installation, window)
	checkSources(ctx, r.in(ctx, areaSources), installation, window)
	var seen []jsbundle.SelectorReport
	if installation.OpenSelf {
		seen = checkSelfChat(ctx, r.in(ctx, areaSelfChat), installation.Window, window)
	}
	checkSelectors(ctx, r.in(ctx, areaSelector), installation.Window, window, seen)
	checkArchive(ctx, r.in(ctx, areaArchive), installation, window)
	return r.report, ctx.Err()
}

// BadSettings is the report when the variables cannot be read. Falling back on
// defaults would check a window and folders that the user did not mean.
func BadSettings(ctx context.Context, problems error, show func(Check)) Report {
	r := run{show: show}
	for problem := range strings.SplitSeq(problems.Error(), "\n") {
		r.in(ctx, areaEnvironment)("settings", failed("%s", problem))
	}
	for _, area := range []string{areaEndpoint, areaServer, areaSelector, areaArchive} {
		r.in(ctx, area)("all", skipped("the settings must be mended first"))
	}
	return r.report
}
