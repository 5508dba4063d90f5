package archive

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const childDir = "ARCHIVE_TEST_DIR"

// asChild returns the archive when this process is a test's child, else nil.
func asChild() *Archive {
	if dir := os.Getenv(childDir); dir != "" {
		return Open(Options{Dir: dir, Zone: time.UTC})
	}
	return nil
}

// child runs the calling test again in another process.
func child(t *testing.T, dir string) *exec.Cmd {
	command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), childDir+"="+dir)
	return command
}

func runChild(t *testing.T, dir string) {
	if output, err := child(t, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func tryAppend(t *testing.T, w *Writer, record Record) error {
	_, err := w.Append(t.Context(), Batch{Chat: club, Source: SourceTap, Records: []Record{record}})
	return err
}

func TestAWriteCutShortLeavesTheFileAsItWas(t *testing.T) {
	a := asChild()
	if a == nil {
		runChild(t, t.TempDir())
		return
	}
	w := a.NewWriter()
	offer(t, w, club, SourceTap, said(0, "A", "Eva", "uno"))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1000, Max: limit.Max}))
	long := said(1, "B", "Eva", strings.Repeat("x", 2000))
	mentions(t, tryAppend(t, w, long), "file too large")
	log, err := a.Days.Read("club", noonDay)
	must(t, err)
	equal(t, 0, log.Unreadable)
	equal(t, []string{"uno"}, bodies(log.Records))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	equal(t, Result{Added: 1}, offer(t, w, club, SourceTap, long))
}

func TestAFullDiskIsNamed(t *testing.T) {
	a := newArchive(t)
	w := a.NewWriter()
	offer(t, w, club, SourceTap, said(0, "A", "Eva", "uno"))
	// The writer's first write is then to the device that is always full.
	appendForeign(t, a, "club", noonDay, `{"ts":`)
	must(t, os.Symlink("/dev/full", a.Days.path("club", noonDay, tornSuffix)))
	mentions(t, tryAppend(t, w, said(1, "B", "Eva", "dos")), "disk is full")
	equal(t, []string{"uno"}, bodies(readAll(t, a, "club")))
}

func TestAFolderWithoutWritePermission(t *testing.T) {
	a := asChild()
	if a == nil {
		dir := t.TempDir()
		must(t, os.Chmod(filepath.Dir(dir), 0o755))
		must(t, os.Chmod(dir, 0o777))
		runChild(t, dir)
		return
	}
	if os.Getuid() == 0 { // Modes do not bind root.
		const nobody = 65534
		must(t, syscall.Setuid(nobody))
	}
	w := a.NewWriter()
	offer(t, w, club, SourceTap, said(0, "A", "Eva", "uno"))
	must(t, os.Chmod(a.Path("club"), 0o500))
	nextDay := said(24*3600, "B", "Eva", "dos")
	mentions(t, tryAppend(t, w, nextDay), "no permission to write")
	_, err := a.Days.Rotate(t.Context())
	mentions(t, err, "no permission to write")
	equal(t, []string{"uno"}, bodies(readAll(t, a, "club")))
	must(t, os.Chmod(a.Path("club"), disk.FolderMode))
	equal(t, Result{Added: 1}, offer(t, w, club, SourceTap, nextDay))
}

func TestWritersThatRaceAndAreKilledStoreEachMessageOnce(t *testing.T) {
	const groups, rounds, perBatch = 3, 12, 20
	if a := asChild(); a != nil {
		w := a.NewWriter()
		for round := range rounds {
			for group := range groups {
				var records []Record
				for i := range perBatch {
					records = append(records, said(int64(round*4*3600+i), fmt.Sprint(round, ".", i), "Eva", "ok"))
				}
				offer(t, w, Chat{ID: fmt.Sprint(group), Name: fmt.Sprint("g", group)}, SourceTap, records...)
			}
			fmt.Println("stored")
			rotate(t, a)
		}
		return
	}
	a := newArchive(t)
	var writers sync.WaitGroup
	for writer := range 2 {
		writers.Go(func() {
			for _, killAfter := range []int{1 + writer, 4 + writer, 8 + writer} {
				if err := killAfterLines(child(t, a.Dir()), killAfter); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	runChild(t, a.Dir())
	equal(t, groups, len(slugsByName(t, a)))
	for slug := range slugsByName(t, a) {
		days, err := a.Days.List(slug)
		must(t, err)
		lines := 0
		for _, day := range days {
			packed, plain, err := a.Days.content(slug, day)
			must(t, err)
			lines += strings.Count(string(packed)+string(plain), "\n")
		}
		equal(t, rounds*perBatch, lines)
		equal(t, rounds*perBatch, len(readAll(t, a, slug)))
	}
}

func killAfterLines(command *exec.Cmd, lines int) error {
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return err
	}
	for scanner := bufio.NewScanner(output); lines > 0 && scanner.Scan() && scanner.Text() == "stored"; {
		lines--
	}
	if killErr, waitErr := command.Process.Kill(), command.Wait(); lines > 0 {
		return fmt.Errorf("the writer failed by itself (kill: %w, wait: %w)", killErr, waitErr)
	}
	return nil
}
