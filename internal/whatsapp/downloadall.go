package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/mediafile"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

const (
	listingPage = 500
	// maxSilences is how many files in a row may fail to come before the phone is taken for offline and no longer asked.
	maxSilences = 3
)

// FileChoice says which files of a chat to save.
type FileChoice struct {
	// Since and Until may be zero. Until is not included.
	Since, Until time.Time
	Kinds        config.FileKinds
	// MessageID, if set, chooses that message's file, or all of its album.
	MessageID string
	// Dir returns the folder for a chat of this name.
	Dir func(chat string) string
}

// FileState is what became of one file.
type FileState string

// The states. Only after FileFailed can another run do better.
const (
	FileSaved       FileState = "saved"
	FileThere       FileState = "already-there"
	FileExpired     FileState = "expired"
	FileUnavailable FileState = "unavailable"
	FileFailed      FileState = "failed"
)

// FileOutcome is one message's part of a Downloads.
type FileOutcome struct {
	MessageID string    `json:"messageId"`
	TS        int64     `json:"ts,omitempty"`
	Type      string    `json:"type"`
	State     FileState `json:"state"`
	Path      string    `json:"path,omitempty"`
	Reason    string    `json:"reason,omitempty"`
}

// Downloads is a run of DownloadAll, as far as it came.
type Downloads struct {
	Chat string `json:"chat"`
	Dir  string `json:"dir"`
	// MoreOnPhone is set when the period begins before this device's history, and the phone has more.
	MoreOnPhone bool          `json:"moreOnPhone,omitempty"`
	Files       []FileOutcome `json:"files"`
}

// DownloadAll saves a chat's files, oldest first, and opens no chat. A file whose bytes
// are in the folder already, under any name, is not fetched. After an error the result still lists what was done.
func (c *Client) DownloadAll(ctx context.Context, address Address, choice FileChoice) (Downloads, error) {
	const instead = "`whatsapp-mcp call download_media` still saves one file at a time, and marks the chat read."
	return lookOnly(ctx, c, address, instead, func(v *view) (Downloads, error) {
		result := Downloads{Chat: v.chat.Name, Dir: choice.Dir(v.chat.Name), Files: []FileOutcome{}}
		messages, moreOnPhone, err := v.chooseFiles(ctx, choice)
		if result.MoreOnPhone = moreOnPhone; err != nil {
			return result, err
		}
		folder, err := mediafile.OpenFolder(result.Dir)
		if err != nil {
			return result, err
		}
		saver := &fileSaver{view: v, folder: folder}
		// One bar counts the files, so the reports about each are dropped.
		quiet := progress.Listen(ctx, func(progress.Update) {})
		for i, message := range messages {
			progress.Report(ctx, "Saving files", int64(i), int64(len(messages)))
			outcome, err := saver.save(quiet, message)
			if err != nil {
				return result, err
			}
			result.Files = append(result.Files, outcome)
		}
		return result, nil
	})
}

func (v *view) chooseFiles(ctx context.Context, choice FileChoice) (chosen []*store.Message, moreOnPhone bool, _ error) {
	if choice.MessageID != "" {
		message, album, err := v.findWithAlbum(ctx, choice.MessageID)
		if err != nil || album != nil {
			return album, false, err
		}
		return []*store.Message{message}, false, checkHasFile(history.TypeOf(message), 0, 0)
	}
	scanned := 0
	isOlder := func(message store.Message) bool { return message.TS < choice.Since.Unix() }
	for _, pageID := range v.chat.PageIDs {
		for pager, reached := store.NewPager(v.page, pageID, store.Position{}), false; !pager.Done(); {
			progress.Report(ctx, "Looking for files", int64(scanned), 0)
			messages, err := pager.Next(ctx, listingPage)
			if err != nil {
				return nil, false, err
			}
			scanned, reached = scanned+len(messages), reached || slices.ContainsFunc(messages, isOlder)
			moreOnPhone = moreOnPhone || pager.Done() && pager.MoreOnPhone() && !reached
			// The database keeps the order of arrival, so one old message does not prove that the period is over.
			recent := slices.DeleteFunc(messages, isOlder)
			if reached && len(recent) == 0 {
				break
			}
			for _, message := range recent {
				if choice.Kinds.Include(message.Media, message.Voice) && (choice.Until.IsZero() || message.TS < choice.Until.Unix()) {
					chosen = append(chosen, &message)
				}
			}
		}
	}
	slices.Reverse(chosen)
	slices.SortStableFunc(chosen, func(a, b *store.Message) int { return cmp.Compare(a.TS, b.TS) })
	return chosen, moreOnPhone, nil
}

type fileSaver struct {
	view     *view
	folder   *mediafile.Folder
	silences int
}

// save returns an error only when the next file would fare no better.
func (s *fileSaver) save(ctx context.Context, message *store.Message) (_ FileOutcome, err error) {
	outcome, stated := FileOutcome{MessageID: message.ID, TS: message.TS, Type: message.Media, State: FileThere}, cmp.Or(message.Attachment, &store.Attachment{})
	if outcome.Path, err = s.folder.Find(stated.SHA256, stated.Size); outcome.Path != "" || err != nil {
		return outcome, err
	}
	sent := time.Unix(message.TS, 0)
	request := store.FileRequest{Key: message.Key, MaxBytes: MaxDownloadBytes, AskPhone: s.silences < maxSilences, Wait: store.TimeFor(stated.Size)}
	file, err := s.view.saveFile(ctx, message, request, s.folder.Dir, sent.Format(time.DateOnly)+"-"+message.Media+"-"+message.ID)
	switch key := failure.KeyOf(err); {
	case err == nil:
		s.folder.Add(stated.SHA256, file.Path)
		outcome.State, outcome.Path = FileSaved, file.Path
		if request.AskPhone {
			s.silences = 0
		}
		return outcome, os.Chtimes(file.Path, time.Time{}, sent)
	case errors.Is(err, store.ErrExpired) && request.AskPhone:
		outcome.State = FileExpired
	case errors.Is(err, store.ErrExpired):
		outcome.State, outcome.Reason = FileFailed, "the server no longer has it, and the phone does not answer"
	case key == failure.MediaNotLoaded:
		if errors.Is(err, wait.ErrTimeout) {
			store.ReleaseFile(ctx, s.view.page, message.Key)
		}
		s.silences++
		outcome.State, outcome.Reason = FileFailed, errors.Unwrap(err).Error()
	case key != "":
		outcome.State, outcome.Reason = FileUnavailable, errors.Unwrap(err).Error()
	default:
		return outcome, err
	}
	return outcome, nil
}
