package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const (
	tapService     = "whatsapp-mcp-archive.service"
	nightlyService = "whatsapp-mcp-nightly.service"
	nightlyTimer   = "whatsapp-mcp-nightly.timer"
)

var units = [...]struct{ name, text string }{
	{tapService, `[Unit]
Description=Archive WhatsApp group messages as they arrive
StartLimitIntervalSec=0

[Service]
ExecStart={executable} archive run{assistant}
EnvironmentFile=-{settings}
Restart=always
RestartSec=10
# Status 2 is a bad setting, which a restart does not cure.
RestartPreventExitStatus=2
UMask=0077

[Install]
WantedBy=default.target
`},
	{nightlyService, `[Unit]
Description=Render, rotate and back up the WhatsApp archive
StartLimitIntervalSec=6h
StartLimitBurst=4

[Service]
Type=oneshot
ExecStart={executable} archive nightly
EnvironmentFile=-{settings}
# A run that is made up for after a start may come before the network.
Restart=on-failure
RestartSec=15min
Nice=10
UMask=0077
`},
	{nightlyTimer, `[Unit]
Description=Nightly care of the WhatsApp archive

[Timer]
OnCalendar=*-*-* 23:59:00 UTC
AccuracySec=1s
Persistent=true

[Install]
WantedBy=timers.target
`},
}

func (o Options) unitDir() string { return filepath.Join(o.ConfigHome, "systemd", "user") }

func (o Options) isEnabled(target, unit string) bool {
	return isLink(filepath.Join(o.unitDir(), target+".wants", unit))
}

func (o Options) isArchiving() bool {
	return o.isEnabled("default.target", tapService) || o.isEnabled("timers.target", nightlyTimer)
}

func systemctl(arguments ...string) []string {
	return append([]string{"systemctl", "--user"}, arguments...)
}

// addUnits starts the units only when asked to, because the archive keeps other
// people's messages, also those that they delete.
func (p *Plan) addUnits(o Options, settings config.Config) error {
	if strings.ContainsAny(o.Executable, `"'\`) {
		return fmt.Errorf("systemd cannot run %s: move it to a path without quotes and backslashes", o.Executable)
	}
	specifiers := strings.NewReplacer("%", "%%")
	fill := strings.NewReplacer("{assistant}", p.assistantFlag(o, settings),
		"{executable}", `"`+specifiers.Replace(o.Executable)+`"`, "{settings}", specifiers.Replace(o.settingsPath()))
	for _, unit := range units {
		path := filepath.Join(o.unitDir(), unit.name)
		before, err := read(path)
		switch {
		case !isOurs(before) && (before != nil || isLink(path)): // A masked unit is a link.
			p.note("%s is your own, and stays as it is.", path)
		case err != nil:
			return err
		default:
			p.change(path, before, []byte(marker+fill.Replace(unit.text)))
		}
	}
	changed := slices.ContainsFunc(p.changes, func(change fileChange) bool {
		return change.path == o.settingsPath() || filepath.Dir(change.path) == o.unitDir()
	})
	if o.Archive || o.isArchiving() && changed {
		p.after = append(p.after, systemctl("daemon-reload"))
	}
	if o.isArchiving() && changed {
		p.after = append(p.after, systemctl("try-restart", tapService))
	}
	if o.Archive {
		p.after = append(p.after, systemctl("enable", "--now", tapService, nightlyTimer))
	} else if !o.isArchiving() {
		p.note("Archiving is off. `whatsapp-mcp setup --archive` turns it on, now and at each login.")
	}
	return nil
}

// assistantFlag returns what the service's command ends with, and notes what follows from that.
func (p *Plan) assistantFlag(o Options, settings config.Config) string {
	const flag = " --assistant"
	installed, err := read(filepath.Join(o.unitDir(), tapService))
	answers := err == nil && strings.Contains(string(installed), "archive run"+flag) // addUnits reports the error.
	if o.Assistant != nil {
		answers = *o.Assistant
	}
	switch {
	case !answers:
		return ""
	case installed != nil && !isOurs(installed):
		p.note("To answer direct messages, your own %s must run `archive run --assistant`.", tapService)
	case settings.Access.ReadOnly:
		p.note("WA_MCP_READ_ONLY is set, so the assistant answers nobody.")
	case settings.DM.Trigger == "":
		p.note("The assistant is on, and takes every note to yourself as a question. WA_MCP_DM_TRIGGER limits that; `setup --assistant=false` turns it off.")
	default:
		p.note("The assistant is on, and answers messages that start with %q. `setup --assistant=false` turns it off.", settings.DM.Trigger)
	}
	return flag
}

func (p *Plan) removeUnits(o Options) {
	for _, unit := range units {
		path := filepath.Join(o.unitDir(), unit.name)
		if before, err := read(path); err == nil && isOurs(before) {
			p.change(path, before, nil)
		}
	}
	if o.isArchiving() {
		p.before = append(p.before, systemctl("disable", "--now", tapService, nightlyTimer))
		p.after = append(p.after, systemctl("daemon-reload"))
		p.note("The archive stays where it is.")
	}
}
