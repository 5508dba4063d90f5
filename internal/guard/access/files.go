package access

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// MaxFileBytes is WhatsApp's own limit for a document.
const MaxFileBytes = 2 << 30

// SendableFile returns the real path of a file that lies, after following
// links, in one of the folders.
func SendableFile(folders []string, path string) (string, error) {
	if len(folders) == 0 {
		return "", failure.New(failure.NotAllowed, "No folder is allowed for sending files. The user can name some in WA_MCP_SEND_DIRS.")
	}
	if !filepath.IsAbs(path) {
		return "", failure.New(failure.InvalidArgument, "The path %q is not absolute.", path)
	}
	var resolvedFolders []string
	for _, folder := range folders {
		resolved, err := filepath.EvalSymlinks(folder)
		if err != nil {
			return "", failure.New(failure.NotAllowed, "WA_MCP_SEND_DIRS: %w", err)
		}
		resolvedFolders = append(resolvedFolders, resolved)
	}
	outside := failure.New(failure.NotAllowed, "%q is outside the folders in WA_MCP_SEND_DIRS. Only the user can allow another folder.", path)
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		// The caller must not learn whether a file exists outside the folders.
		if errors.Is(err, fs.ErrNotExist) && (within(folders, path) || within(resolvedFolders, path)) {
			return "", failure.New(failure.InvalidArgument, "There is no file %q.", path)
		}
		return "", outside
	}
	if !within(resolvedFolders, resolved) {
		return "", outside
	}
	info, err := os.Stat(resolved)
	switch {
	case err != nil:
		return "", failure.New(failure.InvalidArgument, "%w", err)
	case !info.Mode().IsRegular() || info.Size() == 0:
		return "", failure.New(failure.InvalidArgument, "%q is empty or not a regular file.", path)
	case info.Size() > MaxFileBytes:
		return "", failure.New(failure.InvalidArgument, "%q has %d bytes; the limit is %d.", path, info.Size(), int64(MaxFileBytes))
	}
	return resolved, nil
}

func within(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		relative, err := filepath.Rel(folder, path)
		return err == nil && filepath.IsLocal(relative)
	})
}
