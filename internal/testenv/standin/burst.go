package standin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

const burstStep = 20 * time.Millisecond

// Burst is a stream of text messages, dealt to the chats in turn. Their texts
// are the prefix and a number from 1.
type Burst struct {
	Count     int      `json:"count"`
	PerSecond int      `json:"perSecond,omitempty"` // 500 by default
	Chats     []string `json:"chats,omitempty"`     // every group by default
	Prefix    string   `json:"prefix,omitempty"`    // "burst " by default
}

// Burst returns when the last message has arrived. It goes on through reloads
// and while the browser is closed.
func (s *Standin) Burst(ctx context.Context, b Burst) error {
	var chats []*chat
	var begunIn *world
	err := s.locked(func(w *world) error {
		begunIn = w
		for _, ref := range b.Chats {
			c, err := w.chat(ref)
			if err != nil {
				return err
			}
			chats = append(chats, c)
		}
		if len(chats) == 0 {
			chats = slices.DeleteFunc(slices.Clone(w.chats), func(c *chat) bool { return !c.Group })
		}
		if len(chats) == 0 || b.PerSecond < 0 {
			return errors.New("a burst needs a group or a list of chats, and a positive rate")
		}
		return nil
	})
	ticker := time.NewTicker(burstStep)
	defer ticker.Stop()
	for start, done := time.Now(), 0; err == nil && done < b.Count; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		due := min(b.Count, int(time.Since(start).Seconds()*float64(cmp.Or(b.PerSecond, 500))))
		err = s.locked(func(w *world) error {
			if w != begunIn {
				return errors.New("the world was reset during the burst")
			}
			for ; done < due; done++ {
				c, m := chats[done%len(chats)], Message{Text: fmt.Sprint(cmp.Or(b.Prefix, "burst "), done+1)}
				if len(c.Members) > 0 {
					m.From = c.Members[done/len(chats)%len(c.Members)].ID
				}
				if _, err := w.receive(c, m); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return s.change(ctx, func(*world) error { return err })
}
