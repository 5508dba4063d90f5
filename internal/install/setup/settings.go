package setup

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const (
	settingsHeader = `# The settings of whatsapp-mcp, for every command, MCP client and service.
# Write one NAME='value' a line. A variable in the environment wins over this file.
`
	// formerHeader is what earlier releases wrote.
	formerHeader = `# WA_MCP_ variables for the menu entry and the systemd units, which see no shell.
# Edit them freely, one NAME='value' a line. opencode has its own, in its configuration.
`
)

func (o Options) settingsPath() string { return config.FileIn(o.ConfigHome) }

// recordSettings adds variables to the settings file, and returns all that the file will hold.
func (p *Plan) recordSettings(o Options, added map[string]string) (map[string]string, error) {
	before, err := read(o.settingsPath())
	if err != nil {
		return nil, err
	}
	text, _, err := config.DecodeFile(before)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.settingsPath(), err)
	}
	text = strings.Replace(text, formerHeader, settingsHeader, 1)
	variables := map[string]string{}
	if before == nil {
		// A service may not see the shell's XDG folders, and must share its limiter and archive.
		text = settingsHeader
		variables[config.Prefix+"STATE_DIR"], variables[config.Prefix+"ARCHIVE_DIR"] = o.StateDir, o.ArchiveDir
	}
	maps.Copy(variables, added)
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if text, err = assign(text, name, variables[name]); err != nil {
			return nil, err
		}
	}
	p.change(o.settingsPath(), before, []byte(text))
	_, variables, err = config.DecodeFile([]byte(text))
	return variables, err
}

// assign writes the variable in a way that systemd and config.Load read alike.
func assign(text, name, value string) (string, error) {
	line := name + "='" + value + "'"
	if strings.Contains(value, "'") {
		line = name + "=" + doubleQuote(value, `"\$`)
	}
	if parsed, err := godotenv.Unmarshal(line); err != nil || parsed[name] != value || strings.ContainsAny(value, "\r\n") {
		return "", fmt.Errorf("%s cannot be stored: it has a line break, or a quote or backslash at one end", name)
	}
	if existing := regexp.MustCompile(`(?m)^[ \t]*(?:export[ \t]+)?` + regexp.QuoteMeta(name) + `[ \t]*=[^\r\n]*`); existing.MatchString(text) {
		return existing.ReplaceAllLiteralString(text, line), nil
	}
	return strings.TrimSuffix(text, "\n") + "\n" + line + "\n", nil
}

func doubleQuote(text, special string) string {
	var escapes []string
	for _, r := range special {
		escapes = append(escapes, string(r), `\`+string(r))
	}
	return `"` + strings.NewReplacer(escapes...).Replace(text) + `"`
}

// forgetSettings removes the file, unless it holds settings of the user's.
func (p *Plan) forgetSettings(o Options) error {
	before, err := read(o.settingsPath())
	if err != nil || before == nil {
		return err
	}
	if strings.Replace(string(before), formerHeader, settingsHeader, 1) == fmt.Sprintf("%sWA_MCP_ARCHIVE_DIR='%s'\nWA_MCP_STATE_DIR='%s'\n", settingsHeader, o.ArchiveDir, o.StateDir) {
		p.change(o.settingsPath(), before, nil)
	} else {
		p.note("Your settings stay in %s.", o.settingsPath())
	}
	return nil
}
