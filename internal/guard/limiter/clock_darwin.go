package limiter

import (
	"time"

	"golang.org/x/sys/unix"
)

func sinceBoot() (boot string, uptime time.Duration, err error) {
	if boot, err = unix.Sysctl("kern.bootsessionuuid"); err != nil {
		return "", 0, err
	}
	var now unix.Timespec
	err = unix.ClockGettime(unix.CLOCK_MONOTONIC_RAW, &now)
	return boot, time.Duration(now.Nano()), err
}
