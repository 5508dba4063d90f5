package archive

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

// BenchmarkReadOneDay does all that an answer about one day needs, as a new process would.
func BenchmarkReadOneDay(b *testing.B) {
	for _, days := range []int{7, 5 * 365} {
		options := Options{Dir: b.TempDir(), Zone: time.UTC}
		a := Open(options)
		var records []Record
		for i := range 3 * 200 {
			records = append(records, said(int64(i-300)*432, fmt.Sprint(i), "Eva", "nos vemos mañana a las siete"))
		}
		_, err := a.NewWriter().Append(b.Context(), Batch{Chat: club, Source: SourceTap, Records: records})
		must(b, err)
		for back := 2; back < days-1; back++ {
			must(b, os.WriteFile(a.Days.path("club", noonDay.Add(-back), plainSuffix), []byte(foreignLine), disk.FileMode))
		}
		b.Run(fmt.Sprint(days, " days"), func(b *testing.B) {
			for b.Loop() {
				a, period := Open(options), noonDay.Period(time.UTC)
				_, err := a.Groups.List()
				must(b, err)
				for _, err := range a.Read("club", period) {
					must(b, err)
				}
			}
		})
	}
}

// BenchmarkTapSecond stores 500 messages over 50 groups.
func BenchmarkTapSecond(b *testing.B) {
	w := Open(Options{Dir: b.TempDir(), Zone: time.UTC}).NewWriter()
	second := int64(0)
	for b.Loop() {
		batches := make([]Batch, 50)
		for i := range 500 {
			batch := &batches[i%50]
			batch.Chat, batch.Source = Chat{ID: fmt.Sprint(i % 50), Name: fmt.Sprint("g", i%50)}, SourceTap
			batch.Records = append(batch.Records, said(second, fmt.Sprint(second, ".", i), "Eva", "nos vemos mañana a las siete"))
		}
		_, err := w.Append(b.Context(), batches...)
		must(b, err)
		second++
	}
}
