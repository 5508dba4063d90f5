package setup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// list is nil when the member is missing or is no array.
func (o object) list(name string) *hujson.Array {
	value := o.get(name)
	if value == nil {
		return nil
	}
	list, _ := value.Value.(*hujson.Array)
	return list
}

// texts returns the strings of an array.
func (o object) texts(name string) (texts []string) {
	if list := o.list(name); list != nil {
		for _, element := range list.Elements {
			texts = append(texts, textOf(&element))
		}
	}
	return texts
}

// addText appends a string to an array that lacks it, on a line of its own.
func (o object) addText(name, text string) error {
	if o.get(name) == nil {
		o.set(name, &hujson.Array{AfterExtra: hujson.Extra(o.newline + o.memberIndent())})
	}
	list := o.list(name)
	if list == nil {
		return fmt.Errorf("%q is not an array", name)
	}
	if !slices.Contains(o.texts(name), text) {
		// A comment after the last element stays with that element.
		comments, space := splitExtra(list.AfterExtra)
		list.Elements = append(list.Elements, hujson.Value{BeforeExtra: hujson.Extra(comments + o.newline + o.memberIndent() + o.step), Value: hujson.String(text)})
		list.AfterExtra = hujson.Extra(space)
	}
	return nil
}

// removeText takes a string out of an array, and reports whether that left the array without anything in it.
func (o object) removeText(name, text string) (emptied bool) {
	list, i := o.list(name), slices.Index(o.texts(name), text)
	if i < 0 {
		return false
	}
	next := &list.AfterExtra
	if i+1 < len(list.Elements) {
		next = &list.Elements[i+1].BeforeExtra
	}
	if comments, space := splitExtra(list.Elements[i].BeforeExtra); comments != "" {
		if !strings.HasPrefix(strings.TrimLeft(string(*next), "\r"), "\n") {
			comments += space // It ends a line comment.
		}
		*next = hujson.Extra(comments + string(*next))
	}
	list.Elements = slices.Delete(list.Elements, i, i+1)
	return len(list.Elements) == 0 && strings.Trim(string(list.AfterExtra), blank) == ""
}
