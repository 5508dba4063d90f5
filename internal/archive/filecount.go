package archive

// FileCount counts the attachments of a chat's messages.
type FileCount struct {
	// Kept counts different files, and Bytes is their size.
	Kept  int   `json:"kept"`
	Bytes int64 `json:"bytes"`
	// NotKept counts the messages whose file the archive never had, by the reason.
	NotKept map[FileState]int `json:"notKept,omitempty"`
	// Lost counts the files that were kept and are gone from the archive's folder.
	Lost int `json:"lost,omitempty"`
}

// DayFiles is the attachments of a day's messages.
type DayFiles struct {
	// Sizes has the kept ones by digest.
	Sizes   map[string]int64  `json:"s,omitempty"`
	NotKept map[FileState]int `json:"n,omitempty"`
}

func dayFilesOf(byMessage map[string]File) *DayFiles {
	if len(byMessage) == 0 {
		return nil
	}
	files := &DayFiles{Sizes: map[string]int64{}, NotKept: map[FileState]int{}}
	for _, file := range byMessage {
		if file.Kept() {
			files.Sizes[file.SHA256] = file.Size
		} else {
			files.NotKept[file.State]++
		}
	}
	return files
}

// Count sums the attachments of some days. It returns nil if they have none.
func (f *Files) Count(days []DaySummary) (*FileCount, error) {
	count, seen := FileCount{NotKept: map[FileState]int{}}, map[string]bool{}
	for _, day := range days {
		if day.Files == nil {
			continue
		}
		for state, messages := range day.Files.NotKept {
			count.NotKept[state] += messages
		}
		for digest, size := range day.Files.Sizes {
			if seen[digest] {
				continue
			}
			seen[digest] = true
			there, err := f.size(digest)
			if err != nil {
				return nil, err
			}
			if there == size {
				count.Kept, count.Bytes = count.Kept+1, count.Bytes+size
			} else {
				count.Lost++
			}
		}
	}
	if len(seen)+len(count.NotKept) == 0 {
		return nil, nil
	}
	return &count, nil
}
