package chatexport

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Attachment is a file that came with the chat's text.
type Attachment struct {
	Name string
	Size int64
	Open func() (io.ReadCloser, error)

	taken bool
}

// Attachments hands an export's files to its entries, which must come in the file's order.
type Attachments struct {
	zone *time.Location
	all  []Attachment
	// byName may have several files for one name, as a zip of WhatsApp Web has.
	byName map[string]*queue
	// byTime has the files that WhatsApp Web names after their kind and time.
	byTime map[string]*queue
}

// queue is files in the export's order. Those before next are taken.
type queue struct {
	all  []*Attachment
	next int
}

func enqueue(queues map[string]*queue, key string, file *Attachment) {
	if queues[key] == nil {
		queues[key] = &queue{}
	}
	queues[key].all = append(queues[key].all, file)
}

// webFileName matches "WhatsApp Image 2026-09-14 at 8.02.20 AM.jpeg".
var webFileName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^WhatsApp (Image|Video|Ptv|Audio|Ptt|Sticker) (\S+ at \d+\.\d\d\.\d\d( [AP]M)?)`)
})

var webKinds = map[string]string{"Image": "image", "Video": "video", "Ptv": "video", "Audio": "audio", "Ptt": "audio", "Sticker": "sticker"}

// Attachments starts a new handing out.
func (e *Export) Attachments() *Attachments {
	a := &Attachments{zone: e.zone, all: slices.Clone(e.source.attachments), byName: map[string]*queue{}, byTime: map[string]*queue{}}
	for i := range a.all {
		file := &a.all[i]
		enqueue(a.byName, comparableFileName(file.Name), file)
		if parts := webFileName().FindStringSubmatch(file.Name); parts != nil && e.style.web {
			enqueue(a.byTime, webKinds[parts[1]]+parts[2], file)
		}
	}
	return a
}

// comparableFileName allows for what phones, browsers and file systems do to a name.
func comparableFileName(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return -1
		}
		return r
	}, norm.NFC.String(plain(name)))
}

// Take returns the file of an entry that names one, or nil if the export lacks it.
// A name is only looked up, never used as a path.
func (a *Attachments) Take(entry Entry) *Attachment {
	name, at := comparableFileName(entry.Attachment), time.Unix(entry.TS, 0).In(a.zone)
	for _, files := range []*queue{a.byName[name], a.byTime[entry.Media+at.Format("2006-01-02 at 3.04.05 PM")], a.byTime[entry.Media+at.Format("2006-01-02 at 15.04.05")]} {
		for ; files != nil && files.next < len(files.all); files.next++ {
			if file := files.all[files.next]; !file.taken {
				file.taken = true
				return file
			}
		}
	}
	if named := a.byName[name]; named != nil && len(named.all) == 1 { // A phone exports a file once, however often it was sent.
		return named.all[0]
	}
	return nil
}

// Left lists the names of the files that no entry has taken.
func (a *Attachments) Left() (names []string) {
	for _, file := range a.all {
		if !file.taken {
			names = append(names, file.Name)
		}
	}
	return names
}
