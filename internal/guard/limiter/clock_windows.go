package limiter

import (
	"errors"
	"strconv"
	"time"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

const bootCounterKey = `SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management\PrefetchParameters`

func sinceBoot() (boot string, uptime time.Duration, err error) {
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, bootCounterKey, registry.QUERY_VALUE)
	if err != nil {
		return "", 0, err
	}
	count, _, err := key.GetIntegerValue("BootId")
	return strconv.FormatUint(count, 10), windows.DurationSinceBoot(), errors.Join(err, key.Close())
}
