package backup

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// copyFiles backs up the attachments. They never change, so they need no snapshot.
// It returns how many there are, and the paths of those that no longer match their
// digest: these are not copied, because the remote's may be the last good one.
func copyFiles(ctx context.Context, source *archive.Archive, remote string) (count int, damaged []string, _ error) {
	digests, err := source.Files.List()
	if err != nil || len(digests) == 0 {
		return 0, nil, err
	}
	from, to := source.Path(disk.FilesFolder), within(remote, disk.FilesFolder)
	there, err := listRemote(ctx, to)
	if err != nil {
		return 0, nil, err
	}
	var all, absent []string
	for _, digest := range digests {
		name, _ := archive.FilePath(digest)
		name = strings.TrimPrefix(name, disk.FilesFolder+"/")
		all = append(all, name)
		stamp, err := disk.StampOf(source.Path(disk.FilesFolder, name))
		if err != nil {
			return 0, nil, err
		}
		if size, found := there[name]; !found || size != stamp.Size {
			absent = append(absent, name)
		}
	}
	bad := map[string]bool{}
	isBad := func(name string) bool { return bad[name] }
	send := func(names []string) error {
		for done, name := range names {
			progress.Report(ctx, "Checking the files", int64(done), int64(len(names)))
			intact, err := source.Files.Intact(path.Base(name))
			if errors.Is(err, fs.ErrNotExist) { // Its chat was removed meanwhile.
				continue
			}
			if err = errors.Join(err, context.Cause(ctx)); err != nil {
				return err
			}
			if !intact {
				bad[name], damaged = true, append(damaged, path.Join(disk.FilesFolder, name))
			}
		}
		if names = slices.DeleteFunc(slices.Clone(names), isBad); len(names) == 0 {
			return nil
		}
		progress.Report(ctx, "Copying files to "+remote, 0, 0)
		return copyAgain(ctx, from, to, strings.Join(names, "\n"))
	}
	if err := send(absent); err != nil {
		return 0, nil, err
	}
	checksums, err := hasChecksums(ctx, remote)
	if err != nil {
		return 0, nil, err
	}
	if !checksums { // Reading back every picture and video each night would cost too much.
		all = absent
	}
	compare := func(names []string) ([]string, error) {
		if names = slices.DeleteFunc(names, isBad); len(names) == 0 {
			return nil, nil
		}
		differing, err := check(ctx, from, to, checksums, strings.Join(names, "\n"))
		return strings.Fields(differing), err
	}
	differing, err := compare(all)
	if len(differing) > 0 {
		if err = send(differing); err == nil {
			_, err = compare(differing)
		}
	}
	return len(digests), damaged, err
}
