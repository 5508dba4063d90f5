// Command demo shows the product at work on the stand-in, as an MCP client would use it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

// demo is the stand-in, and the product pointed at it.
type demo struct {
	*standin.Standin
	binary   string
	settings []string
}

func main() {
	binary := flag.String("binary", "", "the whatsapp-mcp to run")
	keep := flag.Bool("keep", false, "leave the stand-in and the dashboard running afterwards")
	flag.Parse()
	if *binary == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*binary, *keep); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(binary string, keep bool) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	dir, err := os.MkdirTemp("", "whatsapp-mcp-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	fmt.Println("Starting the stand-in for WhatsApp Web in a headless Chromium. Its people are invented.")
	d := &demo{binary: binary}
	if d.Standin, err = standin.Start(ctx, standin.Demo()); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	d.settings = []string{
		fmt.Sprint("WA_MCP_CDP_PORT=", d.Port()),
		"WA_MCP_STATE_DIR=" + filepath.Join(dir, "state"),
		"WA_MCP_ARCHIVE_DIR=" + filepath.Join(dir, "archive"),
		"WA_MCP_ARCHIVE_MEDIA=image,audio",
		"WA_MCP_MEDIA_DIR=" + filepath.Join(dir, "media"),
		"XDG_CONFIG_HOME=" + dir, // The user's settings file must not apply.
	}
	if err := d.useTools(ctx); err != nil {
		return err
	}
	if err := d.archiveAndAsk(ctx); err != nil {
		return err
	}
	stopDashboard, err := d.showDashboard(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stopDashboard()) }()
	switch {
	case keep:
		fmt.Printf("\nIt and the stand-in run until Ctrl-C. Give these to opencode, or export them and run %s chats:\n\n%s\n", binary, strings.Join(d.settings, "\n"))
	case term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd())):
		fmt.Println("\nOpen it in a browser. Ctrl-C ends the demo.")
	default:
		fmt.Println("\nDone. At a terminal, or with --keep, the dashboard stays open.")
		return nil
	}
	<-ctx.Done()
	return nil
}

// command runs the product with none of the user's own settings, so that it cannot reach their account or archive.
func (d *demo) command(ctx context.Context, words ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, d.binary, words...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "WA_MCP_") }), d.settings...)
	cmd.Stderr = os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd
}

func heading(format string, values ...any) { fmt.Printf("\n== "+format+"\n", values...) }
