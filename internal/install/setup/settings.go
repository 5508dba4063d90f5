package setup

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/caarlos0/env/v11"
	"github.com/joho/godotenv"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const settingsHeader = `# WA_MCP_ variables for the menu entry and the systemd units, which see no shell.
# Edit them freely, one NAME='value' a line. opencode has its own, in its configuration.
`

func (o Options) settingsPath() string {
	return filepath.Join(o.ConfigHome, "whatsapp-mcp", "settings.env")
}

// LoadSettings reads a settings file. The environment wins over it.
func LoadSettings(path string) (config.Config, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return config.Config{}, err
	}
	return parseSettings(path, content, env.ToMap(os.Environ()))
}

func parseSettings(path string, content []byte, overrides map[string]string) (config.Config, error) {
	variables, err := godotenv.UnmarshalBytes(content)
	if err != nil {
		// The library's message quotes the rest of the file, secrets included.
		return config.Config{}, fmt.Errorf("%s: line %d is not a comment or NAME='value', in UTF-8 without a byte order mark", path, firstBadLine(content))
	}
	maps.Copy(variables, overrides)
	settings, err := config.Parse(variables)
	if err != nil {
		return config.Config{}, fmt.Errorf("%s: %w", path, err)
	}
	return settings, nil
}

func firstBadLine(content []byte) int {
	return 1 + slices.IndexFunc(strings.Split(string(content), "\n"), func(line string) bool {
		_, err := godotenv.Unmarshal(line)
		return err != nil
	})
}

// recordSettings returns what the menu entry and the units will see.
func (p *Plan) recordSettings(o Options) (config.Config, error) {
	before, err := read(o.settingsPath())
	if err != nil {
		return config.Config{}, err
	}
	text, variables := string(before), map[string]string{}
	if before == nil {
		// A service may not see the shell's XDG folders, and must share its limiter and archive.
		text = settingsHeader
		variables[config.Prefix+"STATE_DIR"], variables[config.Prefix+"ARCHIVE_DIR"] = o.StateDir, o.ArchiveDir
	}
	maps.Copy(variables, o.Variables)
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if text, err = assign(text, name, variables[name]); err != nil {
			return config.Config{}, err
		}
	}
	if regexp.MustCompile(`(?m)^[ \t]*export[ \t]`).MatchString(text) {
		p.note("systemd ignores the lines of %s that start with \"export\": remove that word.", o.settingsPath())
	}
	p.change(o.settingsPath(), before, []byte(text))
	return parseSettings(o.settingsPath(), []byte(text), nil)
}

// assign writes the variable in a way that systemd and LoadSettings read alike.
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

// forgetSettings keeps a file that holds anything of the user's.
func (p *Plan) forgetSettings(o Options) error {
	before, err := read(o.settingsPath())
	if err != nil || before == nil {
		return err
	}
	if string(before) == fmt.Sprintf("%sWA_MCP_ARCHIVE_DIR='%s'\nWA_MCP_STATE_DIR='%s'\n", settingsHeader, o.ArchiveDir, o.StateDir) {
		p.change(o.settingsPath(), before, nil)
	} else {
		p.note("Your settings stay in %s.", o.settingsPath())
	}
	return nil
}
