// Package markup reads WhatsApp's marks for bold, italics, code, lists and quotes.
package markup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/weblink"
)

// Style is how a part of a message is drawn.
type Style string

// The styles. Bullets and Numbers hold only Items.
const (
	Plain     Style = ""
	Bold      Style = "bold"
	Italic    Style = "italic"
	Struck    Style = "struck"
	Code      Style = "code"
	Monospace Style = "monospace"
	Link      Style = "link"
	Quote     Style = "quote"
	Bullets   Style = "bullets"
	Numbers   Style = "numbers"
	Item      Style = "item"
)

// A Node is the bytes Start to End of a message, which leave out its own marks. Only a Plain one has no Children.
type Node struct {
	Style      Style
	Start, End int
	// Number is that of an Item among Numbers.
	Number   string
	Children []Node
}

// A span is a Node with its marks, which stand from open to Start and from End to close.
type span struct {
	Node
	open, close int
}

// A parser finds the spans of one style after another. It blanks out code and
// links once it has found them, so that no mark inside them counts.
type parser struct {
	text  string
	spans []span
}

// Parse returns a message as a tree, in which no style is nested in itself.
func Parse(text string) []Node {
	p := parser{text: text}
	p.findMonospace()
	p.blankOut()
	for start, end := range lines(p.text) {
		p.findPairs(start, end, "`")
	}
	for start, link := range weblink.All(text) { // An address in code is a link too.
		p.add(Link, start, start+len(link), 0)
	}
	p.blankOut()
	p.findLines()
	// Of two spans with the same bounds, the outer one was found later: a list after its only item.
	slices.Reverse(p.spans)
	slices.SortStableFunc(p.spans, func(a, b span) int { return cmp.Or(a.open-b.open, b.close-a.close) })
	return p.nodes(0, len(text))
}

func (p *parser) add(style Style, start, end, markLength int) {
	p.spans = append(p.spans, span{Node{Style: style, Start: start, End: end}, start - markLength, end + markLength})
}

func (p *parser) findMonospace() {
	const fence = "```"
	for at := 0; ; {
		opening := strings.Index(p.text[at:], fence)
		if opening < 0 {
			break
		}
		start := at + opening + len(fence)
		first := len(p.text) - len(strings.TrimLeft(p.text[start:], " \t\r\n"))
		closing := strings.Index(p.text[min(first+1, len(p.text)):], fence)
		if closing < 0 {
			break
		}
		p.add(Monospace, start, first+1+closing, len(fence))
		at = first + 1 + closing + len(fence)
	}
}

func (p *parser) blankOut() {
	text := []byte(p.text)
	for _, s := range p.spans {
		for i := s.open; i < s.close; i++ {
			text[i] = '.'
		}
	}
	p.text = string(text)
}

// nodes takes from the sorted spans those that lie between start and end.
func (p *parser) nodes(start, end int) (nodes []Node) {
	addPlain := func(until int) {
		if start < until {
			nodes = append(nodes, Node{Start: start, End: until})
		}
	}
	for len(p.spans) > 0 && p.spans[0].open < end {
		next := p.spans[0]
		if p.spans = p.spans[1:]; next.open < start || next.close > end {
			continue
		}
		addPlain(next.open)
		next.Children = p.nodes(next.Start, next.End)
		nodes, start = append(nodes, next.Node), next.close
	}
	addPlain(end)
	return nodes
}
