package config

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Archive is where and how messages are archived.
type Archive struct {
	Dir  Path `env:"ARCHIVE_DIR"`
	Zone Zone `env:"ARCHIVE_TZ" envDefault:"Local"`

	IncludeGroups List   `env:"ARCHIVE_INCLUDE"`
	ExcludeChats  List   `env:"ARCHIVE_EXCLUDE"`
	DirectChats   List   `env:"ARCHIVE_DIRECT_CHATS"`
	LockedChats   List   `env:"ARCHIVE_LOCKED_CHATS"`
	HideDeleted   bool   `env:"ARCHIVE_HIDE_DELETED" envDefault:"false"`
	BackupRemote  string `env:"ARCHIVE_REMOTE"`

	Media      FileKinds `env:"ARCHIVE_MEDIA"`
	MediaMaxMB int       `env:"ARCHIVE_MEDIA_MAX_MB" envDefault:"256"`
}

func (a Archive) validate() error {
	// rclone would take a forgotten colon for a folder wherever the job happens to run.
	if a.BackupRemote != "" && !strings.Contains(a.BackupRemote, ":") && !filepath.IsAbs(a.BackupRemote) {
		return fmt.Errorf("%sARCHIVE_REMOTE: %q is not an rclone remote such as drive:whatsapp, nor an absolute path", Prefix, a.BackupRemote)
	}
	return between("ARCHIVE_MEDIA_MAX_MB", a.MediaMaxMB, 1, 2048)
}
