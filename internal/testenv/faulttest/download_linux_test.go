package faulttest

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

func TestALargeFileStreamsToDisk(t *testing.T) {
	t.Parallel()
	file := &standin.File{Name: "copia.zip", Seed: 1, Size: 128 << 20}
	r := newRig(t, standin.Scenario{Chats: []standin.Chat{{
		Name: "Ana", Messages: []standin.Message{{ID: "BIG", Kind: standin.KindDocument, File: file}},
	}}}, unlimited, "WAIT_MEDIA_MS=300000")
	messages, err := r.window.Messages(t.Context(), "Ana")
	r.check(err)

	// A server, because a process that has ended reports the peak of its parent too.
	c := r.newCaller("a", true)
	c.wire.port = r.window.Port()
	saved := c.call("download_media", arguments{Chat: "Ana", MessageID: messages[0].DataID}, nil)
	if !saved.OK {
		t.Fatal(saved.Message)
	}

	got, err := standin.File{Path: saved.Path}.SHA256()
	r.check(err)
	want, err := file.SHA256()
	r.check(err)
	if got != want {
		t.Error("the bytes differ")
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.process.Load().Pid))
	r.check(err)
	peakKB, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(status)[1]))
	r.check(err)
	t.Logf("peak RSS: %d kB", peakKB)
	if peakKB >= 100_000 {
		t.Error("that is 100 MB or more")
	}
}
