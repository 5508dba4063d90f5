// Package transcriber adds transcripts to the voice notes that the archive keeps. The day files are its
// only list of work, so nothing is lost when it stops, and it holds no lock of a writer's while it waits.
package transcriber

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/transcribe"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

const (
	job = "transcripts"
	// lookEvery is the pause of Run when nothing waits.
	lookEvery = 20 * time.Second
	// roundLength keeps a new note from waiting behind years of imported ones.
	roundLength = 20
	// The pause after a failure doubles up to these.
	longestEndpointPause = 10 * time.Minute
	longestNotePause     = 24 * time.Hour
)

// Transcriber is not safe for concurrent use. Those of several processes take turns.
type Transcriber struct {
	archive  *archive.Archive
	writer   *archive.Writer
	endpoint config.Transcribe
	policy   access.Policy
	// retries is by the file's digest.
	retries map[string]retry
}

type retry struct {
	due   time.Time
	pause time.Duration
}

// New returns a transcriber that sends nothing of a chat that the policy or Chat Lock hides.
func New(source *archive.Archive, endpoint config.Transcribe, policy access.Policy) *Transcriber {
	return &Transcriber{archive: source, writer: source.NewWriter(), endpoint: endpoint, policy: policy, retries: map[string]retry{}}
}

// Report counts what became of the notes that were due.
type Report struct {
	Transcribed int `json:"transcribed"`
	// Failed notes are tried again later.
	Failed int `json:"failed"`
	// Skipped notes are too large, or their file is gone or is no sound.
	Skipped int `json:"skipped"`
}

// Run transcribes notes as they come, until the context ends. It only logs failures.
func (t *Transcriber) Run(ctx context.Context) {
	for pause := time.Duration(0); wait.Pause(ctx, pause) == nil; {
		report, err := t.Round(ctx, roundLength)
		switch {
		case err != nil && ctx.Err() == nil:
			pause = min(2*max(pause, lookEvery), longestEndpointPause)
			slog.Warn("voice notes are not being transcribed", "error", err, "retryIn", pause)
		case report == Report{}:
			pause = lookEvery
		default:
			pause = 0
		}
	}
}

// Round transcribes at most limit of the notes that are due, newest first. It ends with an
// error when the endpoint or the archive is at fault, and goes on when one note is.
func (t *Transcriber) Round(ctx context.Context, limit int) (report Report, err error) {
	unlock, err := t.archive.LockJob(ctx, job)
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	notes, err := t.dueNotes(ctx, limit)
	if err != nil {
		return report, err
	}
	heard := map[string]string{} // A forwarded note is sent once.
	for i, next := range notes {
		progress.Report(ctx, "Transcribing voice notes", int64(i), int64(len(notes)))
		text, known := heard[next.digest]
		if !known {
			text, err = t.listen(ctx, next.digest)
		}
		if err == nil {
			heard[next.digest] = text
			if err = t.store(ctx, next, text); err != nil && !errors.Is(err, archive.ErrNoGroup) && !errors.Is(err, archive.ErrNoMessage) {
				return report, err
			}
		}
		switch {
		case err == nil:
			report.Transcribed++
			delete(t.retries, next.digest)
		case ctx.Err() != nil || errors.Is(err, transcribe.ErrUnavailable):
			return report, err
		case errors.Is(err, transcribe.ErrUnfit) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, archive.ErrNoGroup):
			report.Skipped++
			t.postpone(next, longestNotePause, err)
		default:
			report.Failed++
			t.postpone(next, max(2*t.retries[next.digest].pause, time.Minute), err)
		}
		err = nil
	}
	return report, nil
}

func (t *Transcriber) listen(ctx context.Context, digest string) (string, error) {
	path, err := t.archive.Files.Path(digest)
	if err != nil {
		return "", err
	}
	return transcribe.File(ctx, t.endpoint, path)
}

func (t *Transcriber) store(ctx context.Context, n note, text string) error {
	result, err := t.writer.Amend(ctx, n.slug, archive.Amendment{ID: n.id, TS: n.ts, Transcript: &archive.Transcript{Text: text, Model: t.endpoint.Model}})
	if err == nil && result.Revised == 0 { // Counted as done, the note would be sent again at once, and for ever.
		return archive.ErrNoMessage
	}
	return err
}

func (t *Transcriber) postpone(n note, pause time.Duration, cause error) {
	pause = min(pause, longestNotePause)
	t.retries[n.digest] = retry{t.archive.Now().Add(pause), pause}
	slog.Warn("a voice note was not transcribed", "folder", n.slug, "sent", t.archive.Time(n.ts), "error", cause)
}
