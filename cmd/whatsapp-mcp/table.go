package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"
)

const previewColumns = 50

// clip cuts text to a width in a terminal.
func clip(text string, columns int) string {
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		if columns -= clusters.Width(); columns < 0 {
			start, _ := clusters.Positions()
			return text[:start] + "…"
		}
	}
	return text
}

// printColumns aligns by display width, which text/tabwriter gets wrong for emoji and CJK.
func printColumns(out io.Writer, rows [][]string) error {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2))
		}
		if _, err := fmt.Fprintln(out, strings.TrimRight(line.String(), " ")); err != nil {
			return err
		}
	}
	return nil
}
