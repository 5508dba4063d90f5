package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

const patience = 3 * time.Minute

func (d *demo) archiveAndAsk(ctx context.Context) (err error) {
	heading("archive run --assistant")
	tap := d.command(context.WithoutCancel(ctx), "archive", "run", "--assistant")
	if err := tap.Start(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, tap.Cancel(), tap.Wait()) }()

	const link = "https://example.net/charla"
	if _, err := d.Receive(ctx, standin.DemoGroup, standin.Message{From: "Teo", Text: "La charla de ayer: " + link}); err != nil {
		return err
	}
	err = wait.Until(ctx, patience, "the message to be archived", func() (bool, error) {
		search := d.command(ctx, "call", "archive_search", `{"query": "charla"}`)
		found, err := search.Output()
		return bytes.Contains(found, []byte(link)), err
	})
	if err != nil {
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
	return wait.Until(ctx, patience, "the reply to be confirmed", func() (bool, error) {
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
	return wait.Until(ctx, patience, "the reply", func() (bool, error) {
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
