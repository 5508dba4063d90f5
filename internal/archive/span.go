package archive

import (
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

// daySpan is a folder's first and last day as of the folder's change time.
type daySpan struct {
	Modified    int64
	First, Last Day
}

// span finds a folder's first and last day. The result is cached on disk until a
// file comes or goes, since listing years of days would slow every command.
func (g *Groups) span(slug string, folder disk.Stamp) (daySpan, error) {
	path := g.options.path(CacheFolder, slug+".span")
	span := disk.LoadCache[daySpan](path)
	if span.Modified == folder.Modified {
		return span, nil
	}
	settled := folder.Settled()
	days, err := g.days.List(slug)
	if err != nil || len(days) == 0 {
		return daySpan{}, err
	}
	span = daySpan{folder.Modified, days[0], days[len(days)-1]}
	if settled {
		disk.SaveCache(path, span)
	}
	return span, nil
}
