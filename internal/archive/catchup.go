package archive

import (
	"context"
	"reflect"
	"time"
)

// StoredUntil reports that every message that arrived before a moment is either
// stored or within a recorded gap. It ends an outage without recording a gap of
// its own, so a tap that has caught up leaves none.
func (c *Capture) StoredUntil(moment time.Time) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.outage, c.state.CapturedUntil = "", c.archive.Time(moment.Unix())
	return c.save("")
}

// RecordChatGap is RecordGap for a chat that may have no folder yet.
func (a *Archive) RecordChatGap(ctx context.Context, chat Chat, gap Gap) error {
	var group Group
	err := a.exclusively(ctx, func() (err error) {
		if group, _, err = a.Find(chat); err != nil {
			return err
		}
		if identity := group.seenAs(chat); !reflect.DeepEqual(identity, group.Identity) {
			group, err = a.register(group, identity)
		}
		return err
	})
	if err != nil {
		return err
	}
	return a.RecordGap(ctx, group.Slug, gap)
}
