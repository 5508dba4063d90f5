package whatsapp

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// put replaces our text, or nothing, with text in one go.
func (c *composition) put(ctx context.Context, ours, text string) error {
	if err := c.note(ours); err != nil {
		return err
	}
	if err := c.erase(ctx, jsbundle.Composer, ours); err != nil {
		return err
	}
	if err := c.note(text); err != nil {
		return err
	}
	return c.fill(ctx, jsbundle.Composer, text)
}

// write types text as a person would, and stops as soon as the box holds anything else.
func (c *composition) write(ctx context.Context, text string) error {
	pace, keys := c.config.Typing, graphemes(text)
	if pace.Enabled && len(keys) > pace.MaxMessageChars {
		slog.Warn("the text is longer than WA_MCP_TYPING_MAX_MESSAGE_CHARS, so it is inserted at once", "characters", len(keys))
	}
	if !pace.Enabled || len(keys) > pace.MaxMessageChars {
		return c.put(ctx, "", text)
	}
	if err := c.focus(ctx, jsbundle.Composer, ""); err != nil {
		return err
	}
	typed := ""
	for i, key := range keys {
		started := time.Now()
		progress.Report(ctx, "Typing", int64(i), int64(len(keys)))
		got, err := c.press(ctx, typed, key)
		if err != nil {
			return err
		}
		if got != typed+key {
			if got != typed && !becameEmoji(typed+key, got) {
				return moved("someone typed in the same box")
			}
			// What is pasted stays as it is.
			if err := c.put(ctx, got, text); err != nil {
				return err
			}
			break
		}
		typed = got
		if err := wait.Pause(ctx, delayAfter(key, pace, rand.Float64)-time.Since(started)); err != nil {
			return err
		}
	}
	return wait.Pause(ctx, delayBeforeSend(pace, rand.Float64))
}

// press adds one grapheme and returns what the composer then holds.
func (c *composition) press(ctx context.Context, typed, key string) (string, error) {
	if err := c.note(typed+key, typed); err != nil {
		return "", err
	}
	insert := c.typeText
	if key == "\n" || key == "\t" {
		insert = c.page.Paste // No Enter is ever pressed, so none can send or pick from a pop-up.
	}
	err := insert(ctx, jsbundle.Edit{Editor: jsbundle.Composer, Text: typed, Insert: key})
	if jsbundle.TagOf(err) == jsbundle.Moved {
		// The key did not land, so the same letter in the box is the user's.
		return "", errors.Join(err, c.note(typed))
	}
	if err != nil {
		return "", err
	}
	return c.changedText(ctx, jsbundle.Composer, typed)
}
