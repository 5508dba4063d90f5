package config

import (
	"fmt"
	"slices"
	"strings"
)

const voiceKind = "voice"

// AllFileKinds are the types of message that have a file. Voice notes are audio too.
var AllFileKinds = FileKinds{"image", "video", "audio", voiceKind, "document", "sticker"}

// FileKinds is written as a List of kinds, or as *.
type FileKinds []string

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *FileKinds) UnmarshalText(text []byte) error {
	var entries List
	if err := entries.UnmarshalText([]byte(strings.ToLower(string(text)))); err != nil {
		return err
	}
	for _, entry := range entries {
		if entry != "*" && !slices.Contains(AllFileKinds, entry) {
			return fmt.Errorf("%q is no kind of file: choose from %s, or * for all", entry, strings.Join(AllFileKinds, ", "))
		}
	}
	if *k = FileKinds(entries); slices.Contains(entries, "*") {
		*k = AllFileKinds
	}
	return nil
}

// Include reports whether a message of a type is among the kinds.
func (k FileKinds) Include(media string, voice bool) bool {
	return slices.Contains(k, media) || voice && slices.Contains(k, voiceKind)
}
