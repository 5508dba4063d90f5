package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

const stepTimeout = 3 * time.Minute

func (d *demo) archiveAndAsk(ctx context.Context) (err error) {
	heading("archive run --assistant")
	tap := d.command(context.WithoutCancel(ctx), "archive", "run", "--assistant")
	if err := tap.Start(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, tap.Cancel(), tap.Wait()) }()

	err = wait.Until(ctx, stepTimeout, "the tap to start", func() (bool, error) {
		status, err := d.command(ctx, "call", "archive_groups").Output()
		return bytes.Contains(status, []byte(`"capturing"`)), err
	})
	if err != nil {
		return err
	}
	const arrivals, link = 100, "https://example.net/charla"
	fmt.Printf("%d messages and a link arrive in %q.\n", arrivals, standin.DemoGroup)
	if err := d.Burst(ctx, standin.Burst{Count: arrivals, PerSecond: 50, Chats: []string{standin.DemoGroup}, Prefix: "aviso "}); err != nil {
		return err
	}
	if _, err := d.Receive(ctx, standin.DemoGroup, standin.Message{From: "Teo", Text: "La charla de ayer: " + link}); err != nil {
		return err
	}
	err = wait.Until(ctx, stepTimeout, "the message to be archived", func() (bool, error) {
		search := d.command(ctx, "call", "archive_search", `{"query": "charla"}`)
		found, err := search.Output()
		return bytes.Contains(found, []byte(link)), err
	})
	if err != nil {
		return err
	}
	archived, err := d.command(ctx, "call", "archive_search", `{"query": "aviso", "since": "yesterday", "limit": 200}`).Output()
	if err != nil {
		return err
	}
	if count := len(regexp.MustCompile(`"aviso \d+"`).FindAll(archived, -1)); count != arrivals {
		return fmt.Errorf("the archive has %d of the %d messages", count, arrivals)
	}
	fmt.Println("The archive has them all.")
	if err := d.receiveFiles(ctx); err != nil {
		return err
	}
	status := d.command(ctx, "archive", "status")
	status.Stdout = os.Stdout
	if err := status.Run(); err != nil {
		return err
	}
	if err := d.askByMessage(ctx, "dame los links de hoy", link); err != nil {
		return err
	}
	// Stopping the tap sooner would cut off its confirmation of the reply.
	return wait.Until(ctx, stepTimeout, "the reply to be confirmed", func() (bool, error) {
		last, err := d.command(ctx, "audit", "--json", "--limit", "1").Output()
		return bytes.Contains(last, []byte(`"outcome":"ok"`)), err
	})
}

// askByMessage writes in the user's chat with themselves, as their phone would.
func (d *demo) askByMessage(ctx context.Context, question, expected string) error {
	heading("A message to oneself: %q", question)
	before, err := d.Truth(ctx)
	if err != nil {
		return err
	}
	if _, err := d.Receive(ctx, standin.Demo().Me.ID, standin.Message{FromMe: true, Text: question}); err != nil {
		return err
	}
	fmt.Println("The reply is being typed…")
	return wait.Until(ctx, stepTimeout, "the reply", func() (bool, error) {
		truth, err := d.Truth(ctx)
		if err != nil || len(truth.Sent) == len(before.Sent) {
			return false, err
		}
		reply := truth.Sent[len(before.Sent)].Text
		fmt.Println(reply)
		if !strings.Contains(reply, expected) {
			return true, errors.New("the reply lacks " + expected)
		}
		return true, nil
	})
}
