package main

import (
	"encoding/json"
	"fmt"
	"go/format"
	"os"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// writeControlNames declares a Go variable for each export of a module.
func writeControlNames(module, path string) error {
	result := api.Build(api.BuildOptions{EntryPoints: []string{module}, Format: api.FormatESModule, Metafile: true})
	if len(result.Errors) > 0 {
		return fmt.Errorf("%s: %s", module, result.Errors[0].Text)
	}
	var meta struct {
		Outputs map[string]struct{ Exports []string }
	}
	if err := json.Unmarshal([]byte(result.Metafile), &meta); err != nil {
		return err
	}
	source := "// Code generated from js/act/controls.ts by go generate. DO NOT EDIT.\n\npackage control\n\nvar (\n"
	for _, output := range meta.Outputs {
		for _, name := range output.Exports {
			source += fmt.Sprintf("%s = Control{Name: %q}\n", strings.ToUpper(name[:1])+name[1:], name)
		}
	}
	formatted, err := format.Source([]byte(source + ")\n"))
	if err != nil {
		return err
	}
	return os.WriteFile(path, formatted, 0o644)
}
