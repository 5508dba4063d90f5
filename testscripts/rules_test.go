package testscripts

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/whatsapp-mcp/whatsapp-mcp/"

// product lists the binary's own packages, each as its path and then the fields of a go list template.
func product(t *testing.T, fields string) [][]string {
	output, err := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}} "+fields, "../cmd/whatsapp-mcp").Output()
	must(t, err)
	var packages [][]string
	for line := range strings.Lines(string(output)) {
		if strings.HasPrefix(line, module) {
			packages = append(packages, strings.Fields(strings.ReplaceAll(strings.ReplaceAll(line, " internal/", " std/internal/"), module, "")))
		}
	}
	return packages
}

func TestImportsPointOneWay(t *testing.T) {
	layers := []string{"cmd", "tools", "internal", "jsbundle", "cdp"}
	layer := func(path string) int { return slices.Index(layers, strings.Split(path, "/")[0]) }
	browserless := regexp.MustCompile(`^internal/(whatsapp/paging|guard|archive|ingest/(chatexport|importer)|answer/(search|lookup|assistant|dashboard))(/|$)`)
	for _, fields := range product(t, `{{join .Deps " "}}`) {
		for _, dependency := range fields[1:] {
			upward := layer(dependency) >= 0 && layer(dependency) < layer(fields[0])
			if upward || dependency == "internal/testenv/standin" || (dependency == "cdp" && browserless.MatchString(fields[0])) {
				t.Errorf("%s depends on %s", fields[0], dependency)
			}
		}
	}
	for _, fields := range product(t, `{{join .Imports " "}}`) {
		if imports := strings.Join(fields[1:], " "); fields[0] != "cdp" && regexp.MustCompile(`cdproto|coder/websocket`).MatchString(imports) {
			t.Errorf("%s speaks the protocol itself", fields[0])
		}
	}
}

var pageKnowledge = regexp.MustCompile(`data-(testid|icon|tab|id|pre-plain)|\[(role|aria-[a-z]+)[=\]]|#(main|side|pane-side)\b|wds-ic-|querySelector|WAWeb|RENDER_PDF`)

func TestNoSelectorInGo(t *testing.T) {
	for _, fields := range product(t, `{{join .GoFiles " "}}`) {
		for _, name := range fields[1:] {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", fields[0], name), nil, 0)
			must(t, err)
			for node := range ast.Preorder(file) {
				if literal, ok := node.(*ast.BasicLit); ok && pageKnowledge.MatchString(literal.Value) {
					t.Errorf("%s/%s: %s belongs in js/", fields[0], name, literal.Value)
				}
			}
		}
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	pages, err := fs.Glob(os.DirFS(".."), "docs/*.md")
	must(t, err)
	forDevelopers, err := fs.Glob(os.DirFS(".."), "docs/dev/*.md")
	must(t, err)
	link := regexp.MustCompile(`\]\(([\w./-]+\.(?:md|png|example))[#)]`)
	for _, page := range slices.Concat(pages, forDevelopers, []string{"README.md"}) {
		content, err := os.ReadFile(filepath.Join("..", page))
		must(t, err)
		for _, match := range link.FindAllSubmatch(content, -1) {
			if _, err := os.Stat(filepath.Join("..", filepath.Dir(page), string(match[1]))); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
