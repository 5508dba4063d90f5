//go:build !linux

package dirwatch

import "errors"

// Watcher can follow nothing on this system.
type Watcher struct{}

// Add always fails.
func (*Watcher) Add(string) error { return errors.ErrUnsupported }

// Drain has nothing to report.
func (*Watcher) Drain() (changes []Change, complete bool, err error) { return nil, false, nil }

// Close does nothing.
func (*Watcher) Close() error { return nil }
