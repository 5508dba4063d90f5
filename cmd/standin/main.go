// Command standin runs the stand-in for WhatsApp Web until it is interrupted.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

func main() {
	generation := flag.String("generation", "", "markup generation: newer (default) or older")
	locale := flag.String("locale", "", "interface language: "+strings.Join(standin.Locales(), ", "))
	file := flag.String("scenario", "", "a JSON scenario to serve in place of the demo world")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*file, *generation, *locale); err != nil {
		fmt.Fprintln(os.Stderr, "standin:", err)
		os.Exit(1)
	}
}

func run(file, generation, locale string) error {
	scenario, err := load(file)
	if err != nil {
		return err
	}
	scenario.Generation, scenario.Locale = cmp.Or(generation, scenario.Generation), cmp.Or(locale, scenario.Locale)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	s, err := standin.Start(ctx, scenario)
	if err != nil {
		return err
	}
	fmt.Printf("WA_MCP_CDP_PORT=%d\nSTANDIN_CONTROL_URL=%s\n", s.Port(), s.ControlURL())
	<-ctx.Done()
	return s.Close()
}

func load(file string) (standin.Scenario, error) {
	if file == "" {
		return standin.Demo(), nil
	}
	var scenario standin.Scenario
	content, err := os.ReadFile(file)
	if err != nil {
		return scenario, err
	}
	if err := standin.Decode(content, &scenario); err != nil {
		return scenario, fmt.Errorf("%s: %w", file, err)
	}
	return scenario, nil
}
