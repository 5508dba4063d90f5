package chatexport

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"
)

// tally counts lines of one kind and remembers the first.
type tally struct{ count, first int }

func (t *tally) add(line int) {
	if t.count++; t.count == 1 {
		t.first = line
	}
}

// survey is what one reading of the whole file shows.
type survey struct {
	first     header
	order     *orderSurvey
	style     style
	firstText string
	// opening is the notice about encryption that WhatsApp Web puts above the first entry.
	opening string
	// webSign and iphoneSign are set by something that only that program writes.
	webSign, iphoneSign bool
	// size is the number of bytes in the current message.
	size int

	beforeFirst, otherLayout, unreadHeader, notUTF8 tally
	// sawUTF8 is set by a valid character outside ASCII, which shows that the file is meant as UTF-8.
	sawUTF8 bool
}

// maxPreamble is how many lines may come before the first entry.
const maxPreamble = 10_000

var errNoEntries = errors.New("this is not a WhatsApp export")

func (s *survey) add(line []byte, number int) error {
	s.checkEncoding(line, number)
	h, isHeader := scanHeader(line)
	if isHeader && s.order == nil {
		s.first, s.order = h, newOrderSurvey(h, sampleOf(&h, line, number))
		s.style.iphone = h.layout.iphone()
	}
	switch {
	case isHeader && h.like(&s.first):
		s.order.add(&h, line, number)
		s.style.learn(line[h.length:])
		s.size = 0
		if h.layout == webLayout {
			s.webSign = s.webSign || showsWeb(line[h.length:])
			s.iphoneSign = s.iphoneSign || h.marked || bytes.Contains(line[:h.length], []byte("\u202F"))
		}
	case isHeader:
		s.otherLayout.add(number)
	case s.order != nil && resemblesHeader(line, s.first.layout):
		s.unreadHeader.add(number)
	case s.order == nil && len(bytes.TrimSpace(line)) > 0:
		if s.firstText == "" {
			s.firstText = fmt.Sprintf("%.60s", line)
		}
		if number == 1 && mentions("notice", string(line)) {
			s.opening = string(line)
		} else if !isPhrase("shortened", string(line)) {
			s.beforeFirst.add(number)
		}
	}
	if s.order == nil && number > maxPreamble {
		return errNoEntries
	}
	if s.size += len(line) + 1; s.size > maxMessageBytes && s.order != nil {
		return tooLong(number)
	}
	return nil
}

// settleStyle tells WhatsApp Web from an American iPhone. titled says that its chat.md is there.
func (s *survey) settleStyle(titled bool) {
	web := titled || (s.webSign || s.opening != "") && !s.iphoneSign && s.style.title == ""
	if s.style.web = web && s.first.layout == webLayout; s.style.web {
		s.style.you, s.style.title = wordForYou(s.opening), ""
	}
}

func tooLong(line int) error {
	return fmt.Errorf("the message that reaches line %d is longer than %d bytes, which no WhatsApp message is; were two exports joined into one file?", line, maxMessageBytes)
}

func (s *survey) checkEncoding(line []byte, number int) {
	if !utf8.Valid(line) {
		s.notUTF8.add(number)
	} else if !s.sawUTF8 && utf8.RuneCount(line) < len(line) {
		s.sawUTF8 = true
	}
}

func (s *survey) warnings(chosen candidate) []string {
	var warnings []string
	for _, warning := range []struct {
		tally
		text string
	}{
		{s.beforeFirst, "lines before the first entry have no date and were left out"},
		{s.otherLayout, "lines that start with a date in another format were kept as part of the message above them"},
		{s.unreadHeader, "lines that start like an entry, with a time that is not understood, were kept as part of the message above them"},
		{tally{chosen.invalid, chosen.firstInvalid.line}, "lines whose date does not exist as " + string(chosen.order) + " were kept as part of the message above them"},
		{s.notUTF8, "bytes that are not UTF-8 became U+FFFD"},
	} {
		if warning.count > 0 {
			warnings = append(warnings, fmt.Sprintf("%s (%d, the first on line %d)", warning.text, warning.count, warning.first))
		}
	}
	return warnings
}
