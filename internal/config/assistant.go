package config

// Assistant is the model that answers questions about the archive.
type Assistant struct{}

func (a Assistant) validate() error { return nil }
