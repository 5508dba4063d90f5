package dashboard

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func TestTheGuard(t *testing.T) {
	a := newArchive(t)
	store(t, a, "club", "Secret club", said(at("09:00"), "A", "Eva", "hola"))
	s := serve(t, a, access.Policy{})
	if !strings.HasPrefix(s.URL(), "http://127.0.0.1:") || len(s.guard.token) < 26 {
		t.Fatalf("the address is %s", s.URL())
	}
	stranger := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	token, cookie := "token="+s.guard.token, s.guard.cookie+"="+s.guard.session
	for name, c := range map[string]struct {
		method, path, host, cookie, site, dest string
		status                                 int
		location                               string
	}{
		"nothing":                {path: "/", status: 401},
		"nothing, unknown page":  {path: "/groups/none", status: 401},
		"nothing, a file":        {path: "/files/club", status: 401},
		"wrong token":            {path: "/?token=x", status: 401},
		"empty token and cookie": {path: "/?token=", cookie: s.guard.cookie + "=", status: 401},
		"the token as a cookie":  {path: "/", cookie: s.guard.cookie + "=" + s.guard.token, status: 401},
		"token":                  {path: "/search?q=a&" + token, status: 303, location: "/search?q=a"},
		"token, two slashes":     {path: "//other.example/?" + token, status: 303, location: "/other.example"},
		"old token and cookie":   {path: "/?token=x", cookie: cookie, status: 303, location: "/"},
		"cookie":                 {path: "/", cookie: cookie, status: 200},
		"through a tunnel":       {path: "/", cookie: cookie, host: "localhost:8000", status: 200},
		"another name":           {path: "/?" + token, cookie: cookie, host: "other.example", status: 403},
		"a name that starts so":  {path: "/", cookie: cookie, host: "127.0.0.1.other.example", status: 403},
		"POST":                   {method: "POST", path: "/", cookie: cookie, status: 405},
		"DELETE":                 {method: "DELETE", path: "/groups/club", cookie: cookie, status: 405},
		"loaded by a local page": {path: "/", cookie: cookie, site: "same-site", dest: "empty", status: 403},
		"linked by a local page": {path: "/", cookie: cookie, site: "same-site", dest: "document", status: 200},
	} {
		t.Run(name, func(t *testing.T) {
			request, err := http.NewRequest(c.method, s.origin+c.path, nil)
			must(t, err)
			request.Host, request.Header = c.host, http.Header{"Cookie": {c.cookie}, "Sec-Fetch-Site": {c.site}, "Sec-Fetch-Dest": {c.dest}}
			got := send(t, stranger, request)
			equal(t, c.status, got.status)
			equal(t, c.location, got.header.Get("Location"))
			equal(t, c.status == 200, strings.Contains(got.html, "Secret club"))
			equal(t, false, strings.Contains(got.html, s.guard.token))
			equal(t, "no-referrer", got.header.Get("Referrer-Policy"))
			equal(t, true, strings.HasPrefix(got.header.Get("Content-Security-Policy"), "default-src 'none'; style-src 'sha256-"))
			wanted := ""
			if c.status == 303 && c.cookie == "" {
				wanted = cookie + "; Path=/; HttpOnly; SameSite=Lax"
			}
			equal(t, wanted, got.header.Get("Set-Cookie"))
		})
	}
}

func TestASessionOutlastsARestartOnItsPort(t *testing.T) {
	state := t.TempDir()
	start := func(port int) guard {
		key, err := loadKey(state)
		must(t, err)
		return newGuard(key, port)
	}
	first, again := start(8600), start(8600)
	equal(t, []bool{true, false, false}, []bool{again.session == first.session, again.token == first.token, start(8601).session == first.session})
	must(t, os.Chtimes(filepath.Join(state, "dashboard.key"), time.Time{}, time.Now().Add(-keyLifetime-time.Hour)))
	equal(t, false, start(8600).session == first.session)
}
