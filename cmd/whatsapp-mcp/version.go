package main

import (
	"runtime/debug"
	"strings"
)

// version is set by the release build.
var version string

// ownVersion is the release's, or the one that `go install` and `go build` record from the module or from git.
func ownVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "dev"
}
