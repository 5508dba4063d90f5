package dashboard

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

// BenchmarkViews serves the same views from a month and from five years, which is a million messages.
func BenchmarkViews(b *testing.B) {
	const groups, perDay = 10, 55
	for _, days := range []int{30, 1826} {
		a, random, total := newArchive(b), rand.New(rand.NewPCG(1, 2)), 0
		for group := range groups {
			records := chatter(random, days, perDay)
			total += len(records)
			store(b, a, fmt.Sprint("group-", group), fmt.Sprint("Group ", group), records...)
		}
		s := serve(b, a, access.Policy{})
		for _, view := range [][2]string{
			{"overview", "/"}, {"group", "/groups/group-1"}, {"day", "/groups/group-1/latest"}, {"digest", "/days/latest"},
			{"search", "/search?q=reunion"}, {"links", "/links"}, {"health", "/health"},
		} {
			b.Run(fmt.Sprint(total, "/", view[0]), func(b *testing.B) {
				for b.Loop() {
					equal(b, 200, s.fetch(view[1]).status)
				}
			})
		}
	}
}
