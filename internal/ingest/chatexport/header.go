package chatexport

// header is the date and time that start an entry.
type header struct {
	// date has the three numbers in the order written.
	date                 [3]int
	hour, minute, second int
	// eraStart is added to the year of a Japanese date.
	eraStart int
	// marked says that the line starts with a direction mark.
	marked bool
	korean bool
	layout layout
	// padded and unpadded have a bit for each date number written as 03 or as 3.
	padded, unpadded uint8
	// length is where the sender starts.
	length int
}

// layout is what all headers of one export have in common. A line in another
// layout was pasted into a message.
type layout struct {
	// end is ']' on iPhones, '-' on Android and ':' or ' ' on iPhones before 2018.
	end                           byte
	dateSign, timeSign            byte
	timeFirst, seconds, dayPeriod bool
	comma                         bool
	// yearAt and monthAt count from 1, and are 0 unless the writing shows them.
	yearAt, monthAt int8
}

// like reports whether one phone could have written both headers.
func (h *header) like(first *header) bool {
	return h.layout == first.layout && h.padded&first.unpadded == 0 && h.unpadded&first.padded == 0
}

func (l layout) iphone() bool { return l.end != '-' }
