package jsbundle_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
)

// To a confined browser, a file outside its folders is missing.
func TestAFileThatTheBrowserCannotReadOpensNoChooser(t *testing.T) {
	tab, dir := must(sharedViewer())(t).Session(), t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "full"), []byte("text"), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "empty"), nil, 0o600))
	for name, want := range map[string]error{"full": cdp.ErrNoChooser, "empty": cdp.ErrNoChooser, "missing": fs.ErrPermission} {
		if err := tab.ChooseFile(t.Context(), filepath.Join(dir, name), time.Millisecond, func() error { return nil }); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}
