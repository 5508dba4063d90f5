package config

// Launcher is how WhatsApp is started.
type Launcher struct {
	App         string `env:"APP"`
	ProfileDir  Path   `env:"PROFILE_DIR"`
	LaunchFlags List   `env:"LAUNCH_FLAGS"`
	LaunchWait  Millis `env:"WAIT_LAUNCH_MS" envDefault:"15000"`
}

func (l Launcher) validate() error { return between("WAIT_LAUNCH_MS", l.LaunchWait, 500, 60*minute) }
