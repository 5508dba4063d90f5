package outbox

import (
	"log/slog"
	"sync"
	"time"
)

// answerTime is how long a process needs, at most, to write out a result, and a cancellation to cross it.
const answerTime = time.Second

// answers has the sends without a key whose results are on their way to the
// caller. Should the process die first, the caller's repeat must find them.
type answers struct {
	mutex   sync.Mutex
	pending []answer
	timer   *time.Timer
}

type answer struct {
	subject   Subject
	at        time.Time
	cancelled func() bool
}

// Answering says that a confirmed send without a key is about to be reported. A call
// with the same text that arrives later is a new message, unless this one gets cancelled.
func (o *Outbox) Answering(subject Subject, cancelled func() bool) {
	o.answers.mutex.Lock()
	defer o.answers.mutex.Unlock()
	o.answers.pending = append(o.answers.pending, answer{subject, time.Now(), cancelled})
	if o.answers.timer != nil {
		o.answers.timer.Stop()
	}
	o.answers.timer = time.AfterFunc(answerTime, o.Answered)
}

// Answered records those answers now. The messages have gone, so a failure is only logged.
func (o *Outbox) Answered() {
	o.answers.mutex.Lock()
	defer o.answers.mutex.Unlock()
	if len(o.answers.pending) == 0 {
		return
	}
	o.answers.timer.Stop()
	err := update(o.attemptsPath(), func(all []Attempt) []Attempt {
		for _, given := range o.answers.pending {
			for i, a := range all {
				if a.Is(given.subject) && a.Receipt != nil && a.AnsweredAt.IsZero() && !given.cancelled() {
					all[i].AnsweredAt = given.at
				}
			}
		}
		return all
	})
	if err != nil {
		slog.Error("could not record a send's answer; its text counts as a repeat for an hour", "error", err)
	}
	o.answers.pending = nil
}
