package archive

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/gabriel-vasile/mimetype"
	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
	space "github.com/shirou/gopsutil/v4/disk"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const (
	// MaxFileSize is the largest attachment that is kept, and the largest that WhatsApp sends.
	MaxFileSize = 2 << 30

	// textReserve is the free space that attachments leave for messages. On a small disk it is a twentieth.
	textReserve = 256 << 20
	// copyStep is how much is written between two looks at the free space.
	copyStep = 1 << 20
	// incomingFolder, among the attachments, holds those that are still being written.
	incomingFolder = ".incoming"
)

// Files holds the attachments of all chats, each once, under its digest. A file
// has its name only once it is whole and on disk.
type Files struct{ dir string }

// FilePath is where a file is within the archive's folder, with slashes. valid is
// false for text that is no digest, which a day file of another program could hold.
func FilePath(digest string) (_ string, valid bool) {
	if len(digest) != 2*sha256.Size || strings.Trim(digest, "0123456789abcdef") != "" {
		return "", false
	}
	return disk.FilesFolder + "/" + digest[:2] + "/" + digest, true
}

// Path is where a file is, if it is kept. Text that is no digest gives fs.ErrNotExist.
func (f *Files) Path(digest string) (string, error) {
	path, valid := FilePath(digest)
	if !valid {
		return "", fmt.Errorf("%q is not a file's digest: %w", digest, fs.ErrNotExist)
	}
	return filepath.Join(f.dir, path), nil
}

// Open opens a kept file for reading.
func (f *Files) Open(digest string) (*os.File, error) {
	path, err := f.Path(digest)
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}

// Find describes a file that is kept already, so that it need not be fetched again.
func (f *Files) Find(digest string) (_ File, found bool, _ error) {
	size, err := f.size(digest)
	if size < 0 {
		return File{}, false, err
	}
	path, _ := FilePath(digest)
	kind, err := mimetype.DetectFile(filepath.Join(f.dir, path))
	if err != nil {
		return File{}, false, err
	}
	mediaType, _, _ := strings.Cut(kind.String(), ";")
	return File{State: FileKept, SHA256: digest, Size: size, Type: mediaType}, true, nil
}

// size is -1 for a file that is not there.
func (f *Files) size(digest string) (int64, error) {
	path, err := f.Path(digest)
	if err != nil {
		return -1, disk.UnlessMissing(err)
	}
	info, err := os.Stat(path)
	if err != nil {
		return -1, disk.UnlessMissing(err)
	}
	return info.Size(), nil
}

// List returns the digests of all files.
func (f *Files) List() (digests []string, _ error) {
	root := filepath.Join(f.dir, disk.FilesFolder)
	folders, err := os.ReadDir(root)
	for _, folder := range folders {
		if !folder.IsDir() || folder.Name() == incomingFolder {
			continue
		}
		files, err := os.ReadDir(filepath.Join(root, folder.Name()))
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if _, valid := FilePath(file.Name()); valid && file.Name()[:2] == folder.Name() {
				digests = append(digests, file.Name())
			}
		}
	}
	return digests, disk.UnlessMissing(err)
}

// Intact reads a file, and reports whether it still has its digest.
func (f *Files) Intact(digest string) (bool, error) {
	file, err := f.Open(digest)
	if err != nil {
		return false, err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)) == digest, errors.Join(err, file.Close())
}

// Remove deletes a file. The caller knows that no message of any chat still has it.
func (f *Files) Remove(digest string) error {
	path, err := f.Path(digest)
	if err == nil {
		err = os.Remove(path)
	}
	return disk.WithRemedy(disk.UnlessMissing(err))
}

// Put streams content into the archive, and returns once it is on disk. Content
// beyond MaxFileSize gives the state FileTooLarge. After that or an error nothing is
// left. It takes no lock that a Writer waits for, and fails with ENOSPC before the disk is full.
func (f *Files) Put(ctx context.Context, content io.Reader) (File, error) {
	file, err := f.put(ctx, content, MaxFileSize)
	return file, disk.WithRemedy(err)
}

func (f *Files) put(ctx context.Context, content io.Reader, limit int64) (_ File, err error) {
	lock, err := f.enterIncoming(ctx)
	if err != nil {
		return File{}, err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	partial, err := os.CreateTemp(filepath.Join(f.dir, disk.FilesFolder, incomingFolder), "")
	if err != nil {
		return File{}, err
	}
	defer func() { err = errors.Join(err, disk.UnlessMissing(os.Remove(partial.Name()))) }()
	hash := sha256.New()
	size, err := f.copy(ctx, io.MultiWriter(partial, hash), io.LimitReader(content, limit+1))
	if err == nil && size <= limit {
		err = partial.Sync()
	}
	if err = errors.Join(err, partial.Close()); err != nil {
		return File{}, err
	}
	if size > limit {
		return File{State: FileTooLarge}, nil
	}
	return f.name(partial.Name(), hex.EncodeToString(hash.Sum(nil)))
}

func (f *Files) copy(ctx context.Context, to io.Writer, from io.Reader) (size int64, _ error) {
	for ctx.Err() == nil {
		usage, err := space.UsageWithContext(ctx, filepath.Join(f.dir, disk.FilesFolder))
		if err != nil {
			return 0, err
		}
		if usage.Total > 0 && usage.Free < min(textReserve, usage.Total/20)+copyStep {
			return 0, fmt.Errorf("the last %d MiB are left for messages: %w", usage.Free>>20, syscall.ENOSPC)
		}
		written, err := io.Copy(to, io.LimitReader(from, copyStep))
		if size += written; err != nil || written < copyStep {
			return size, err
		}
	}
	return 0, context.Cause(ctx)
}

// name moves a whole file to its place. It replaces a copy that is there, which mends a damaged one.
func (f *Files) name(partial, digest string) (File, error) {
	path, err := f.Path(digest)
	if err != nil {
		return File{}, err
	}
	folder := filepath.Dir(path)
	if err = os.Mkdir(folder, disk.FolderMode); err == nil {
		err = errors.Join(durable.SyncFolder(filepath.Dir(folder)), durable.SyncFolder(f.dir))
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return File{}, err
	}
	if err := errors.Join(robustio.Rename(partial, path), durable.SyncFolder(folder)); err != nil {
		return File{}, err
	}
	file, _, err := f.Find(digest)
	return file, err
}

// enterIncoming takes the lock that all writers of files share. One who finds
// nobody else there first deletes what killed writers left.
func (f *Files) enterIncoming(ctx context.Context) (*flock.Flock, error) {
	incoming := filepath.Join(f.dir, disk.FilesFolder, incomingFolder)
	if err := errors.Join(os.MkdirAll(incoming, disk.FolderMode), os.MkdirAll(filepath.Join(f.dir, disk.CacheFolder), disk.FolderMode)); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(f.dir, disk.CacheFolder, "files.lock"))
	alone, err := lock.TryLock()
	if alone {
		var leftovers []os.DirEntry
		leftovers, err = os.ReadDir(incoming)
		for _, leftover := range leftovers {
			err = errors.Join(err, os.Remove(filepath.Join(incoming, leftover.Name())))
		}
		err = errors.Join(err, lock.Unlock())
	}
	if err == nil {
		_, err = lock.TryRLockContext(ctx, disk.LockRetry)
	}
	return lock, err
}
