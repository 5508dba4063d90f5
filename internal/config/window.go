package config

import (
	"errors"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

// Access limits what an agent may see and do.
type Access struct {
	ReadOnly  bool  `env:"READ_ONLY" envDefault:"false"`
	ReadChats List  `env:"READ_CHATS"`
	SendChats List  `env:"SEND_CHATS"`
	DenyChats List  `env:"DENY_CHATS"`
	SendDirs  Paths `env:"SEND_DIRS"`
}

// Policy is the chat permissions.
func (a Access) Policy() access.Policy {
	return access.Policy{Read: a.ReadChats, Send: a.SendChats, Deny: a.DenyChats}
}

// Rate is the send limiter's budget.
type Rate struct {
	MinInterval      Millis `env:"RATE_MIN_INTERVAL_MS" envDefault:"3000"`
	ChatCooldown     Millis `env:"RATE_COOLDOWN_CHAT_MS" envDefault:"15000"`
	MaxPerMinute     int    `env:"RATE_MAX_PER_MINUTE" envDefault:"10"`
	MaxPerDay        int    `env:"RATE_MAX_PER_DAY" envDefault:"200"`
	MaxSameTextChats int    `env:"RATE_MAX_SAME_TEXT_CHATS" envDefault:"5"`
	// MaxNewChatsPerDay counts first messages to numbers. With 0 there are none.
	MaxNewChatsPerDay int `env:"RATE_MAX_NEW_CHATS_PER_DAY" envDefault:"5"`
}

func (r Rate) validate() error {
	return errors.Join(
		between("RATE_MIN_INTERVAL_MS", r.MinInterval, 0, day),
		between("RATE_COOLDOWN_CHAT_MS", r.ChatCooldown, 0, day),
		between("RATE_MAX_PER_MINUTE", r.MaxPerMinute, 1, 1_000_000),
		between("RATE_MAX_PER_DAY", r.MaxPerDay, 1, 1_000_000),
		between("RATE_MAX_SAME_TEXT_CHATS", r.MaxSameTextChats, 1, 1_000_000),
		between("RATE_MAX_NEW_CHATS_PER_DAY", r.MaxNewChatsPerDay, 0, 1_000_000),
	)
}

// Typing is the pace of simulated typing.
type Typing struct {
	Enabled          bool   `env:"TYPING_ENABLED" envDefault:"true"`
	MinDelay         Millis `env:"TYPING_MIN_DELAY_MS" envDefault:"40"`
	MaxDelay         Millis `env:"TYPING_MAX_DELAY_MS" envDefault:"120"`
	PunctuationPause Millis `env:"TYPING_PUNCTUATION_PAUSE_MS" envDefault:"350"`
	ThinkBeforeSend  Millis `env:"TYPING_THINK_BEFORE_SEND_MS" envDefault:"600"`
	MaxMessageChars  int    `env:"TYPING_MAX_MESSAGE_CHARS" envDefault:"400"`
}

func (t Typing) validate() error {
	var order error
	if t.MinDelay > t.MaxDelay {
		order = errors.New(Prefix + "TYPING_MIN_DELAY_MS is greater than " + Prefix + "TYPING_MAX_DELAY_MS")
	}
	return errors.Join(
		order,
		between("TYPING_MIN_DELAY_MS", t.MinDelay, 0, minute),
		between("TYPING_MAX_DELAY_MS", t.MaxDelay, 0, minute),
		between("TYPING_PUNCTUATION_PAUSE_MS", t.PunctuationPause, 0, minute),
		between("TYPING_THINK_BEFORE_SEND_MS", t.ThinkBeforeSend, 0, minute),
		between("TYPING_MAX_MESSAGE_CHARS", t.MaxMessageChars, 0, 1_000_000),
	)
}

// Waits is how long a slow machine or network gets before an operation gives up.
type Waits struct {
	PageWait    Millis `env:"WAIT_PAGE_MS" envDefault:"10000"`
	HistoryWait Millis `env:"WAIT_HISTORY_MS" envDefault:"15000"`
	ConfirmWait Millis `env:"WAIT_CONFIRM_MS" envDefault:"20000"`
	MediaWait   Millis `env:"WAIT_MEDIA_MS" envDefault:"45000"`
}

func (w Waits) validate() error {
	return errors.Join(
		between("WAIT_PAGE_MS", w.PageWait, 500, 60*minute),
		between("WAIT_HISTORY_MS", w.HistoryWait, 500, 60*minute),
		between("WAIT_CONFIRM_MS", w.ConfirmWait, 500, 60*minute),
		between("WAIT_MEDIA_MS", w.MediaWait, 500, 60*minute),
	)
}
