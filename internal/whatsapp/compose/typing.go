package compose

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// replace puts text into the box in one go, in place of ours, which may be "".
func (c *composition) replace(ctx context.Context, ours, text string) error {
	if err := c.record(ours); err != nil {
		return err
	}
	if err := c.box.Erase(ctx, ours); err != nil {
		return err
	}
	if err := c.record(text); err != nil {
		return err
	}
	return c.box.Fill(ctx, text)
}

// overtime is how far past its budget a slow page may drag the typing before the text is pasted.
const overtime = 3 * time.Second

// write types text as a person would, and stops as soon as the user types in the same box.
func (c *composition) write(ctx context.Context, text string) error {
	pace, keys := c.parts.Pace, keysOf(text)
	if pace.Enabled && len(keys) > pace.MaxMessageChars {
		slog.Warn("the text is longer than WA_MCP_TYPING_MAX_MESSAGE_CHARS, so it is inserted at once", "characters", len(keys))
	}
	if !pace.Enabled || len(keys) > pace.MaxMessageChars {
		return c.replace(ctx, "", text)
	}
	if err := c.box.Focus(ctx); err != nil {
		return err
	}
	start, typed := time.Now(), ""
	for i, pauseEnd := range schedule(keys, pace, rand.Float64) {
		progress.Report(ctx, "Typing", int64(i), int64(len(keys)))
		got, err := c.press(ctx, typed, keys[i])
		if err != nil {
			return err
		}
		if typed += keys[i]; got != typed {
			if untouched, err := c.isUntouched(ctx); !untouched {
				return cmp.Or(err, session.Moved("someone typed in the same box"))
			}
		}
		// The editor rewrites some typed text, such as emoticons. Pasted text stays as it is.
		if got != typed || time.Since(start) > typingBudget+overtime {
			if err := c.replace(ctx, got, text); err != nil {
				return err
			}
			break
		}
		if err := wait.Pause(ctx, pauseEnd-time.Since(start)); err != nil {
			return err
		}
	}
	return wait.Pause(ctx, delayBeforeSend(pace, rand.Float64))
}

// press adds one key and returns what the box then holds.
func (c *composition) press(ctx context.Context, typed, key string) (string, error) {
	c.leftover.Typed, c.begun = []string{typed + key, typed}, true
	if err := c.parts.Outbox.SaveKeystroke(c.leftover); err != nil {
		return "", err
	}
	insert := c.box.Type
	if key == "\n" || key == "\t" || codedMention.MatchString(key) {
		insert = c.box.Paste // No Enter is ever pressed, so none can send or pick from a pop-up.
	}
	err := insert(ctx, typed, key)
	if jsbundle.TagOf(err) != "" {
		// The key did not land, so the same letter in the box is the user's.
		return "", errors.Join(err, c.record(typed))
	}
	if err != nil {
		return "", err
	}
	return c.box.ChangedText(ctx, typed)
}
