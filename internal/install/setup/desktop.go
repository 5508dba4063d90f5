package setup

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/launcher"
)

const (
	ownEntryName = "whatsapp-mcp.desktop"
	// backupSuffix marks an entry of the user's that the override took the place of.
	backupSuffix = ".before-whatsapp-mcp"

	ownEntry = `[Desktop Entry]
Type=Application
Name=WhatsApp (MCP)
Comment=WhatsApp, with the port that whatsapp-mcp uses
Icon=internet-chat
Categories=Network;InstantMessaging;
`
)

func (o Options) menuDir() string { return filepath.Join(o.DataHome, "applications") }

// addToMenu overrides each entry that starts the app, or adds one of its own.
func (p *Plan) addToMenu(o Options, settings config.Config) error {
	entries := map[string][]byte{}
	program, err := launcher.Find(settings)
	if err != nil {
		p.note("`whatsapp-mcp launch` has nothing to start yet: %v.", err)
	} else if program.Electron {
		if entries, err = entriesOf(program.Path, append([]string{o.DataHome}, o.DataDirs...)); err != nil {
			return err
		}
	}
	if len(entries) == 0 {
		entries[ownEntryName] = []byte(ownEntry)
	}
	command := execArgument(o.Executable) + " launch --settings " + execArgument(o.settingsPath()) + " -- %U"
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		path := filepath.Join(o.menuDir(), name)
		before, err := read(path)
		if err != nil {
			return err
		}
		if before != nil && !isOurs(before) {
			backup, err := read(path + backupSuffix)
			if err != nil {
				return err
			}
			p.change(path+backupSuffix, backup, before)
		}
		p.change(path, before, []byte(marker+override(string(entries[name]), command)))
	}
	return p.restoreMenu(o, entries)
}

// entriesOf returns the original entries that run the app, by file name. Earlier folders win.
func entriesOf(app string, dataDirs []string) (map[string][]byte, error) {
	entries := map[string][]byte{}
	for _, dataDir := range dataDirs {
		dir := filepath.Join(dataDir, "applications")
		names, err := namesIn(dir)
		if err != nil && !errors.Is(err, fs.ErrPermission) {
			return nil, err
		}
		for _, name := range names {
			id := strings.TrimSuffix(name, backupSuffix)
			if !strings.HasSuffix(id, ".desktop") || entries[id] != nil {
				continue
			}
			// The menu, too, passes over an entry that it cannot read.
			if content, err := read(filepath.Join(dir, name)); err == nil && !isOurs(content) && startsApp(string(content), app) {
				entries[id] = content
			}
		}
	}
	return entries, nil
}

// startsApp reports whether a word of the entry's command is the app, a link to it or its bare name.
func startsApp(entry, app string) bool {
	for line := range strings.Lines(entry) {
		if key, command, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "Exec" {
			words := strings.Fields(strings.NewReplacer(`"`, " ", "'", " ").Replace(command))
			words = slices.DeleteFunc(words, func(word string) bool { return word == "env" || strings.Contains(word, "=") })
			named := len(words) > 0 && (words[0] == filepath.Base(app) || isSameFile(words[0], app))
			// An entry with a profile of its own is another account's.
			return (named || strings.Contains(strings.Join(words, " ")+" ", app+" ")) && !strings.Contains(command, "-user-data-dir")
		}
	}
	return false
}

// override keeps the entry's name, icon and link types. Its actions and D-Bus
// activation go, because they would start the app without the launcher.
func override(entry, command string) string {
	var kept strings.Builder
	inMain := false
	for line := range strings.Lines(entry) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inMain = line == "[Desktop Entry]"
		}
		key, _, _ := strings.Cut(line, "=")
		if inMain && line != "" && !slices.Contains([]string{"Exec", "TryExec", "DBusActivatable", "Actions"}, strings.TrimSpace(key)) {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String() + "Exec=" + command + "\n"
}

// execArgument escapes twice, as the Desktop Entry Specification asks: as an argument, then as a string.
func execArgument(argument string) string {
	return strings.NewReplacer(`\`, `\\`, "%", "%%").Replace(doubleQuote(argument, "\"`$\\"))
}

// restoreMenu takes back every override but those to keep.
func (p *Plan) restoreMenu(o Options, keep map[string][]byte) error {
	names, err := namesIn(o.menuDir())
	if err != nil {
		return err
	}
	for _, name := range names {
		path := filepath.Join(o.menuDir(), name)
		if content, err := read(path); err == nil && isOurs(content) && keep[name] == nil {
			backup, err := read(path + backupSuffix)
			if err != nil {
				return err
			}
			p.change(path, content, backup)
			p.change(path+backupSuffix, backup, nil)
		}
	}
	return nil
}

func namesIn(dir string) ([]string, error) {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name()
	}
	return names, err
}
