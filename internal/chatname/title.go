package chatname

import (
	"slices"
	"strings"
)

// SameTitle allows for the header showing a name with its spaces collapsed.
func SameTitle(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
