package archive

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

// Checked holds the stamp that each day of a group had when some job last found nothing left to do in it.
type Checked map[Day]string

// LoadChecked returns what SaveChecked stored for a job, which is named by one word.
func (d *Days) LoadChecked(slug, job string) Checked {
	if checked := disk.LoadCache[Checked](d.options.path(CacheFolder, slug+"."+job)); checked != nil {
		return checked
	}
	return Checked{}
}

// SaveChecked spares later runs of a job from reading these days again. Losing it only costs time.
func (d *Days) SaveChecked(slug, job string, checked Checked) {
	disk.SaveCache(d.options.path(CacheFolder, slug+"."+job), checked)
}

// LockJob waits until no other process does a job on this archive. Writers do not wait for it.
func (a *Archive) LockJob(ctx context.Context, job string) (unlock func() error, _ error) {
	lock, err := disk.Lock(ctx, a.Dir(), job+".lock")
	if err != nil {
		return nil, err
	}
	return lock.Unlock, nil
}
