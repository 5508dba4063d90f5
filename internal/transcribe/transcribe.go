// Package transcribe turns speech into text through an OpenAI-compatible endpoint.
package transcribe

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const (
	// MaxBytes is OpenAI's limit, and over three hours of a voice note.
	MaxBytes         = 25_000_000
	maxResponseBytes = 1 << 20
	path             = "/audio/transcriptions"
)

var (
	// ErrUnfit is a file that was not sent, and never will be.
	ErrUnfit = errors.New("the file cannot be transcribed")
	// ErrUnavailable is a fault of the endpoint or its settings, which any other file would meet too.
	ErrUnavailable = errors.New("the transcription endpoint is not available")
)

// OpenAI goes by a file's name, and takes Ogg Opus as .ogg but not as .opus.
var extensions = map[string]string{
	"audio/ogg": "ogg", "audio/mpeg": "mp3", "audio/mp4": "m4a", "audio/x-m4a": "m4a", "audio/wav": "wav", "audio/flac": "flac",
	"audio/aac": "aac", "audio/amr": "amr", "video/mp4": "mp4", "video/webm": "webm",
}

// File returns the words in a sound, which may be none. Neither its name nor its sender is sent.
func File(ctx context.Context, endpoint config.Transcribe, file string) (string, error) {
	request, err := newRequest(endpoint, file)
	if err != nil {
		return "", err
	}
	limited, cancel := context.WithTimeout(ctx, endpoint.Timeout.Duration())
	defer cancel()
	status, body, err := send(request.WithContext(limited))
	switch {
	case err == nil:
		return readReply(status, body, endpoint.Key)
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case limited.Err() != nil:
		return "", fmt.Errorf("the endpoint gave no transcript within %s; see WA_MCP_TRANSCRIBE_TIMEOUT_MS", endpoint.Timeout.Duration())
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // The address may have a secret in its query.
	}
	return "", fmt.Errorf("%w; start it, or check WA_MCP_TRANSCRIBE_URL: %w", ErrUnavailable, err)
}

func readSound(file string) (sound []byte, mediaType string, _ error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, "", err
	}
	if info.Size() > MaxBytes {
		return nil, "", fmt.Errorf("%w: it has %d bytes, and the limit is %d", ErrUnfit, info.Size(), MaxBytes)
	}
	if sound, err = os.ReadFile(file); err != nil {
		return nil, "", err
	}
	if mediaType = mimetype.Detect(sound).String(); extensions[mediaType] == "" {
		return nil, "", fmt.Errorf("%w: it is %s, not a sound", ErrUnfit, mediaType)
	}
	return sound, mediaType, nil
}

func newRequest(endpoint config.Transcribe, file string) (*http.Request, error) {
	sound, mediaType, err := readSound(file)
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreatePart(textproto.MIMEHeader{
		"Content-Disposition": {multipart.FileContentDisposition("file", "audio."+extensions[mediaType])}, "Content-Type": {mediaType},
	})
	if err != nil {
		return nil, err
	}
	_, err = part.Write(sound)
	if endpoint.Language != "" {
		err = errors.Join(err, form.WriteField("language", endpoint.Language))
	}
	if err = errors.Join(err, form.WriteField("model", endpoint.Model), form.WriteField("response_format", "json"), form.Close()); err != nil {
		return nil, err
	}
	request, err := http.NewRequest(http.MethodPost, endpoint.URL, &body)
	if err != nil {
		return nil, err
	}
	// The user may give the base address or the whole one.
	request.URL.Path = strings.TrimSuffix(strings.TrimRight(request.URL.Path, "/"), path) + path
	request.Header.Set("Content-Type", form.FormDataContentType())
	if endpoint.Key != "" {
		request.Header.Set("Authorization", "Bearer "+endpoint.Key)
	}
	return request, nil
}

func send(request *http.Request) (status int, body []byte, _ error) {
	// A redirect would carry the sound to an address that the user did not choose.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	body, err = io.ReadAll(io.LimitReader(response.Body, maxResponseBytes))
	return response.StatusCode, body, errors.Join(err, response.Body.Close())
}

// aboutTheFile are the statuses with which endpoints refuse one file. whisper.cpp answers 500 to a damaged one.
var aboutTheFile = []int{
	http.StatusOK, http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType,
	http.StatusUnprocessableEntity, http.StatusInternalServerError,
}

func readReply(status int, body []byte, key string) (string, error) {
	var reply struct{ Text *string }
	if json.Unmarshal(body, &reply) == nil && reply.Text != nil && status == http.StatusOK {
		// whisper.cpp breaks the line after each segment, and writes a marker for silence.
		return strings.Join(strings.Fields(strings.ReplaceAll(*reply.Text, "[BLANK_AUDIO]", "")), " "), nil
	}
	said := strings.Join(strings.Fields(string(body)), " ")
	if key != "" {
		said = strings.ReplaceAll(said, key, "…")
	}
	err := fmt.Errorf("the endpoint answered %d without a transcript: %.200s", status, said)
	switch {
	case strings.Contains(said, "failed to read audio data"):
		return "", fmt.Errorf("%w; start whisper.cpp with --convert, which it needs for Ogg Opus: %w", ErrUnavailable, err)
	case !slices.Contains(aboutTheFile, status):
		return "", fmt.Errorf("%w; check WA_MCP_TRANSCRIBE_URL, _MODEL and _KEY: %w", ErrUnavailable, err)
	}
	return "", err
}
