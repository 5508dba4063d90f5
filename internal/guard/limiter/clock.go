package limiter

import "time"

// timestamp is a moment as every process of the machine sees it.
type timestamp struct {
	// Boot differs after each restart of the machine.
	Boot string `json:"boot"`
	// Uptime counts sleep too, and cannot be set.
	Uptime time.Duration `json:"uptimeNs"`
	Wall   time.Time     `json:"wall"`
}

func readClock() (timestamp, error) {
	boot, uptime, err := sinceBoot()
	return timestamp{Boot: boot, Uptime: uptime, Wall: time.Now().UTC()}, err
}

func (r timestamp) sameBoot(earlier timestamp) bool {
	return r.Boot == earlier.Boot && r.Uptime >= earlier.Uptime
}

// since uses the wall clock only across a reboot, because nothing else knows how long
// the machine was off. At least the uptime has passed, even if that clock was set back.
func (r timestamp) since(earlier timestamp) time.Duration {
	if r.sameBoot(earlier) {
		return r.Uptime - earlier.Uptime
	}
	return max(r.Uptime, r.Wall.Sub(earlier.Wall))
}
