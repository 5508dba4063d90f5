package importer

import (
	"archive/zip"
	"bytes"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/testbinary"
)

var (
	fileCount   = flag.Int("files", 120, "how many files the export has; the full test is 10000")
	largeFileMB = flag.Int64("large", 2, "the megabytes of its largest file; the full test is 200")
)

func saveLargeExport(t *testing.T) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "Club.zip"))
	must(t, err)
	packed, noise := zip.NewWriter(file), rand.NewChaCha8([32]byte{})
	add := func(name string, content io.Reader) {
		entry, err := packed.CreateHeader(&zip.FileHeader{Name: name})
		must(t, err)
		_, err = io.Copy(entry, content)
		must(t, err)
	}
	var text bytes.Buffer
	for i := range *fileCount {
		size := int64(2000)
		if i == *fileCount/4 {
			size = *largeFileMB << 20
		}
		add(fmt.Sprint(i, ".pdf"), io.LimitReader(noise, size))
		fmt.Fprintf(&text, "%s - Eva: %d.pdf (file attached)\n", time.Date(2024, 3, 14, 0, i, 0, 0, time.UTC).Format("02/01/2006, 15:04"), i)
	}
	add("chat.txt", &text)
	must(t, packed.Close())
	must(t, file.Close())
	return file.Name()
}

func TestFilesStayWholeThroughKills(t *testing.T) {
	binary, export, into := testbinary.Path(t), saveLargeExport(t), newArchive(t)
	start := func() *exec.Cmd {
		command := exec.CommandContext(t.Context(), binary, "archive", "import", export)
		command.Env = append(os.Environ(), "WA_MCP_ARCHIVE_DIR="+into.Dir(), "WA_MCP_STATE_DIR="+t.TempDir())
		must(t, command.Start())
		return command
	}
	list := func() []string {
		digests, err := into.Files.List()
		must(t, err)
		return digests
	}
	// check returns how many messages have their file.
	check := func() (kept int) {
		whole := map[string]bool{}
		for _, digest := range list() {
			intact, err := into.Files.Intact(digest)
			must(t, err)
			equal(t, true, intact)
			whole[digest] = true
		}
		if _, err := into.Groups.Get("club"); err != nil {
			return 0
		}
		for r, err := range into.Read("club", archive.Period{}) {
			must(t, err)
			equal(t, true, whole[r.File.SHA256])
			kept++
		}
		return kept
	}
	for quarter := 1; quarter <= 3; quarter++ { // The first kill comes at the large file.
		command, deadline := start(), time.Now().Add(5*time.Minute)
		for len(list()) < *fileCount*quarter/4 && time.Now().Before(deadline) {
			time.Sleep(time.Duration(*fileCount) * 10 * time.Microsecond)
		}
		must(t, command.Process.Kill())
		t.Log(command.Wait(), "with messages:", check())
	}
	command := start()
	must(t, command.Wait())
	equal(t, *fileCount, check())
	leftovers, err := os.ReadDir(into.Path(".files", ".incoming"))
	must(t, err)
	equal(t, 0, len(leftovers))
	// The figure includes this process's memory from before the exec, so only the full test judges it.
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	if t.Log("peak MB:", peak); *largeFileMB >= 200 && peak >= 100 {
		t.Error("the import took too much memory")
	}
}
