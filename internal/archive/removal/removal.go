// Package removal takes a chat out of the archive: its days, the files that no other chat has, and all that was derived from them.
//
// One rename hides the chat from every reader and writer. The renamed folder is deleted
// last, so after a kill it is still there to say what is left to do.
package removal

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

// doomedPrefix starts with a dot, which no group's folder does.
const doomedPrefix = ".removing-"

// Run removes the plan's group, with whatever has come to it since Prepare.
func (p *Plan) Run(ctx context.Context) error {
	a := p.scanner.archive
	return apartFromBackups(ctx, a, func() error {
		if err := coverage.RecordRemoval(ctx, a, p.Group); err != nil {
			return err
		}
		err := disk.Exclusively(ctx, a.Dir(), func() (err error) {
			if p.digests, p.SharedFiles, err = p.scanner.split(ctx, p.Slug); err != nil {
				return err
			}
			if err := os.Rename(a.Path(p.Slug), a.Path(doomedPrefix+p.Slug)); err != nil {
				return disk.WithRemedy(err)
			}
			return errors.Join(durable.SyncFolder(a.Dir()), a.Files.RemoveAll(p.digests))
		})
		if err != nil {
			return err
		}
		return cleanUp(ctx, a, p.Slug)
	})
}

// Finish completes the removals that were interrupted, and returns their slugs.
func Finish(ctx context.Context, a *archive.Archive) (slugs []string, _ error) {
	entries, err := os.ReadDir(a.Dir())
	if err != nil {
		return nil, disk.UnlessMissing(err)
	}
	for _, entry := range entries {
		if slug, doomed := strings.CutPrefix(entry.Name(), doomedPrefix); doomed {
			if err := apartFromBackups(ctx, a, func() error { return finish(ctx, a, slug) }); err != nil {
				return slugs, err
			}
			slugs = append(slugs, slug)
		}
	}
	return slugs, nil
}

func finish(ctx context.Context, a *archive.Archive, slug string) error {
	files := &scanner{a, map[string]scanned{}}
	// Most of the reading is done before the tap has to wait.
	if _, _, err := files.split(ctx, doomedPrefix+slug); err != nil {
		return err
	}
	err := disk.Exclusively(ctx, a.Dir(), func() error {
		own, _, err := files.split(ctx, doomedPrefix+slug)
		if err != nil {
			return err
		}
		return a.Files.RemoveAll(own)
	})
	if err != nil {
		return err
	}
	return cleanUp(ctx, a, slug)
}

// apartFromBackups keeps a backup from copying the chat from its snapshot, and two removals from meeting.
func apartFromBackups(ctx context.Context, a *archive.Archive, work func() error) error {
	waiting, cancel := context.WithTimeoutCause(ctx, time.Second, errors.New("a backup or another removal is running; try again when it has ended"))
	defer cancel()
	lock, err := disk.Lock(waiting, a.Dir(), "snapshot.lock")
	if err != nil {
		return err
	}
	return errors.Join(work(), lock.Unlock())
}

// cleanUp deletes every search index whole, because SQLite keeps deleted words in its free pages.
func cleanUp(ctx context.Context, a *archive.Archive, slug string) error {
	// After a kill, the tap may have given the slug to a new folder, whose gaps are its own.
	if _, err := a.Groups.Get(slug); errors.Is(err, archive.ErrNoGroup) {
		if err := coverage.Forget(ctx, a, slug); err != nil {
			return err
		}
	}
	cached, err := os.ReadDir(a.Path(disk.CacheFolder))
	for _, entry := range slices.Backward(cached) { // An index's journal goes first, so that it cannot be taken for a new index's.
		name, ending := entry.Name(), filepath.Ext(entry.Name())
		if name == "snapshot" || strings.HasPrefix(ending, ".sqlite") || name == slug+ending && ending != ".lock" {
			err = errors.Join(err, os.RemoveAll(a.Path(disk.CacheFolder, name)))
		}
	}
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(a.Path(doomedPrefix+slug)), durable.SyncFolder(a.Dir()))
}
