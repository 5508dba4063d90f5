package jsbundle_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestSavedPageIsInert(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	sheet := filepath.Join(t.TempDir(), "local.css")
	if err := os.WriteFile(sheet, []byte("body { z-index: 7 }"), 0o600); err != nil {
		t.Fatal(err)
	}
	page := show(t, strings.NewReplacer("URL", server.URL, "FILE", "file://"+sheet).Replace(`
<meta http-equiv="refresh" content="0; url=URL"><link rel="stylesheet" href="FILE"><style>@import "FILE"; @import "URL";</style>
<script>window.ran = true</script><script src="URL"></script><iframe src="URL"></iframe><object data="FILE"></object>
<img src="URL" onerror="window.ran = true"><svg onload="window.ran = true"></svg><div data-ref="x"></div>`))

	// A picture that is asked for after all the others has failed after them too.
	var got string
	err := must(sharedViewer())(t).Session().Evaluate(t.Context(), &got, `new Promise((done) => {
		const last = new Image();
		last.onload = last.onerror = () => setTimeout(() => done([location.href, window.ran, getComputedStyle(document.body).zIndex].join()));
		last.src = document.images[0].src;
	})`)
	if err != nil || got != "about:blank,,auto" || requests.Load() != 0 {
		t.Errorf("the page is at %q (%v) and made %d requests", got, err, requests.Load())
	}
	if state := must(page.Extract(t.Context()))(t).State; state != "login" {
		t.Errorf("the state is %s", state)
	}
}
