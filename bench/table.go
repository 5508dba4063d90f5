package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/load"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

func printHeading(ctx context.Context) error {
	processors, cpuErr := cpu.InfoWithContext(ctx)
	busy, loadErr := load.AvgWithContext(ctx)
	node, nodeErr := exec.CommandContext(ctx, "node", "--version").Output()
	if err := errors.Join(cpuErr, loadErr, nodeErr); err != nil {
		return err
	}
	fmt.Printf("%d cores of %s, load %.1f at the start, %s, Node %s.\n\n",
		runtime.NumCPU(), processors[0].ModelName, busy.Load1, runtime.Version(), strings.TrimSpace(string(node)))
	fmt.Println("| Work | Ours | Baseline | Its figure | Ratio (range) | Goal | Met |\n|---|---|---|---|---|---|---|")
	return nil
}

// A goal bounds a ratio. Without a limit it only says which way up the ratio is.
type goal struct {
	limit float64
	// faster divides the baseline by ours, so that more is better.
	faster bool
}

func faster(times float64) goal { return goal{times, true} }
func atMost(times float64) goal { return goal{times, false} }

type unit string

const (
	milliseconds unit = "ms"
	megabytes    unit = "MB"
	tokens       unit = "tokens"
	ofCore       unit = "% of a core"
)

func (u unit) format(value float64) string {
	switch {
	case u == milliseconds && value >= 1000:
		return figure(value/1000) + " s"
	case u == ofCore:
		return figure(value) + string(u)
	}
	return figure(value) + " " + string(u)
}

// figure keeps three digits, or two decimals at most.
func figure(value float64) string {
	if math.Abs(value) >= 100 {
		return count(int(math.Round(value)))
	}
	if math.Abs(value) >= 10 {
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return strconv.FormatFloat(value, 'f', 2, 64)
}

func count(number int) string { return message.NewPrinter(language.English).Sprint(number) }

func spread(s samples) string {
	if len(s) == 1 {
		return ""
	}
	return fmt.Sprintf(" (%s–%s)", figure(slices.Min(s)), figure(slices.Max(s)))
}

func printRow(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }

func verdict(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

// compare prints ours beside a baseline.
func compare(work string, ours samples, baseline string, theirs samples, in unit, wanted goal) {
	ratios, suffix, bound := ours.over(theirs), "×", "≤"
	met := ratios.median() <= wanted.limit
	if wanted.faster {
		ratios, suffix, bound = theirs.over(ours), "× faster", "≥"
		met = ratios.median() >= wanted.limit
	}
	cells := []string{work, in.format(ours.median()), baseline, in.format(theirs.median()), figure(ratios.median()) + suffix + spread(ratios)}
	if wanted.limit == 0 {
		printRow(append(cells, "", "")...)
		return
	}
	printRow(append(cells, fmt.Sprintf("%s %.3g×", bound, wanted.limit), verdict(met))...)
}

// under prints a figure that has a limit in place of a baseline. A limit of 0 is none.
func under(work string, ours samples, in unit, limit float64) {
	cells := []string{work, in.format(ours.median()) + spread(ours), "", "", "", "", ""}
	if limit != 0 {
		cells[5], cells[6] = fmt.Sprint("< ", limit), verdict(ours.median() < limit)
	}
	printRow(cells...)
}
