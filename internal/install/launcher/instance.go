package launcher

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/shirou/gopsutil/v4/process"
)

// running is one of this user's processes.
type running struct {
	pid, parent int32
	executable  string
	// commandLine is one string, because Chromium rewrites its arguments into one.
	commandLine string
}

// ownProcesses leaves out what ends or cannot be read meanwhile: what is not known is never ended.
func ownProcesses(ctx context.Context) ([]running, error) {
	pids, err := process.PidsWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("list processes: %w", err)
	}
	var own []running
	for _, pid := range pids {
		candidate := &process.Process{Pid: pid}
		if !isOwn(candidate) {
			continue
		}
		executable, executableErr := executableOf(candidate)
		arguments, argumentsErr := candidate.CmdlineSlice()
		parent, parentErr := candidate.Ppid()
		if executableErr == nil && argumentsErr == nil && parentErr == nil {
			own = append(own, running{pid, parent, executable, strings.Join(arguments, " ")})
		}
	}
	return own, nil
}

// executableOf also knows a program that was upgraded while it ran.
func executableOf(candidate *process.Process) (string, error) {
	path, err := candidate.Exe()
	return strings.TrimSuffix(path, " (deleted)"), err
}

func (r running) isHelper() bool { return strings.Contains(r.commandLine, " --type=") }

func (r running) hasPort(port int) bool {
	return strings.Contains(r.commandLine+" ", " "+portFlag+strconv.Itoa(port)+" ")
}

// usesProfile takes "" for the program's usual profile.
func (r running) usesProfile(profile string) bool {
	if profile == "" {
		return !strings.Contains(r.commandLine, "-user-data-dir")
	}
	_, rest, found := strings.Cut(r.commandLine, " "+profileFlag)
	if !found {
		return false
	}
	// The path may hold spaces, so it ends at the next flag or link.
	words := strings.Split(rest, " ")
	end := slices.IndexFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "--") || strings.Contains(word, "://") || strings.HasPrefix(word, "about:")
	})
	if end >= 0 {
		words = words[:end]
	}
	named, namedErr := os.Stat(strings.TrimSpace(strings.Join(words, " ")))
	wanted, wantedErr := os.Stat(profile)
	return namedErr == nil && wantedErr == nil && os.SameFile(named, wanted)
}

// lockHolder is the process that Chromium has recorded as the profile's owner, or 0.
func lockHolder(profile string) int32 {
	target, err := os.Readlink(filepath.Join(profile, "SingletonLock"))
	if profile == "" || err != nil {
		return 0
	}
	pid, err := strconv.ParseInt(target[strings.LastIndex(target, "-")+1:], 10, 32)
	if err != nil {
		return 0
	}
	return int32(pid)
}

// instances returns the main processes of the program on its profile. Behind a
// wrapper script, the executable is that of the profile's lock holder.
func (p Program) instances(own []running, holder int32) []running {
	return slices.DeleteFunc(slices.Clone(own), func(r running) bool {
		same := r.executable == p.executable || p.wrapper && r.pid == holder
		return !same || r.isHelper() || !r.usesProfile(p.Profile)
	})
}

// helpers returns the descendants of mains that run the same executable. What
// the app opened for the user, such as a browser or a viewer, is not among them.
func helpers(own, mains []running) []running {
	family := slices.Clone(mains)
	for i := 0; i < len(family); i++ {
		for _, r := range own {
			if r.parent == family[i].pid && r.executable == family[i].executable && r.isHelper() && !slices.Contains(family, r) {
				family = append(family, r)
			}
		}
	}
	return family[len(mains):]
}
