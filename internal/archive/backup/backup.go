// Package backup copies the archive to an rclone remote and checks the copy.
package backup

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
	// Files counts the attachments.
	Files int `json:"files,omitempty"`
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
		// The files go first, so that the remote's lines name none that it lacks. If they fail, the messages still go.
		var damaged []string
		var filesErr error
		if report.Files, damaged, filesErr = copyFiles(ctx, source, remote); len(damaged) > 0 {
			filesErr = errors.Join(filesErr, fmt.Errorf("%d files in %s are damaged and were not copied, such as %s; delete each, then restore it or import its export again",
				len(damaged), source.Dir(), damaged[0]))
		}
		progress.Report(ctx, "Copying to "+remote, 0, 0)
		if report.SetAside, err = longerOnRemote(ctx, snapshot, remote); err != nil {
			return err
		}
		if len(report.SetAside) > 0 {
			report.AsideFolder = within(remote, ".replaced/"+source.Now().UTC().Format("20060102T150405Z"))
			if _, _, err := rclone(ctx, strings.Join(report.SetAside, "\n"), "copy", "--files-from-raw=-", "--", remote, report.AsideFolder); err != nil {
				return err
			}
		}
		return errors.Join(copyAndCheck(ctx, snapshot, remote), filesErr)
	})
	return report, err
}

// copyAndCheck copies a second time the files that the check finds to differ.
// Without checksums, rclone takes a changed file of the same size for unchanged.
func copyAndCheck(ctx context.Context, snapshot, remote string) error {
	if _, _, err := rclone(ctx, "", "copy", "--checksum", "--", snapshot, remote); err != nil {
		return err
	}
	progress.Report(ctx, "Checking "+remote, 0, 0)
	checksums, err := hasChecksums(ctx, remote)
	if err != nil {
		return err
	}
	differing, err := check(ctx, snapshot, remote, checksums, "")
	if differing == "" {
		return err
	}
	if err := copyAgain(ctx, snapshot, remote, differing); err != nil {
		return err
	}
	_, err = check(ctx, snapshot, remote, checksums, "")
	return err
}

// copyAgain copies the files named, one in each line, whatever the remote has.
func copyAgain(ctx context.Context, from, remote, names string) error {
	_, _, err := rclone(ctx, names, "copy", "--ignore-times", "--files-from-raw=-", "--", from, remote)
	return err
}

func hasChecksums(ctx context.Context, remote string) (bool, error) {
	described, _, err := rclone(ctx, "", "backend", "features", "--", remote)
	var features struct{ Hashes []string }
	err = cmp.Or(err, json.Unmarshal(described, &features))
	return len(features.Hashes) > 0, err
}

// check compares the files named, or all, by checksum. If the remote has none, as with
// crypt, or lacks some, rclone would compare only sizes, so the files are read back.
func check(ctx context.Context, from, remote string, checksums bool, names string) (differing string, _ error) {
	// RCLONE_DRY_RUN in the environment would make rclone skip the download and report no difference.
	arguments := []string{"check", "--dry-run=false", "--one-way", "--differ=-", "--error=-"}
	if names != "" {
		arguments = append(arguments, "--files-from-raw=-")
	}
	compare := func(download bool) ([]byte, []byte, error) {
		return rclone(ctx, names, append(arguments, fmt.Sprint("--download=", download), "--", from, remote)...)
	}
	listed, log, err := compare(!checksums)
	if bytes.Contains(log, []byte("hashes could not be checked")) {
		listed, _, err = compare(true)
	}
	return string(listed), err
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

// listRemote returns the sizes of the files in a remote folder and in its folders, by path.
func listRemote(ctx context.Context, remote string) (map[string]int64, error) {
	listing, _, err := rclone(ctx, "", "lsjson", "--recursive", "--max-depth=2", "--files-only", "--no-modtime", "--no-mimetype", "--", remote)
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
	sizes := make(map[string]int64, len(files))
	for _, file := range files {
		sizes[file.Path] = file.Size
	}
	return sizes, nil
}

// longerOnRemote lists the day files that a copy would shorten. Days only grow, so
// the archive has lost something, perhaps everything, that only the remote has.
func longerOnRemote(ctx context.Context, snapshot, remote string) (longer []string, _ error) {
	sizes, err := listRemote(ctx, remote)
	for path, size := range sizes {
		if strings.Contains(path, ".ndjson") {
			if here, err := os.Stat(filepath.Join(snapshot, path)); err == nil && here.Size() < size {
				longer = append(longer, path)
			}
		}
	}
	slices.Sort(longer)
	return longer, err
}

// maxLogInError is how many bytes from the end of rclone's log an error quotes.
const maxLogInError = 2000

func rclone(ctx context.Context, input string, arguments ...string) (output, log []byte, err error) {
	command := exec.CommandContext(ctx, "rclone", append([]string{"--ask-password=false"}, arguments...)...)
	var stderr bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err = command.Output()
	if log = stderr.Bytes(); err != nil {
		tail := log
		if len(log) > maxLogInError { // A line that is cut could hold half a folder's name, which nobody could redact.
			_, tail, _ = bytes.Cut(log[len(log)-maxLogInError:], []byte("\n"))
		}
		err = fmt.Errorf("rclone %s failed: %w\n%s", arguments[0], err, bytes.TrimSpace(tail))
	}
	return output, log, err
}
