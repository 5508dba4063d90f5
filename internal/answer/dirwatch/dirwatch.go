// Package dirwatch tells which files of some folders have changed.
//
// Unlike a stream of events, the answer is exact at the moment of asking: a
// write that has returned is never missed. Only Linux can promise that.
package dirwatch

// Change names a file that came, changed or went. Name is empty for Dir itself.
type Change struct{ Dir, Name string }
