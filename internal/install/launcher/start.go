package launcher

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const maxQuotedLog = 2000

// start runs the command detached from this process. The channel reports only a
// failed exit, because a wrapper may exit cleanly and leave the program running.
func start(command []string, profile, logPath string) (<-chan error, error) {
	if profile != "" {
		if err := os.MkdirAll(profile, 0o700); err != nil {
			return nil, err
		}
	}
	log, err := os.OpenFile(logPath, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = detached()
	// Editors built on Electron leave this set, and it turns the app into plain Node.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "ELECTRON_RUN_AS_NODE=") })
	if err := errors.Join(cmd.Start(), log.Close()); err != nil {
		return nil, err
	}
	failed := make(chan error, 1)
	go func() {
		if exit := cmd.Wait(); exit != nil {
			output, err := os.ReadFile(logPath)
			output = output[max(0, len(output)-maxQuotedLog):]
			failed <- errors.Join(fmt.Errorf("%s ended before it opened the CDP port (%w). The end of %s:\n%s", command[0], exit, logPath, output), err)
		}
	}()
	return failed, nil
}
