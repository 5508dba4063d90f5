package dashboard

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

var (
	picture     = flag.Bool("picture", false, "make docs/images/dashboard.png again")
	screenshots = flag.String("screenshots", "", "a folder for a screenshot of each view: light, dark and narrow")
)

var sampleViews = map[string]string{
	"overview": "/", "group": "/groups/ia-latam", "day": "/groups/ia-latam/latest", "digest": "/days/today",
	"search": "/search?q=reunion", "start": "/search", "none": "/search?q=zebra&group=vecinos", "links": "/links", "health": "/health",
}

func (b *tab) save(path string) (size int) {
	b.t.Helper()
	png, err := b.Screenshot(b.t.Context())
	must(b.t, err)
	must(b.t, os.WriteFile(path, png, 0o644))
	return len(png)
}

func TestPictures(t *testing.T) {
	if !*picture && *screenshots == "" {
		t.Skip("takes pictures only with -picture or -screenshots")
	}
	s, b := serve(t, sampleArchive(t, 430), access.Policy{}), newTab(t)
	b.open(s.URL())
	if *picture {
		b.screen(1280, 1010, "light")
		b.open(s.origin + sampleViews["day"])
		if size := b.save("../../../docs/images/dashboard.png"); size > 250_000 {
			t.Errorf("the picture has %d bytes, too many for a README", size)
		}
	}
	if *screenshots == "" {
		return
	}
	for name, path := range sampleViews {
		b.open(s.origin + path)
		for _, screen := range []struct {
			width  int
			scheme string
		}{{1280, "light"}, {1280, "dark"}, {360, "light"}} {
			b.screen(screen.width, 1900, screen.scheme)
			b.save(filepath.Join(*screenshots, fmt.Sprintf("%s-%s-%d.png", name, screen.scheme, screen.width)))
		}
	}
}
