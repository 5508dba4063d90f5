package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"
)

func benchDay(b *bench) {
	// The whole day would not fit in one reply.
	const perDay, page = 200, 100
	day := lastDay.AddDate(0, 0, -3).Format(time.DateOnly)
	arguments := object{"group": groupChat(0).Name, "since": day, "until": day, "limit": page}
	var warm, cold []func() float64
	var answers [][]said
	long := b.size(5*365, 100)
	for _, days := range []int{long, 7} {
		dir := b.cached(fmt.Sprint("days-", days), func(dir string) { b.writeArchive(filepath.Join(dir, "archive"), 1, days, perDay) })
		settings := []string{"ARCHIVE_DIR=" + filepath.Join(dir, "archive")}
		s := b.serve(b.command(settings, product))
		newProcess := func() []byte {
			return must(b.command(settings, product, "call", "archive_read", string(must(json.Marshal(arguments)))).Output())
		}
		answers = append(answers, s.call("archive_read", arguments).listing().Messages, decode[listing](newProcess()).Messages)
		warm = append(warm, typical(20, func() { s.call("archive_read", arguments) }))
		cold = append(cold, typical(5, func() { newProcess() }))
	}
	for _, answer := range answers {
		same("messages in the day", len(answer), page)
		same("the day", answer, answers[0])
	}
	times := interleave(b.size(15, 3), append(warm, cold...)...)
	compare("Read 100 messages of one day of "+count(long)+", over MCP", times[0], "The same day of 7", times[1], milliseconds, atMost(1.2))
	compare("The same from a new process", times[2], "The same day of 7", times[3], milliseconds, atMost(1.2))
}
