// Package backup copies the archive to an rclone remote and checks the copy.
package backup

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// Report describes a checked backup.
type Report struct {
	Remote string `json:"remote"`
	// SetAside lists the remote's files that held more than the archive's, and
	// AsideFolder is where copies of them went before they were replaced.
	SetAside    []string `json:"setAside,omitempty"`
	AsideFolder string   `json:"asideFolder,omitempty"`
}

// Run copies what is new or changed, then compares every file. It never deletes
// on the remote.
func Run(ctx context.Context, source *archive.Archive, remote string) (Report, error) {
	if _, err := exec.LookPath("rclone"); err != nil {
		return Report{}, fmt.Errorf("backups need rclone; install it from your system's packages: %w", err)
	}
	groups, err := source.Groups.All()
	if err != nil {
		return Report{}, err
	}
	if len(groups) == 0 {
		return Report{}, fmt.Errorf("there is nothing to back up in %s", source.Dir())
	}
	if !strings.Contains(remote, ":") || filepath.IsAbs(remote) {
		if remote, err = prepareFolder(source.Dir(), remote); err != nil {
			return Report{}, err
		}
	}
	report := Report{Remote: remote}
	err = withSnapshot(ctx, source, func(snapshot string) error {
		progress.Report(ctx, "Copying to "+remote, 0, 0)
		if report.SetAside, err = longerThere(ctx, snapshot, remote); err != nil {
			return err
		}
		if len(report.SetAside) > 0 {
			report.AsideFolder = within(remote, ".replaced/"+source.Now().UTC().Format("20060102T150405Z"))
			if _, err := rclone(ctx, strings.Join(report.SetAside, "\n"), "copy", "--files-from-raw=-", "--", remote, report.AsideFolder); err != nil {
				return err
			}
		}
		if _, err := rclone(ctx, "", "copy", "--checksum", "--", snapshot, remote); err != nil {
			return err
		}
		progress.Report(ctx, "Checking "+remote, 0, 0)
		_, err := rclone(ctx, "", "check", "--one-way", "--", snapshot, remote)
		return err
	})
	return report, err
}

// prepareFolder makes a local target private, which rclone would not.
func prepareFolder(archiveDir, folder string) (string, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	if inside, err := filepath.Rel(archiveDir, folder); err == nil && filepath.IsLocal(inside) {
		return "", fmt.Errorf("%s is inside the archive; back up to somewhere else", folder)
	}
	return folder, os.MkdirAll(folder, 0o700)
}

func within(remote, path string) string {
	if strings.HasSuffix(remote, ":") {
		return remote + path
	}
	return strings.TrimSuffix(remote, "/") + "/" + path
}

// folderNotFound is rclone's exit status before the first backup.
const folderNotFound = 3

// longerThere lists the day files that a copy would shorten. Days only grow, so
// the archive has lost something, perhaps everything, that only the remote has.
func longerThere(ctx context.Context, snapshot, remote string) ([]string, error) {
	listing, err := rclone(ctx, "", "lsjson", "--recursive", "--max-depth=2", "--files-only", "--no-modtime", "--no-mimetype", "--", remote)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == folderNotFound {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var files []struct {
		Path string
		Size int64
	}
	if err := json.Unmarshal(listing, &files); err != nil {
		return nil, fmt.Errorf("read rclone's listing: %w", err)
	}
	var longer []string
	for _, file := range files {
		if strings.Contains(file.Path, ".ndjson") {
			if here, err := os.Stat(filepath.Join(snapshot, file.Path)); err == nil && here.Size() < file.Size {
				longer = append(longer, file.Path)
			}
		}
	}
	return longer, nil
}

const maxComplaint = 2000

func rclone(ctx context.Context, input string, arguments ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "rclone", append([]string{"--ask-password=false"}, arguments...)...)
	var complaint bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(input), &complaint
	output, err := command.Output()
	if err != nil {
		complaint.Next(max(0, complaint.Len()-maxComplaint))
		return nil, fmt.Errorf("rclone %s failed: %w\n%s", arguments[0], err, bytes.TrimSpace(complaint.Bytes()))
	}
	return output, nil
}
