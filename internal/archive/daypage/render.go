package daypage

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// Render writes the pages of every group from first to last, both included, and
// returns their paths.
func Render(ctx context.Context, source *archive.Archive, first, last archive.Day) ([]string, error) {
	return eachGroup(ctx, source, func(pages *groupPages, day archive.Day) (bool, error) {
		if day < first || day > last {
			return false, nil
		}
		_, err := pages.write(day)
		return err == nil, err
	})
}

// RenderStale writes each page that is missing or out of date,
// and returns their paths. It reads only the days that changed.
func RenderStale(ctx context.Context, source *archive.Archive) ([]string, error) {
	return eachGroup(ctx, source, func(pages *groupPages, day archive.Day) (bool, error) {
		inputs, err := pages.inputs(day)
		if err != nil {
			return false, err
		}
		if pages.fingerprint(day, inputs) == pages.rendered[day] {
			return false, nil
		}
		return pages.write(day)
	})
}

// eachGroup goes on to the next group after a failure.
func eachGroup(ctx context.Context, source *archive.Archive, render func(*groupPages, archive.Day) (bool, error)) (paths []string, failures error) {
	groups, err := source.Groups.List()
	if err != nil {
		return nil, err
	}
	snapshot, err := coverage.Load(source)
	if err != nil {
		return nil, err
	}
	paths = []string{}
	for _, group := range groups {
		pages, err := openPages(source, group, snapshot.Of(archive.Period{}, group).Gaps)
		if err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		var failed []error
		for done, day := range pages.days {
			if ctx.Err() != nil {
				break
			}
			progress.Report(ctx, "Rendering pages", int64(done), int64(len(pages.days)))
			written, err := render(pages, day)
			if written {
				paths = append(paths, pages.path(day))
			}
			if err != nil {
				failed = append(failed, err)
			}
		}
		if len(failed) > 0 {
			failures = errors.Join(failures, fmt.Errorf("%d of the pages of %s failed, the first because: %w", len(failed), group.Slug, failed[0]))
		}
		disk.SaveCache(pages.cachePath(), pages.rendered)
		if ctx.Err() != nil {
			return paths, errors.Join(context.Cause(ctx), failures)
		}
	}
	return paths, failures
}

// groupPages is a group's pages and what each was made from.
type groupPages struct {
	source   *archive.Archive
	group    archive.Group
	days     []archive.Day
	gaps     []coverage.Gap
	rendered map[archive.Day]string
}

func openPages(source *archive.Archive, group archive.Group, gaps []coverage.Gap) (*groupPages, error) {
	days, err := source.Days.List(group.Slug)
	if err != nil {
		return nil, err
	}
	pages := &groupPages{source: source, group: group, days: days, gaps: gaps, rendered: map[archive.Day]string{}}
	maps.Copy(pages.rendered, disk.LoadCache[map[archive.Day]string](pages.cachePath()))
	return pages, nil
}

func (p *groupPages) path(day archive.Day) string {
	return p.source.Path(p.group.Slug, string(day)+".md")
}

func (p *groupPages) cachePath() string {
	return p.source.Path(archive.CacheFolder, p.group.Slug+".pages")
}

func (p *groupPages) gapsOf(day archive.Day) []coverage.Gap {
	period := day.Period(p.source.Zone())
	return slices.DeleteFunc(slices.Clone(p.gaps), func(gap coverage.Gap) bool { return !period.Overlaps(gap.From, gap.To) })
}

// inputs describes everything that a page's content depends on.
func (p *groupPages) inputs(day archive.Day) (string, error) {
	file, err := p.source.Days.File(p.group.Slug, day)
	return fmt.Sprintln(file.Stamp, p.group.Name, p.source.HidesDeleted(), day.Start(p.source.Zone()).Unix(), p.gapsOf(day)), err
}

// fingerprint includes the page's size, so that a deleted or shortened page is stale.
func (p *groupPages) fingerprint(day archive.Day, inputs string) string {
	size := int64(-1)
	if info, err := os.Stat(p.path(day)); err == nil {
		size = info.Size()
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, inputs, size)))
}

// write leaves a page that is already right untouched.
func (p *groupPages) write(day archive.Day) (changed bool, _ error) {
	inputs, err := p.inputs(day) // This comes first, so a line that arrives meanwhile leaves the page stale.
	if err != nil {
		return false, err
	}
	log, err := p.source.Days.Read(p.group.Slug, day)
	if err != nil {
		return false, err
	}
	content := page(p.group.Name, day, log, p.gapsOf(day), p.source.Zone())
	previous, err := os.ReadFile(p.path(day))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if changed = !bytes.Equal(previous, content); changed {
		if err := disk.Replace(p.path(day), content); err != nil {
			return false, err
		}
	}
	p.rendered[day] = p.fingerprint(day, inputs)
	return changed, nil
}
