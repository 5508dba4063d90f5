package archive

import "github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"

// DaySummary is what one reading of a day's files showed, apart from the messages.
type DaySummary struct {
	Day   Day    `json:"d"`
	Stamp string `json:"s"`
	// Identity has the names and ids that the lines give the chat.
	Identity Identity `json:"i"`
	Kind     Kind     `json:"k"`
	// Damaged is set when a line or a whole file cannot be read.
	Damaged bool      `json:"x,omitempty"`
	Files   *DayFiles `json:"f,omitempty"`
}

// Summaries describes every day of a group, oldest first. It reads only the
// days that are damaged or have changed since any process last asked.
func (d *Days) Summaries(slug string) ([]DaySummary, error) {
	files, err := d.Files(slug)
	if err != nil {
		return nil, err
	}
	path := d.options.path(CacheFolder, slug+".days")
	cached := disk.LoadCache[map[Day]DaySummary](path)
	summaries, current := make([]DaySummary, len(files)), map[Day]DaySummary{}
	changed := len(cached) != len(files)
	for i, file := range files {
		if summaries[i] = cached[file.Day]; summaries[i].Stamp != file.Stamp || summaries[i].Damaged {
			summaries[i], changed = d.summarize(file), true
		}
		current[file.Day] = summaries[i]
	}
	if changed {
		disk.SaveCache(path, current)
	}
	return summaries, nil
}

func (d *Days) summarize(file DayFile) DaySummary {
	const hour = 60 * 60
	summary, evidence := DaySummary{Day: file.Day, Stamp: file.Stamp}, Evidence{Within: hour}
	files := map[string]File{}
	unreadable, err := d.scan(file.Slug, file.Day, func(r *Record) {
		summary.Identity = summary.Identity.calledNow(r.GroupName).withID(r.ChatID)
		evidence.Add(r)
		if known := files[r.ID()]; r.File != nil && !known.Kept() {
			files[r.ID()] = *r.File
		}
	})
	summary.Files = dayFilesOf(files)
	summary.Kind, summary.Damaged = evidence.Kind(), unreadable > 0 || err != nil
	return summary
}
