// Package compile bundles a js/ folder with esbuild.
package compile

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// Folder bundles each entries/NAME.ts of dir into an expression that yields
// its exports and leaves no global behind. The result is keyed NAME.js.
func Folder(dir string) (map[string]string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: dir,
		EntryPoints:   []string{"entries/*.ts"},
		Outdir:        "out",
		Bundle:        true,
		Format:        api.FormatIIFE,
		GlobalName:    "bundle",
		Target:        api.ES2022,
		TsconfigRaw:   `{"compilerOptions": {"strict": true}}`,
		Banner:        map[string]string{"js": "// Code generated from js/ by go generate. DO NOT EDIT.\n(() => {"},
		Footer:        map[string]string{"js": "return bundle;\n})()"},
	})
	var problems []error
	for _, problem := range result.Errors {
		if at := problem.Location; at != nil {
			problem.Text = fmt.Sprintf("%s:%d:%d: %s", filepath.Join(dir, at.File), at.Line, at.Column+1, problem.Text)
		}
		problems = append(problems, errors.New(problem.Text))
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	if len(result.OutputFiles) == 0 {
		return nil, fmt.Errorf("%s has no entries/*.ts: it is not a js/ folder", dir)
	}
	scripts := map[string]string{}
	for _, file := range result.OutputFiles {
		scripts[filepath.Base(file.Path)] = strings.TrimSpace(string(file.Contents)) + "\n"
	}
	return scripts, nil
}
