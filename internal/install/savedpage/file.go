package savedpage

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"os"
	"regexp"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxBytes is far above a page with its styles and pictures inlined.
const maxBytes = 64 << 20

// ReadFile returns the HTML of a saved page: HTML or MHTML, whole or a part.
func ReadFile(path string) (html string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	content, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return "", err
	}
	if html, err = decode(content); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return html, nil
}

func decode(content []byte) (string, error) {
	if len(content) > maxBytes {
		return "", fmt.Errorf("the file is over the limit of %d MB", maxBytes>>20)
	}
	var err error
	// The first header of what Chrome saves as "Webpage, single file".
	if regexp.MustCompile(`^(From|MIME-Version): `).Match(content) {
		if content, err = mainDocument(content); err != nil {
			return "", fmt.Errorf("read it as MHTML: %w", err)
		}
	}
	if content, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), content); err != nil {
		return "", fmt.Errorf("the file is not UTF-8 text; save the page again from the browser: %w", err)
	}
	if !regexp.MustCompile(`<[a-zA-Z]`).Match(content) {
		return "", errors.New("the file holds no HTML")
	}
	return string(content), nil
}

func mainDocument(archive []byte) ([]byte, error) {
	message, err := mail.ReadMessage(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if err != nil {
		return nil, err
	}
	first, err := multipart.NewReader(message.Body, parameters["boundary"]).NextPart()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(first)
}
