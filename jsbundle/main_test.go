package jsbundle_test

import (
	"context"
	"flag"
	"log"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/savedpage"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

var update = flag.Bool("update", false, "write the golden files of js/testdata")

const (
	testdata = "../js/testdata"
	// A zone away from UTC shows whether ts follows the page's.
	zone = "America/Mexico_City"
)

// closers end the browsers that the tests share.
var closers []func() error

var sharedViewer = sync.OnceValues(func() (*savedpage.Viewer, error) {
	viewer, err := savedpage.Start(context.Background(), os.Getenv("WA_MCP_BROWSER"))
	if err == nil {
		closers = append(closers, viewer.Close)
	}
	return viewer, err
})

func TestMain(m *testing.M) {
	if err := os.Setenv("TZ", zone); err != nil {
		log.Fatal(err)
	}
	m.Run()
	for _, closer := range closers {
		if err := closer(); err != nil {
			log.Fatal(err)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must unwraps a result: must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

// show loads html into the shared browser, so tests that use it are not parallel.
func show(t testing.TB, html string) *jsbundle.Page {
	t.Helper()
	return must(must(sharedViewer())(t).Show(t.Context(), jsbundle.NewScripts(""), html))(t)
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	return must(savedpage.ReadFile(filepath.Join(testdata, name+".html")))(t)
}
