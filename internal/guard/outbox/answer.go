package outbox

import (
	"log/slog"
	"slices"
	"sync"
	"time"
)

// answerTime is how long a process needs, at most, to write out a result.
const answerTime = time.Second

// answers has the sends without a key whose results are on their way to the
// caller. Should the process die first, the caller's repeat must find them.
type answers struct {
	mutex   sync.Mutex
	digests []string
	timer   *time.Timer
}

// Answering says that a confirmed send without a key is about to be reported.
// Soon after, the same text is a new message.
func (o *Outbox) Answering(digest string) {
	o.answers.mutex.Lock()
	defer o.answers.mutex.Unlock()
	o.answers.digests = append(o.answers.digests, digest)
	if o.answers.timer != nil {
		o.answers.timer.Stop()
	}
	o.answers.timer = time.AfterFunc(answerTime, o.Answered)
}

// Answered forgets those sends now. The messages have gone, so a failure is only logged.
func (o *Outbox) Answered() {
	o.answers.mutex.Lock()
	defer o.answers.mutex.Unlock()
	if len(o.answers.digests) == 0 {
		return
	}
	o.answers.timer.Stop()
	err := update(o.attemptsPath(), func(all []Attempt) []Attempt {
		return slices.DeleteFunc(all, func(a Attempt) bool {
			return a.Key == "" && a.Receipt != nil && slices.Contains(o.answers.digests, a.Digest)
		})
	})
	if err != nil {
		slog.Error("could not forget a finished send; its text counts as a repeat for an hour", "error", err)
	}
	o.answers.digests = nil
}
