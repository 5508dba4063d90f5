package dashboard

import "strconv"

// A pager leads to the other pages of a list.
type pager struct {
	Number, Count               int
	First, Previous, Next, Last string
}

func newPager(path string, number, count int) pager {
	p := pager{Number: number, Count: count}
	if number > 1 {
		p.First, p.Previous = path, address(path, "page", strconv.Itoa(number-1))
	}
	if number < count {
		p.Next, p.Last = address(path, "page", strconv.Itoa(number+1)), address(path, "page", strconv.Itoa(count))
	}
	return p
}
