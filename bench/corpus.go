package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// dataVersion names the cached data. Raise it with any change to what is generated.
const dataVersion = 2

var people = func() (names []string) {
	for _, family := range []string{"Rivera", "Soto", "Paredes", "Quiroga", "Navarro"} {
		for _, given := range []string{"Eva", "Teo", "Marta", "Bruno", "Inés", "Pablo", "Lucía", "Hugo"} {
			names = append(names, given+" "+family)
		}
	}
	return names
}()

const vocabulary = 200_000

// word is the invented word of a rank. All have one length, so none is a part of
// another and a search for a substring finds the same as one for a word. The
// last letter ends no suffix, so no two words share a stem.
func word(rank int) string {
	const consonants, vowels = "bcdfglmnprstvz", "aeiou"
	const syllables = len(consonants) * len(vowels)
	var letters []byte
	for code := (rank + 1) * 104_729; len(letters) < 6; code /= syllables {
		letters = append(letters, consonants[code%syllables/len(vowels)], vowels[code%len(vowels)])
	}
	return string(letters) + "k"
}

// A talker makes up messages whose words follow Zipf's law.
type talker struct {
	*rand.Rand
	ranks *rand.Zipf
}

func newTalker(seed uint64) talker {
	source := rand.New(rand.NewPCG(seed, dataVersion))
	return talker{source, rand.NewZipf(source, 1.05, 2, vocabulary-1)}
}

func (t talker) sentence() string {
	words := make([]string, 1+t.IntN(8)+t.IntN(10))
	for i := range words {
		words[i] = word(int(t.ranks.Uint64()))
		if t.IntN(4) == 0 {
			words[i] += "s" // A search has to find the plurals too.
		}
	}
	return strings.Join(words, " ")
}

func (t talker) record(at time.Time, body string) archive.Record {
	sender := t.IntN(len(people))
	return archive.Record{
		TS: at.Unix(), MsgID: fmt.Sprintf("3EB0%016X", t.Uint64()), Body: body, FromMe: new(sender == 0),
		SenderID: fmt.Sprintf("52155500%05d@c.us", sender), SenderName: people[sender],
	}
}

// lastDay is where generated archives end.
var lastDay = time.Date(2025, 12, 31, 0, 0, 0, 0, time.UTC)

func groupChat(number int) archive.Chat {
	return archive.Chat{ID: fmt.Sprintf("1203630000%08d@g.us", number), Name: fmt.Sprint("Grupo ", number+1)}
}

// writeArchive deals perDay messages a day to some groups, each at a second of
// its own. A day's messages depend only on its date.
func (b *bench) writeArchive(dir string, groups, days, perDay int) {
	writer := archive.Open(archive.Options{Dir: dir, Zone: time.UTC}).NewWriter()
	for back := days - 1; back >= 0; back-- {
		talk, batches := newTalker(uint64(back)), make([]archive.Batch, groups)
		for i := range perDay {
			batch := &batches[i%groups]
			batch.Chat, batch.Source = groupChat(i%groups), archive.SourceTap
			at := lastDay.AddDate(0, 0, -back).Add(time.Duration(i) * 24 * time.Hour / time.Duration(perDay))
			batch.Records = append(batch.Records, talk.record(at, talk.sentence()))
		}
		must(writer.Append(b.ctx, batches...))
	}
}
