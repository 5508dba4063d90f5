package main

import (
	"os"
	"strings"
)

// benchImport measures the wait from an export to its first search result.
func benchImport(b *bench) {
	size := b.size(1_000_000, 20_000)
	path, query := b.exportFile(size), `{"query":"`+word(100)+`"}`
	var searches samples
	found := map[string][]said{}
	side := func(binary string) func() float64 {
		return func() float64 {
			dir := must(os.MkdirTemp(b.scratch, ""))
			run := func(arguments ...string) []byte {
				return must(b.command([]string{"ARCHIVE_DIR=" + dir}, binary, arguments...).Output())
			}
			importing := timed(func() {
				same("messages imported", decode[struct{ Added int }](run("archive", "import", "--json", path)).Added, size)
			})
			var answer []byte
			searching := timed(func() { answer = run("call", "archive_search", query) })
			found[binary] = decode[struct{ Messages []said }](answer).Messages
			same("the first hit has the word", len(found[binary]) > 0 && strings.Contains(found[binary][0].Text, word(100)), true)
			if binary == product {
				searches = append(searches, searching)
			}
			check(os.RemoveAll(dir))
			return importing + searching
		}
	}
	work, rounds := "Import "+count(size)+" messages and search them", b.size(3, 1)
	if b.earlier == "" {
		under(work, interleave(rounds, side(product))[0], milliseconds, 0)
	} else {
		times := interleave(rounds, side(product), side(b.earlier))
		same("the newest hit", found[product][0], found[b.earlier][0])
		compare(work, times[0], "The earlier binary", times[1], milliseconds, atMost(1))
	}
	under("That first search, in a new process", searches, milliseconds, 1000)
}
