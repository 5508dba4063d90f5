package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/adrg/xdg"
	"github.com/caarlos0/env/v11"
	"github.com/joho/godotenv"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Home is the user's folder for configuration. Like opencode, we use ~/.config on every system.
func Home() string {
	if home := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(home) {
		return home
	}
	return filepath.Join(xdg.Home, ".config")
}

// FileIn is the path of the settings file under a folder such as Home.
func FileIn(home string) string { return filepath.Join(home, "whatsapp-mcp", "settings.env") }

// Load reads a settings file with the environment on top, and also returns the
// variables that it used. Without a path it reads the user's file, if there is one.
func Load(path string) (Config, map[string]string, error) {
	optional := path == ""
	if optional {
		path = FileIn(Home())
	}
	content, err := os.ReadFile(path)
	if err != nil && (!optional || !errors.Is(err, fs.ErrNotExist)) {
		return Config{}, nil, fmt.Errorf("read the settings: %w", err)
	}
	_, variables, err := DecodeFile(content)
	if err != nil {
		return Config{}, nil, fmt.Errorf("%s: %w", path, err)
	}
	fromFile := maps.Clone(variables)
	maps.Copy(variables, Environment())
	config, err := Parse(variables)
	for name, value := range fromFile {
		if err != nil && variables[name] == value && strings.Contains(err.Error(), name) {
			return config, variables, fmt.Errorf("%w (see %s)", err, path)
		}
	}
	return config, variables, err
}

// Environment returns the process's WA_MCP_ variables. An empty one counts as
// unset, so that a blank in a client's configuration lifts no limit of the file.
func Environment() map[string]string {
	variables := env.ToMap(os.Environ())
	maps.DeleteFunc(variables, func(name, value string) bool { return !strings.HasPrefix(name, Prefix) || value == "" })
	return variables
}

// DecodeFile returns the text of a settings file and the variables in it.
func DecodeFile(content []byte) (text string, variables map[string]string, err error) {
	if text, _, err = transform.String(unicode.BOMOverride(encoding.UTF8Validator), string(content)); err != nil {
		return "", nil, errors.New("the file is not UTF-8 text: save it as UTF-8")
	}
	lines := regexp.MustCompile(`\r\n?|\n`).Split(text+"\n", -1)
	if variables, err = godotenv.Unmarshal(strings.Join(lines, "\n")); err != nil {
		// The library's message quotes the rest of the file, secrets included.
		return "", nil, fmt.Errorf("line %d is not a comment or NAME='value'", 1+slices.IndexFunc(lines, func(line string) bool {
			_, err := godotenv.Unmarshal(line + "\n")
			return err != nil
		}))
	}
	return text, variables, checkChatLists(lines)
}

// checkChatLists refuses a line that would silently lose a part of a list of chats.
func checkChatLists(lines []string) error {
	assignment := regexp.MustCompile(`^\s*(?:export\s+)?(` + Prefix + `\w*(?:CHATS|INCLUDE|EXCLUDE|ALLOW))\s*=\s*(.*?)\s*$`)
	// The parser cuts a bare value at " #", expands $ outside single quotes, and drops what follows a closing quote.
	whole := regexp.MustCompile(`^('[^']*'|"(\\.|[^"\\$])*")\s*(#.*)?$|^[^'"#$][^#$]*$|^('[^']*)?$`)
	seen := map[string]bool{}
	for i, line := range lines {
		match := assignment.FindStringSubmatch(line)
		switch {
		case match == nil:
		case seen[match[1]]:
			return fmt.Errorf("line %d sets %s again: put all its entries on one line, with commas between them", i+1, match[1])
		case !whole.MatchString(match[2]):
			return fmt.Errorf("line %d: put the whole value of %s in one pair of single quotes, since #, $ and quotes have a meaning here", i+1, match[1])
		default:
			seen[match[1]] = true
		}
	}
	return nil
}
