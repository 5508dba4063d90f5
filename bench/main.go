// Command bench measures the product beside its alternatives, on Linux. Run it
// through scripts/bench.sh, which builds both and starts it in the checkout.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A line is one kind of work. It adds its rows to the table.
type line struct {
	name string
	run  func(*bench)
}

var lines = []line{
	{"start", benchStart}, {"list", benchList}, {"account", benchAccount}, {"job", benchJob}, {"paging", benchPaging}, {"search", benchSearch},
	{"export", benchExport}, {"import", benchImport}, {"day", benchDay}, {"tap", benchTap}, {"tokens", benchTokens}, {"release", benchRelease},
}

const product = "bin/whatsapp-mcp"

// bench is one line while it runs.
type bench struct {
	ctx         context.Context
	quick, full bool
	// cache keeps generated data between runs. scratch is deleted after the line.
	cache, scratch string
	// earlier is the binary that the lines "import" and "release" compare with, or "".
	earlier string
	closers []func() error
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	settings := bench{ctx: ctx}
	flag.BoolVar(&settings.quick, "quick", false, "small data and few rounds: a check that everything runs")
	flag.BoolVar(&settings.full, "full", false, "also page through 50,000 messages and import 2,000,000")
	flag.StringVar(&settings.cache, "cache", filepath.Join(cache, "whatsapp-mcp-bench"), "the `folder` for generated data")
	flag.StringVar(&settings.earlier, "earlier", "", "an earlier `binary`, for the lines import and release")
	likeDatabase := flag.String(serveLikeFlag, "", "be the search's baseline server, on this `database`")
	flag.Parse()
	if *likeDatabase != "" {
		return serveLike(ctx, *likeDatabase)
	}
	chosen, err := choose(flag.Args())
	if err != nil {
		return err
	}
	if err := printHeading(ctx); err != nil {
		return err
	}
	for _, line := range chosen {
		if failed := settings.runLine(line); failed != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", line.name, failed))
		}
		if ctx.Err() != nil {
			break
		}
	}
	return err
}

func choose(names []string) ([]line, error) {
	var known []string
	for _, line := range lines {
		known = append(known, line.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no line %q; flags come first, then any of: %s", name, strings.Join(known, " "))
		}
	}
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return len(names) > 0 && !slices.Contains(names, l.name) }), nil
}

// abort ends a line, as t.Fatal ends a test.
type abort struct{ error }

func check(err error) {
	if err != nil {
		panic(abort{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

const lineTimeout = 30 * time.Minute

func (b bench) runLine(l line) (err error) {
	var cancel context.CancelFunc
	b.ctx, cancel = context.WithTimeout(b.ctx, lineTimeout)
	defer cancel()
	if b.scratch, err = os.MkdirTemp("", "whatsapp-mcp-bench-"); err != nil {
		return err
	}
	defer func() {
		cause := recover()
		for _, closer := range slices.Backward(b.closers) {
			err = errors.Join(err, closer())
		}
		err = errors.Join(err, os.RemoveAll(b.scratch))
		if aborted, ok := cause.(abort); ok {
			err = errors.Join(aborted.error, err)
		} else if cause != nil {
			panic(cause)
		}
	}()
	l.run(&b)
	return nil
}

func (b *bench) onClose(closer func() error) { b.closers = append(b.closers, closer) }

// size is the usual size of something, or the one for --quick.
func (b *bench) size(usual, quick int) int {
	if b.quick {
		return quick
	}
	return usual
}

func (b *bench) sleep(length time.Duration) {
	select {
	case <-b.ctx.Done():
		check(b.ctx.Err())
	case <-time.After(length):
	}
}

// cached returns a folder that generate has filled, in this run or an earlier one.
func (b *bench) cached(name string, generate func(dir string)) string {
	dir := filepath.Join(b.cache, fmt.Sprint(name, "-v", dataVersion))
	done := filepath.Join(dir, "done")
	if _, err := os.Stat(done); err == nil {
		return dir
	}
	fmt.Fprintln(os.Stderr, "generating", dir)
	check(os.RemoveAll(dir))
	check(os.MkdirAll(dir, 0o700))
	generate(dir)
	check(os.WriteFile(done, nil, 0o600))
	return dir
}
