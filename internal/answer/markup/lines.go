package markup

import (
	"iter"
	"strings"
)

// lines yields the bounds of each line, without its line break.
func lines(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		at := 0
		for line := range strings.Lines(text) {
			if !yield(at, at+len(strings.TrimSuffix(line, "\n"))) {
				return
			}
			at += len(line)
		}
	}
}

// findLines finds quotes and lists, and the emphasis within each line.
func (p *parser) findLines() {
	var list span
	endList := func() {
		if list.Style != Plain {
			p.spans = append(p.spans, list)
		}
		list = span{}
	}
	for start, end := range lines(p.text) {
		style, mark := lineMark(p.text[start:end])
		p.findPairs(start+len(mark), end, "*_~")
		if style != list.Style {
			endList()
		}
		line := span{Node{Style: Item, Start: start + len(mark), End: end}, start, min(end+1, len(p.text))}
		switch style {
		case Plain:
			continue
		case Quote:
			line.Style = Quote
		default:
			if style == Numbers {
				line.Number = strings.TrimSuffix(mark, ". ")
			}
			if list.Style == Plain {
				list = span{Node: Node{Style: style, Start: start}, open: start}
			}
			list.End, list.close = line.close, line.close
		}
		p.spans = append(p.spans, line)
	}
	endList()
}

// lineMark returns the mark that makes a line a quote or an item. Exactly one space must follow it.
func lineMark(line string) (_ Style, mark string) {
	word, rest, _ := strings.Cut(line, " ")
	number, numbered := strings.CutSuffix(word, ".")
	switch {
	case rest == "" || rest[0] == ' ':
	case word == ">":
		return Quote, word + " "
	case word == "*" || word == "-" || word == "•":
		return Bullets, word + " "
	case numbered && 1 <= len(number) && len(number) <= 2 && strings.Trim(number, "0123456789") == "":
		return Numbers, word + " "
	}
	return Plain, ""
}
