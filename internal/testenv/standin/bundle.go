package standin

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

const pageFolder = "internal/testenv/standin/page"

// pageScripts bundles the page once for each process.
var pageScripts = sync.OnceValues(func() (map[string][]byte, error) {
	root, err := findCheckout()
	if err != nil {
		return nil, err
	}
	return bundlePage(root)
})

// findCheckout looks above this source file, and above the working folder for
// a binary that was built with -trimpath or moved.
func findCheckout() (string, error) {
	working, err := os.Getwd()
	if err != nil {
		return "", err
	}
	_, source, _, _ := runtime.Caller(0)
	for _, folder := range []string{filepath.Dir(source), working} {
		for ; filepath.IsAbs(folder) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			if _, err := os.Stat(filepath.Join(folder, pageFolder)); err == nil {
				return folder, nil
			}
		}
	}
	return "", errors.New("the stand-in builds its page from " + pageFolder + ": run it inside a checkout of whatsapp-mcp")
}

func bundlePage(root string) (map[string][]byte, error) {
	if _, err := os.Stat(filepath.Join(root, "node_modules", "lexical")); err != nil {
		return nil, fmt.Errorf("the stand-in needs the Lexical editor: run `npm ci` in %s: %w", root, err)
	}
	folder := filepath.Join(root, pageFolder)
	styles, err := os.ReadFile(filepath.Join(folder, "style.css"))
	if err != nil {
		return nil, err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: folder,
		EntryPoints:   []string{"main.ts", "viewer.ts"},
		Outdir:        "out",
		Bundle:        true,
		Conditions:    []string{"production"},
		Define:        map[string]string{"process.env.NODE_ENV": `"production"`, "STYLE_SHEET": fmt.Sprintf("%q", styles)},
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return nil, fmt.Errorf("bundle the stand-in's page:\n%s", strings.Join(messages, ""))
	}
	scripts := map[string][]byte{}
	for _, file := range result.OutputFiles {
		scripts[filepath.Base(file.Path)] = file.Contents
	}
	return scripts, nil
}
