package verify

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/caarlos0/env/v11"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chromium"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/launcher"
)

func checkEnvironment(record recorder, installation Installation) {
	settings := installation.Settings
	record("settings", checkVariables(installation.Variables))
	record("cdp-host", checkHost(settings.CDPHost))
	record("state-folder", checkWritable("STATE_DIR", settings.StateDir))
	record("archive-folder", checkWritable("ARCHIVE_DIR", settings.Archive.Dir))
	record("media-folder", checkWritable("MEDIA_DIR", settings.MediaDir))
	for _, dir := range settings.Access.SendDirs {
		record("send-folder", checkSendFolder(dir))
	}
	program, err := launcher.Find(settings)
	record("app", checkProgram("launch", program.Path, settings.Launcher.App != "", err))
	browser, err := chromium.Find(settings.Browser)
	record("browser", checkProgram("extract", browser, settings.Browser != "", err))
	record("bundle", checkBundle(settings.BundleDir, installation.Window.Scripts().Problem()))
	record("opencode-asks", judgeUnasked(installation.UnaskedInOpencode()))
}

// judgeUnasked gives no failure, because the user may have allowed a tool on purpose.
func judgeUnasked(tools []string, err error) Check {
	if err != nil {
		return skipped("%v", err)
	}
	if tools != nil {
		return Check{Result: Pass, Warning: true, Detail: "opencode would run these WITHOUT ASKING: " + strings.Join(tools, ", ") + ". Run `whatsapp-mcp setup`"}
	}
	return passed("opencode's global configuration runs no acting tool without asking")
}

// checkVariables names the variables that are no settings, because a misspelt limit has no effect.
func checkVariables(variables map[string]string) Check {
	fields, err := env.GetFieldParamsWithOptions(&config.Config{}, env.Options{Prefix: config.Prefix})
	if err != nil {
		return failed("%v", err)
	}
	var unknown []string
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if strings.HasPrefix(name, config.Prefix) && !slices.ContainsFunc(fields, func(field env.FieldParams) bool { return field.Key == name }) {
			unknown = append(unknown, name)
		}
	}
	if unknown != nil {
		return Check{Result: Pass, Warning: true, Detail: "valid, but these are no settings and are IGNORED: " + strings.Join(unknown, ", ")}
	}
	return passed("every %s variable is valid", config.Prefix)
}

func checkHost(host string) Check {
	if strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback() {
		return passed("%s is loopback", host)
	}
	return failed("WA_MCP_CDP_HOST: %s is not loopback. CDP has no password and no encryption, so whoever reaches that port has the account. Use a tunnel (ssh -L) and 127.0.0.1", host)
}

// checkWritable makes no folder: one that is missing is judged by the nearest above it.
func checkWritable(variable string, dir config.Path) Check {
	existing := string(dir)
	for existing != filepath.Dir(existing) {
		if _, err := os.Lstat(existing); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		existing = filepath.Dir(existing)
	}
	if err := tryWriting(existing); err != nil {
		return failed("%s%s: cannot write to %s: %v", config.Prefix, variable, dir, err)
	}
	if existing != string(dir) {
		return passed("%s will be made on first use", dir)
	}
	return passed("%s is writable", dir)
}

func tryWriting(dir string) error {
	probe, err := os.CreateTemp(dir, ".verify-")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		// The name of the temporary file would only confuse the user.
		return cause.Err
	}
	if err != nil {
		return err
	}
	// An empty file can be made even on a full disk.
	_, err = fmt.Fprintln(probe)
	return errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}

func checkSendFolder(dir config.Path) Check {
	info, err := os.Stat(string(dir))
	if err != nil {
		return failed("WA_MCP_SEND_DIRS: %v", err)
	}
	if !info.IsDir() {
		return failed("WA_MCP_SEND_DIRS: %s is not a folder", dir)
	}
	return passed("files may be sent from %s", dir)
}

// checkProgram fails only for a program that the user named, because the tools work without one.
func checkProgram(command, path string, named bool, err error) Check {
	switch {
	case err == nil:
		return passed("`%s` runs %s", command, path)
	case named:
		return failed("%v", err)
	}
	return skipped("only `%s` needs it: %v", command, err)
}

func checkBundle(dir config.Path, problem error) Check {
	switch {
	case problem != nil:
		return failed("%v", problem)
	case dir == "":
		return passed("the built-in selectors")
	}
	return passed("%s compiles", dir)
}
