package verify_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newUser is the environment of someone with an empty home, and nothing of the test's own user.
func newUser(home string) []string {
	return []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "TZ=" + os.Getenv("TZ")}
}

func settingsFor(window *standin.Standin, home string) []string {
	return []string{"WA_MCP_CDP_PORT=" + strconv.Itoa(window.Port()), "WA_MCP_MEDIA_DIR=" + filepath.Join(home, "media")}
}
