package config

// Launcher is how WhatsApp is started.
type Launcher struct{}
