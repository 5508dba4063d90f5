// Package config reads the WA_MCP_ environment variables.
package config

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"reflect"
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

	Access    Access
	Rate      Rate
	Typing    Typing
	Waits     Waits
	Archive   Archive
	Assistant Assistant
	DM        DM
	Launcher  Launcher
}

// CDPAddress is the endpoint as host:port.
func (c Config) CDPAddress() string { return net.JoinHostPort(c.CDPHost, strconv.Itoa(c.CDPPort)) }

// Load reads the process's environment.
func Load() (Config, error) { return Parse(env.ToMap(os.Environ())) }

// Parse reads settings from variables. Every error names its variable.
func Parse(variables map[string]string) (Config, error) {
	config := Config{
		StateDir: Path(filepath.Join(xdg.StateHome, "whatsapp-mcp")),
		Archive:  Archive{Dir: Path(filepath.Join(xdg.DataHome, "whatsapp-mcp", "archive"))},
	}
	if err := env.ParseWithOptions(&config, env.Options{Prefix: Prefix, Environment: variables}); err != nil {
		return Config{}, nameVariables(err)
	}
	return config, errors.Join(
		between("CDP_PORT", config.CDPPort, 1, 65535),
		validHost(config.CDPHost),
		config.Rate.validate(),
		config.Typing.validate(),
		config.Waits.validate(),
		config.Archive.validate(),
		config.Assistant.validate(),
		config.Launcher.validate(),
	)
}

// nameVariables rewords the library's errors, which name Go fields. Field
// names are therefore unique across Config.
func nameVariables(err error) error {
	all, ok := errors.AsType[env.AggregateError](err)
	if !ok {
		return err
	}
	named := make([]error, len(all.Errors))
	for i, cause := range all.Errors {
		named[i] = cause
		if parse, ok := errors.AsType[env.ParseError](cause); ok {
			named[i] = fmt.Errorf("%s%s: %w", Prefix, variableOf(reflect.TypeFor[Config](), parse.Name), parse.Err)
		}
	}
	return errors.Join(named...)
}

func variableOf(group reflect.Type, fieldName string) string {
	for field := range group.Fields() {
		variable, tagged := field.Tag.Lookup("env")
		if tagged && field.Name == fieldName {
			return variable
		}
		if !tagged && field.Type.Kind() == reflect.Struct {
			if variable := variableOf(field.Type, fieldName); variable != "" {
				return variable
			}
		}
	}
	return ""
}

func between[N ~int | ~int64](variable string, value, least, most N) error {
	if value < least || value > most {
		return fmt.Errorf("%s%s: %d is not between %d and %d", Prefix, variable, value, least, most)
	}
	return nil
}

func validHost(host string) error {
	if net.ParseIP(host) == nil && strings.ContainsAny(host, ":/@?# ") {
		return fmt.Errorf("%sCDP_HOST: %q is not a bare host name or address", Prefix, host)
	}
	return nil
}
