// Package jsbundle embeds the page code of js/ and calls into it. Its Go API
// serves this module's own packages and follows js/.
package jsbundle

import (
	"embed"
	"fmt"
	"log/slog"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle/internal/compile"
)

//go:generate go run ./internal/generate

//go:embed generated/*.js
var generated embed.FS

// Scripts supplies the bundles.
type Scripts struct {
	dir string

	mutex   sync.Mutex
	sources map[string]string
	seen    folderState
	problem error
}

// NewScripts returns the bundles of the js/ folder dir or, if dir is "", the
// embedded ones. The folder is bundled on first use and after each change.
func NewScripts(dir string) *Scripts {
	return &Scripts{dir: dir, sources: map[string]string{}}
}

// Problem says why the folder as it is now does not compile, with file and
// line. Meanwhile the last good bundles stay in use: at first, the embedded ones.
func (s *Scripts) Problem() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.refresh()
	return s.problem
}

// source returns the bundle of js/entries/<entry>.ts.
func (s *Scripts) source(entry string) (string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.refresh()
	name := entry + ".js"
	if _, known := s.sources[name]; !known {
		source, err := generated.ReadFile("generated/" + name)
		if err != nil {
			return "", err
		}
		s.sources[name] = string(source)
	}
	return s.sources[name], nil
}

func (s *Scripts) refresh() {
	if s.dir == "" || (s.seen != nil && !s.seen.changed()) {
		return
	}
	// Looking first means that an edit during the build is noticed next time.
	var (
		sources map[string]string
		err     error
	)
	if s.seen, err = lookAt(s.dir); err == nil {
		sources, err = compile.Folder(s.dir)
	}
	if err != nil {
		s.problem = fmt.Errorf("WA_MCP_BUNDLE_DIR does not compile, so the last good bundle stays in use: %w", err)
		slog.Error(s.problem.Error())
		return
	}
	if len(s.sources) > 0 {
		slog.Info("bundled WA_MCP_BUNDLE_DIR again", "dir", s.dir)
	}
	s.sources, s.problem = sources, nil
}
