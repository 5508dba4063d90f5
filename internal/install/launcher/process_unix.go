//go:build unix

package launcher

import (
	"os"
	"syscall"

	"github.com/shirou/gopsutil/v4/process"
)

func isOwn(candidate *process.Process) bool {
	ids, err := candidate.Uids()
	return err == nil && len(ids) > 0 && int(ids[0]) == os.Getuid()
}

// detached lets the window outlive the terminal.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
