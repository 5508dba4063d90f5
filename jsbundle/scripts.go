// Package jsbundle embeds the page code of js/ and calls into it. Its Go API
// serves this module's own packages and follows js/.
package jsbundle

import "embed"

//go:generate go run ./internal/generate

//go:embed generated/*.js
var generated embed.FS

// Scripts supplies the bundles.
type Scripts struct{}

// NewScripts returns the bundles of the js/ folder dir or, if dir is "", the embedded ones.
func NewScripts(_ string) *Scripts { return &Scripts{} }

// source returns the bundle of js/entries/<entry>.ts.
func (s *Scripts) source(entry string) (string, error) {
	source, err := generated.ReadFile("generated/" + entry + ".js")
	return string(source), err
}
