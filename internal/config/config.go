// Package config reads the WA_MCP_ settings from the settings file and the environment.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/adrg/xdg"
	"github.com/caarlos0/env/v11"
)

// Prefix starts the name of every variable.
const Prefix = "WA_MCP_"

// Config is every setting. .env.example describes each one.
type Config struct {
	CDPHost   string `env:"CDP_HOST" envDefault:"127.0.0.1"`
	CDPPort   int    `env:"CDP_PORT" envDefault:"9222"`
	MediaDir  Path   `env:"MEDIA_DIR" envDefault:"/tmp/opencode"`
	StateDir  Path   `env:"STATE_DIR"`
	BundleDir Path   `env:"BUNDLE_DIR"`
	Browser   string `env:"BROWSER"`

	WakeHidden bool `env:"WAKE_HIDDEN" envDefault:"false"`
	// Source is SourceAuto or SourceRows.
	Source string `env:"SOURCE" envDefault:"auto"`

	Access     Access
	Rate       Rate
	Typing     Typing
	Waits      Waits
	Archive    Archive
	Assistant  Assistant
	DM         DM
	Transcribe Transcribe
	Launcher   Launcher
}

// CDPAddress is the endpoint as host:port.
func (c Config) CDPAddress() string { return net.JoinHostPort(c.CDPHost, strconv.Itoa(c.CDPPort)) }

// Parse reads settings from variables. Every error names its variable.
func Parse(variables map[string]string) (Config, error) {
	config := Config{
		StateDir: Path(filepath.Join(xdg.StateHome, "whatsapp-mcp")),
		Archive:  Archive{Dir: Path(filepath.Join(xdg.DataHome, "whatsapp-mcp", "archive"))},
	}
	if err := env.ParseWithOptions(&config, env.Options{Prefix: Prefix, Environment: variables}); err != nil {
		return Config{}, cmp.Or(nameVariables(variables), err)
	}
	if runtime.GOOS == "windows" && variables[Prefix+"MEDIA_DIR"] == "" {
		config.MediaDir = Path(filepath.Join(os.TempDir(), "opencode"))
	}
	return config, errors.Join(
		between("CDP_PORT", config.CDPPort, 1, 65535),
		validHost(config.CDPHost),
		validSource(config.Source),
		config.Rate.validate(),
		config.Typing.validate(),
		config.Waits.validate(),
		config.Archive.validate(),
		config.Assistant.validate(),
		config.Launcher.validate(),
		config.Transcribe.validate(),
	)
}

// The values of Config.Source.
const (
	SourceAuto = "auto"
	SourceRows = "rows"
)

func validSource(source string) error {
	if source != SourceAuto && source != SourceRows {
		return fmt.Errorf("%sSOURCE: %q is neither %s nor %s", Prefix, source, SourceAuto, SourceRows)
	}
	return nil
}

func validHost(host string) error {
	if net.ParseIP(host) == nil && strings.ContainsAny(host, ":/@?# ") {
		return fmt.Errorf("%sCDP_HOST: %q is not a bare host name or address", Prefix, host)
	}
	return nil
}
