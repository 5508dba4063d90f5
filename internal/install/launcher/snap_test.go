//go:build unix

package launcher

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

func TestASnapGetsAProfileThatItCanReach(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	must(t, os.MkdirAll(home+"/snap/bin", 0o700))
	for name, content := range map[string]string{"snapd": "binary", "script": "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n", "debian": "#!/bin/sh\n"} {
		must(t, os.WriteFile(filepath.Join(home, name), []byte(content), 0o700))
	}
	must(t, os.Symlink(home+"/snapd", home+"/snap/bin/chromium"))
	const own = "/snap/chromium/common/whatsapp-mcp"
	for _, c := range []struct{ browser, state, profile, want string }{
		{"/script", "/.state", "", own},
		{"/snap/bin/chromium", "/.state", "", own},
		{"/debian", "/.state", "", "/.state/profile"},
		{"/script", "/state", "", "/state/profile"},
		{"/script", "/.state", "/snap/chromium/common/mine", "/snap/chromium/common/mine"},
		{"/script", "/.state", "/.mine", "is a snap"},
	} {
		settings := config.Config{StateDir: config.Path(home + c.state)}
		if settings.Launcher.App = home + c.browser; c.profile != "" {
			settings.Launcher.ProfileDir = config.Path(home + c.profile)
		}
		program, err := Find(settings)
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && (program.Profile != home+c.want || !program.wrapper) {
			t.Errorf("%+v: %+v, %v", c, program, err)
		}
	}
}
