package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/samplemedia"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

// caption is that of the picture, and finds it in the archive.
const caption = "mirador"

// receiveFiles has a picture and a voice note arrive while the tap runs, and waits until the archive keeps both.
func (d *demo) receiveFiles(ctx context.Context) error {
	fmt.Println("A picture and a voice note arrive, and the archive keeps their files.")
	for _, message := range []standin.Message{
		{From: "Teo", Kind: standin.KindImage, Text: "Desde el *" + caption + "*", File: &standin.File{MimeType: "image/png", Data: samplemedia.Picture()}},
		{From: "Teo", Kind: standin.KindVoice, Seconds: samplemedia.VoiceNoteSeconds, File: &standin.File{Data: samplemedia.VoiceNote}},
	} {
		digest := fmt.Sprintf("%x", sha256.Sum256(message.File.Data))
		if _, err := d.Receive(ctx, standin.DemoGroup, message); err != nil {
			return err
		}
		err := wait.Until(ctx, stepTimeout, "the file to be kept", func() (bool, error) {
			export := d.command(ctx, "archive", "export", standin.DemoGroup, "--since", "yesterday", "--json")
			export.Stderr = nil
			records, err := export.Output()
			return bytes.Contains(records, []byte(digest)), err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// showDashboard checks that the dashboard serves both files, and prints the address of their messages. The caller stops it.
func (d *demo) showDashboard(ctx context.Context) (stop func() error, _ error) {
	heading("dashboard")
	server := d.command(context.WithoutCancel(ctx), "dashboard")
	server.Stderr = nil
	output, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	stop = func() error { return errors.Join(server.Cancel(), server.Wait()) }
	entrance, err := bufio.NewReader(output).ReadString('\n')
	if err == nil {
		err = visit(strings.TrimSpace(entrance))
	}
	if err != nil {
		return nil, errors.Join(err, stop())
	}
	return stop, nil
}

func visit(entrance string) error {
	origin, token, _ := strings.Cut(entrance, "/?")
	jar, err := cookiejar.New(nil)
	if err != nil {
		return err
	}
	browser := &http.Client{Jar: jar, Timeout: stepTimeout}
	results, err := get(browser, origin+"/search?q="+caption+"&"+token)
	if err != nil {
		return err
	}
	message, err := url.Parse(origin + lastMatch(results, `class="open" href="([^"]+)"`))
	if err != nil {
		return err
	}
	day, err := get(browser, message.String())
	if err != nil {
		return err
	}
	for element, original := range map[string][]byte{"img": samplemedia.Picture(), "audio": samplemedia.VoiceNote} {
		served, err := get(browser, origin+lastMatch(day, `<`+element+` [^>]*src="([^"]+)"`))
		if err != nil || !bytes.Equal(served, original) {
			return errors.Join(fmt.Errorf("the dashboard's %s element does not lead to the original", element), err)
		}
	}
	message.RawQuery += "&" + token
	fmt.Printf("It shows the picture and plays the voice note, and their bytes equal the originals:\n\n  %s\n", message)
	return nil
}

func get(browser *http.Client, address string) ([]byte, error) {
	response, err := browser.Get(address)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	return body, errors.Join(err, response.Body.Close())
}

func lastMatch(page []byte, pattern string) (group string) {
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(page, -1) {
		group = html.UnescapeString(string(match[1]))
	}
	return group
}
