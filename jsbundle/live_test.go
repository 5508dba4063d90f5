package jsbundle_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

var sharedStandin = sync.OnceValues(func() (*standin.Standin, error) {
	s, err := standin.Start(context.Background(), standin.Scenario{})
	if err == nil {
		closers = append(closers, s.Close)
	}
	return s, err
})

// live is the stand-in with the bundle in it.
type live struct {
	*standin.Standin
	session cdp.Session
	page    *jsbundle.Page
}

func startLive(t testing.TB, scenario standin.Scenario) live {
	t.Helper()
	s := must(sharedStandin())(t)
	check(t, s.Reset(t.Context(), scenario))
	targets := must(cdp.Targets(t.Context(), s.Address()))(t)
	at := slices.IndexFunc(targets, func(target cdp.Target) bool { return target.Type == "page" })
	if at < 0 {
		t.Fatalf("no page among %v", targets)
	}
	conn := must(cdp.Dial(t.Context(), s.Address(), targets[at]))(t)
	t.Cleanup(conn.Close)
	return live{s, conn.Session, jsbundle.NewPage(conn.Session, jsbundle.NewScripts(""))}
}

// await reads once in each frame until the result is accepted.
func await[T any](t *testing.T, l live, read func(context.Context) (T, error), accept func(T) bool) T {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; {
		value, err := read(t.Context())
		if jsbundle.TagOf(err) != jsbundle.Absent {
			check(t, err)
		}
		if err == nil && accept(value) {
			return value
		}
		if time.Now().After(deadline) {
			t.Fatalf("the page stays at %+v", value)
		}
		check(t, l.page.NextFrame(t.Context()))
	}
}
