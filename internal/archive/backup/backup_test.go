package backup

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func add(t *testing.T, source *archive.Archive, at time.Time, id, body string) {
	_, err := source.NewWriter().Append(t.Context(), archive.Batch{Chat: archive.Chat{ID: "1", Name: "Club"}, Source: archive.SourceTap,
		Records: []archive.Record{{TS: at.Unix(), MsgID: id, Body: body}}})
	must(t, err)
}

// put returns the file's path within the archive.
func put(t *testing.T, source *archive.Archive, content string) string {
	file, err := source.Files.Put(t.Context(), strings.NewReader(content))
	must(t, err)
	path, _ := archive.FilePath(file.SHA256)
	return path
}

func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(path, archive.CacheFolder) {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(content)
		return err
	}))
	return files
}

func TestBackUpDeleteRestore(t *testing.T) {
	source := archive.Open(archive.Options{Dir: t.TempDir()})
	remote := filepath.Join(t.TempDir(), "copy")
	now := time.Now()
	add(t, source, now.AddDate(0, -3, 0), "A", "old")
	add(t, source, now, "B", "a long message of today")
	_, err := source.Days.Rotate(t.Context())
	must(t, err)
	must(t, coverage.RecordGap(t.Context(), source, coverage.AllGroups, coverage.Gap{From: now.Add(-time.Hour), To: now}))
	put(t, source, "a picture")
	want := contents(t, source.Dir())
	must(t, os.WriteFile(source.Path(".files", ".incoming", "1"), []byte("half a picture"), 0o600))

	_, err = Run(t.Context(), source, ":local:"+remote)
	must(t, err)
	must(t, os.RemoveAll(source.Dir()))
	must(t, exec.Command("rclone", "copy", remote, source.Dir()).Run())
	if diff := cmp.Diff(want, contents(t, source.Dir())); diff != "" || len(want) != 5 {
		t.Fatalf("of %d files, -want +got:\n%s", len(want), diff)
	}

	// The archive is lost again, and the tap starts today's file anew.
	must(t, os.RemoveAll(source.Dir()))
	add(t, source, now, "C", "short")
	report, err := Run(t.Context(), source, remote)
	must(t, err)
	today := "club/" + string(archive.DayOf(now)) + ".ndjson"
	there := contents(t, remote)
	for path, content := range want {
		if path != today && there[path] != content {
			t.Errorf("%s was changed or deleted on the remote", path)
		}
	}
	if aside := contents(t, report.AsideFolder); aside[today] != want[today] || !strings.Contains(there[today], "short") {
		t.Errorf("set aside %q, and today is %q", aside, there[today])
	}
}

func TestADamagedFileNeverReplacesAGoodOne(t *testing.T) {
	source, remote := archive.Open(archive.Options{Dir: t.TempDir()}), t.TempDir()
	add(t, source, time.Now(), "A", "hola")
	here, cut, there := put(t, source, "one"), put(t, source, "two"), put(t, source, "six")
	must(t, os.CopyFS(remote, os.DirFS(source.Dir())))
	add(t, source, time.Now(), "B", "adiós")
	want := contents(t, source.Dir())
	for path, content := range map[string]string{source.Path(here): "bad", source.Path(cut): "t", filepath.Join(remote, there): "bad"} {
		must(t, os.WriteFile(path, []byte(content), 0o600))
	}
	if _, err := Run(t.Context(), source, remote); err == nil || !strings.HasPrefix(err.Error(), "2 files in") {
		t.Errorf("got %v", err)
	}
	if diff := cmp.Diff(want, contents(t, remote)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	source := archive.Open(archive.Options{Dir: t.TempDir()})
	fails := func(remote, part string) {
		t.Helper()
		if _, err := Run(t.Context(), source, remote); err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
	t.Setenv("RCLONE_CONFIG", filepath.Join(t.TempDir(), "rclone.conf"))
	fails(t.TempDir(), "nothing to back up")
	add(t, source, time.Now(), "A", "hola")
	fails(filepath.Join(source.Dir(), "copy"), "inside the archive")
	fails("unknown:whatsapp", "config file")
	t.Setenv("PATH", t.TempDir())
	fails(t.TempDir(), "install it")
}

func TestACopyThatDiffersFailsTheCheck(t *testing.T) {
	source := archive.Open(archive.Options{Dir: t.TempDir()})
	add(t, source, time.Now(), "A", "hola")
	t.Setenv("RCLONE_DRY_RUN", "true") // The copy then reports success and writes nothing.
	if _, err := Run(t.Context(), source, t.TempDir()); err == nil || !strings.Contains(err.Error(), "rclone check failed") {
		t.Fatalf("got %v", err)
	}
}

// A crypt remote has no checksums, so by itself rclone would go by size.
func TestACryptRemoteIsCheckedByContent(t *testing.T) {
	source, encrypted := archive.Open(archive.Options{Dir: t.TempDir()}), t.TempDir()
	password, err := exec.Command("rclone", "obscure", "a test's password").Output()
	must(t, err)
	t.Setenv("RCLONE_CONFIG", filepath.Join(t.TempDir(), "rclone.conf"))
	t.Setenv("RCLONE_CONFIG_SECRET_TYPE", "crypt")
	t.Setenv("RCLONE_CONFIG_SECRET_REMOTE", encrypted)
	t.Setenv("RCLONE_CONFIG_SECRET_PASSWORD", strings.TrimSpace(string(password)))
	add(t, source, time.Now(), "A", "hola")
	put(t, source, "a picture")
	_, err = Run(t.Context(), source, "secret:")
	must(t, err)

	// One file changes here and the other rots there. Both keep their size.
	group := source.Path("club", "group.json")
	must(t, os.WriteFile(group, []byte(strings.Replace(contents(t, source.Dir())["club/group.json"], "Club", "Coro", 1)), 0o600))
	stored := contents(t, encrypted)
	day := slices.MaxFunc(slices.Collect(maps.Keys(stored)), func(a, b string) int { return len(stored[a]) - len(stored[b]) })
	rotten := []byte(stored[day])
	rotten[len(rotten)-1]++
	must(t, os.WriteFile(filepath.Join(encrypted, day), rotten, 0o600))

	t.Setenv("RCLONE_DRY_RUN", "true")
	if _, err := Run(t.Context(), source, "secret:"); err == nil || !strings.Contains(err.Error(), "rclone check failed") {
		t.Errorf("a copy that differs and cannot be repaired: %v", err)
	}
	t.Setenv("RCLONE_DRY_RUN", "false")
	_, err = Run(t.Context(), source, "secret:")
	must(t, err)
	restored := t.TempDir()
	must(t, exec.Command("rclone", "copy", "secret:", restored).Run())
	if diff := cmp.Diff(contents(t, source.Dir()), contents(t, restored)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
