package tools

import (
	"context"
	"errors"
	"os"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/transcribe"
)

type transcript struct {
	Text   string `json:"text"`
	Model  string `json:"model"`
	Notice string `json:"notice"`
}

func (t windowTools) transcribeAudio() Tool {
	type arguments struct {
		chatArguments
		MessageID string
	}
	return Tool{
		Name: "transcribe_audio", Title: "Transcribe a voice note", Effect: Opens,
		Description: "Use it for the words of a voice note, through the user's transcription service. It can mishear names and numbers.",
		Schema:      takes(inChat(messageID())...),
		run: handle(func(ctx context.Context, a arguments) (_ any, err error) {
			endpoint := t.settings.Transcribe
			if endpoint.URL == "" {
				return nil, failure.New(failure.NotAllowed, "Transcription is off. Ask the user to set WA_MCP_TRANSCRIBE_URL, as docs/transcription.md describes.")
			}
			dir, err := os.MkdirTemp("", "whatsapp-mcp-voice-")
			if err != nil {
				return nil, err
			}
			defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
			saved, err := t.client.Download(ctx, a.address(), a.MessageID, 0, dir)
			if err != nil {
				return nil, err
			}
			progress.Report(ctx, "Transcribing", 0, 0)
			text, err := transcribe.File(ctx, endpoint, saved.Path)
			switch {
			case errors.Is(err, transcribe.ErrUnfit):
				return nil, failure.New(failure.MediaUnsupported, "Nothing was sent: %w.", err)
			case err != nil && ctx.Err() == nil:
				return nil, failure.New(failure.TranscriptionFailed, "No transcript: %w", err)
			}
			return transcript{text, endpoint.Model, untrusted}, err
		}),
	}
}
