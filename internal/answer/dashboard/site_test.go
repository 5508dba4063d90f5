package dashboard

import (
	"context"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

// A site is a running dashboard and a client that has been let in.
type site struct {
	*Server
	t      testing.TB
	origin string
	client *http.Client
}

func serve(t testing.TB, a *archive.Archive, policy access.Policy) *site {
	t.Helper()
	library := lookup.Open(a, policy)
	server, err := Listen(library, 0, t.TempDir())
	must(t, err)
	server.warmUp.maxWait = time.Hour
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx) }()
	t.Cleanup(func() {
		cancel()
		must(t, <-ended)
		must(t, library.Close())
	})
	jar, err := cookiejar.New(nil)
	must(t, err)
	s := &site{server, t, "http://" + server.listener.Addr().String(), &http.Client{Jar: jar}}
	s.fetch(strings.TrimPrefix(server.URL(), s.origin))
	return s
}

type answer struct {
	status int
	header http.Header
	html   string
}

func send(t testing.TB, client *http.Client, request *http.Request) answer {
	t.Helper()
	response, err := client.Do(request)
	must(t, err)
	body, err := io.ReadAll(response.Body)
	must(t, err)
	must(t, response.Body.Close())
	return answer{response.StatusCode, response.Header, strings.Replace(string(body), style, "", 1)}
}

func (s *site) fetch(path string) answer {
	s.t.Helper()
	request, err := http.NewRequest(http.MethodGet, s.origin+path, nil)
	must(s.t, err)
	return send(s.t, s.client, request)
}

// read fetches a page that must have a status, and some phrases in this order.
func (s *site) read(path string, status int, phrases ...string) answer {
	s.t.Helper()
	page := s.fetch(path)
	rest := page.text()
	if page.status != status {
		s.t.Fatalf("%s has status %d, want %d: %s", path, page.status, status, rest)
	}
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found {
			s.t.Fatalf("%s lacks %q at its place in: %s", path, phrase, page.text())
		}
	}
	return page
}

var tags = regexp.MustCompile(`<[^>]*>`)

// text is what the main part of a page says.
func (a answer) text() string {
	_, main, _ := strings.Cut(a.html, `<main id="main" tabindex="-1">`)
	return strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(main, ""))), " ")
}

// all returns the first group of each match in the page's source.
func (a answer) all(pattern string) []string {
	found := []string{}
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(a.html, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}
