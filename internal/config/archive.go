package config

import "time"

// Archive is where and how messages are archived.
type Archive struct {
	Dir  Path           `env:"ARCHIVE_DIR"`
	Zone *time.Location `env:"ARCHIVE_TZ" envDefault:"Local"`
}

func (a Archive) validate() error { return nil }
