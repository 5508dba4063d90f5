package chatexport

import (
	"fmt"
)

// DateOrder is the order of day, month and year in a date.
type DateOrder string

// The date orders.
const (
	DMY DateOrder = "dmy"
	MDY DateOrder = "mdy"
	YMD DateOrder = "ymd"
)

// ParseDateOrder accepts the empty text, which leaves the order to the file.
func ParseDateOrder(text string) (DateOrder, error) {
	switch order := DateOrder(text); order {
	case "", DMY, MDY, YMD:
		return order, nil
	}
	return "", fmt.Errorf("%q is not a date order; use dmy, mdy or ymd", text)
}

func (o DateOrder) split(date [3]int) (year, month, day int) {
	switch o {
	case DMY:
		return date[2], date[1], date[0]
	case MDY:
		return date[2], date[0], date[1]
	}
	return date[0], date[1], date[2]
}

// fits reports whether the writing itself allows the order.
func (o DateOrder) fits(l layout) bool {
	year, month, _ := o.split([3]int{1, 2, 3})
	return (l.yearAt == 0 || int(l.yearAt) == year) && (l.monthAt == 0 || int(l.monthAt) == month)
}
