package limiter

import "time"

// reading is a moment as every process of the machine sees it.
type reading struct {
	// Boot differs after each restart of the machine.
	Boot string `json:"boot"`
	// Uptime counts sleep too, and cannot be set.
	Uptime time.Duration `json:"uptimeNs"`
	Wall   time.Time     `json:"wall"`
}

func readClock() (reading, error) {
	boot, uptime, err := sinceBoot()
	return reading{Boot: boot, Uptime: uptime, Wall: time.Now().UTC()}, err
}

func (r reading) sameBoot(earlier reading) bool {
	return r.Boot == earlier.Boot && r.Uptime >= earlier.Uptime
}

// since ignores the wall clock, except across a reboot: nothing else knows how
// long the machine was off. The uptime has passed even if that clock went back.
func (r reading) since(earlier reading) time.Duration {
	if r.sameBoot(earlier) {
		return r.Uptime - earlier.Uptime
	}
	return max(r.Uptime, r.Wall.Sub(earlier.Wall))
}
