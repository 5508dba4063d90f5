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

// ownProcess is one of this user's processes.
type ownProcess struct {
	pid, parent int32
	executable  string
	// commandLine is one string, because Chromium rewrites its arguments into one.
	commandLine string
}

// listOwnProcesses leaves out a process that cannot be read, so such a process is never ended.
func listOwnProcesses(ctx context.Context) ([]ownProcess, error) {
	pids, err := process.PidsWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("list processes: %w", err)
	}
	var own []ownProcess
	for _, pid := range pids {
		candidate := &process.Process{Pid: pid}
		if !isOwn(candidate) {
			continue
		}
		executable, executableErr := executableOf(candidate)
		arguments, argumentsErr := candidate.CmdlineSlice()
		parent, parentErr := candidate.Ppid()
		if executableErr == nil && argumentsErr == nil && parentErr == nil {
			own = append(own, ownProcess{pid, parent, executable, strings.Join(arguments, " ")})
		}
	}
	return own, nil
}

// executableOf also gives the path of a program that was replaced by an upgrade while it ran.
func executableOf(candidate *process.Process) (string, error) {
	path, err := candidate.Exe()
	return strings.TrimSuffix(path, " (deleted)"), err
}

func (r ownProcess) isHelper() bool { return strings.Contains(r.commandLine, " --type=") }

func (r ownProcess) hasPort(port int) bool {
	return strings.Contains(r.commandLine+" ", " "+portFlag+strconv.Itoa(port)+" ")
}

// isElectronApp reports whether r is the main process of an Electron app.
func (r ownProcess) isElectronApp() bool { return !r.isHelper() && hasElectronLayout(r.executable) }

// hasFileOpenIn finds the profile of an Electron app that does not name it on its command line.
func (r ownProcess) hasFileOpenIn(dir string) bool {
	dir, dirErr := filepath.EvalSymlinks(dir)
	files, filesErr := (&process.Process{Pid: r.pid}).OpenFiles()
	return dirErr == nil && filesErr == nil && slices.ContainsFunc(files, func(file process.OpenFilesStat) bool {
		return strings.HasPrefix(file.Path, dir+string(filepath.Separator))
	})
}

// usesProfile reports whether r runs on a profile. "" stands for its usual one.
func (r ownProcess) usesProfile(profile string) bool {
	if profile == "" {
		return !strings.Contains(r.commandLine, "-user-data-dir")
	}
	_, rest, found := strings.Cut(r.commandLine, " "+profileFlag)
	if !found {
		return r.isElectronApp() && r.hasFileOpenIn(profile)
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

// profileOwner returns the id of the process that has the profile open, or 0.
// Chromium records it in a lock, but the Electron app takes none.
func profileOwner(own []ownProcess, profile string) int32 {
	if i := slices.IndexFunc(own, func(r ownProcess) bool { return profile != "" && r.isElectronApp() && r.usesProfile(profile) }); i >= 0 {
		return own[i].pid
	}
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
// wrapper script, the executable is that of the profile's owner.
func (p Program) instances(own []ownProcess, owner int32) []ownProcess {
	return slices.DeleteFunc(slices.Clone(own), func(r ownProcess) bool {
		same := r.executable == p.executable || p.wrapper && r.pid == owner
		return !same || r.isHelper() || !r.usesProfile(p.Profile)
	})
}

// helpers returns the descendants of mains that run the same executable. What
// the app opened for the user, such as a browser or a viewer, is not among them.
func helpers(own, mains []ownProcess) []ownProcess {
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
