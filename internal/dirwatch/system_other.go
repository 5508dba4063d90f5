//go:build !linux

package dirwatch

// system follows nothing here, so callers read every folder again.
type system struct{}

func (system) watch(string) bool { return false }

func (system) drain(func(string), func()) error { return nil }

func (system) close() error { return nil }
