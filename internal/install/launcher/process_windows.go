package launcher

import (
	"os/user"
	"syscall"

	"github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sys/windows"
)

func isOwn(candidate *process.Process) bool {
	owner, ownerErr := candidate.Username()
	current, currentErr := user.Current()
	return ownerErr == nil && currentErr == nil && owner == current.Username
}

// detached lets the window outlive the terminal.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS}
}
