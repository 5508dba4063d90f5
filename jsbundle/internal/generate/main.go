// Command generate writes the bundles that package jsbundle embeds, and the Go names of the controls.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle/internal/compile"
)

func main() {
	scripts, err := compile.Folder(filepath.Join("..", "js"))
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range scripts {
		if err := os.WriteFile(filepath.Join("generated", name), []byte(source), 0o644); err != nil {
			log.Fatal(err)
		}
	}
	if err := writeControlNames("../js/act/controls.ts", "../internal/whatsapp/control/names.go"); err != nil {
		log.Fatal(err)
	}
}
